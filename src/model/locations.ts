import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import { readPathVariable } from "./environment.js";
import type { Base } from "./manifest.js";

/** The arrangement of the rounded weights: whole matrices for the CPU's kernels, or blocks of rows for a GPU's. */
export type WeightForm = "cpu" | "gpu";

const getHuggingFaceHome = () =>
  readPathVariable("HF_HOME") ?? join(readPathVariable("XDG_CACHE_HOME") ?? join(homedir(), ".cache"), "huggingface");

/** Where `hf auth login` stores the active token. */
export const getTokenPath = () => readPathVariable("HF_TOKEN_PATH") ?? join(getHuggingFaceHome(), "token");

/** The only folder that this product writes to. It lies where Hugging Face asks other libraries to keep their files. */
export const storeFolder = () =>
  join(readPathVariable("HF_ASSETS_CACHE") ?? join(getHuggingFaceHome(), "assets"), "gemini-summarizer");

/** Where other programs leave a base's files in the standard Hub cache. */
export function hubSnapshotFolder({ repository, revision }: Base): string {
  const hub = readPathVariable("HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE") ?? join(getHuggingFaceHome(), "hub");
  return join(hub, `models--${repository.replace("/", "--")}`, "snapshots", revision);
}

/** Matches the name of each folder that `baseFolder` gives. */
export const BASE_FOLDER_NAME = /^.+--.+--[0-9a-f]{12}$/;

/** A base's place in the store, named by its content. Models trained on the same base share it. */
export function baseFolder({ repository, files }: Base): string {
  const checksums = Object.values(files).map((file) => file.sha256);
  const digest = createHash("sha256").update(checksums.join()).digest("hex");
  return join(storeFolder(), `${repository.replace("/", "--")}--${digest.slice(0, 12)}`);
}

/** The number in the name goes up whenever the file's contents change their meaning. */
export const weightsPath = (folder: string, form: WeightForm) => join(folder, `${form}-1.safetensors`);

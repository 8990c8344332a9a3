import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { baseFolder, hubSnapshotFolder, weightsPath, type WeightForm } from "./locations.js";
import {
  type Base,
  checkWeights,
  type GeminiModel,
  isGemini,
  isOwnBase,
  openModel,
  type PinnedFile,
} from "./manifest.js";
import type { ModelOptions } from "./options.js";
import { fileSize, isIntact, partialPath } from "./pinned-file.js";
import { isSoundSafetensors } from "./safetensors.js";

export interface ModelStatus {
  /** Whether the model can be used with nothing to download or build. */
  ready: boolean;
  /** What is still to be downloaded. Zero where the base weights are on this machine already. */
  downloadBytes: number;
}

export interface BaseFile extends PinnedFile {
  name: keyof Base["files"];
}

/** The store keeps the checkpoint only in its rounded form. */
export const CHECKPOINT = "model.safetensors";

export async function modelStatus(options: ModelOptions = {}): Promise<ModelStatus> {
  const model = await openModel(options.model);
  if (!isGemini(model)) return { ready: true, downloadBytes: 0 };
  const missing = await missingFiles(model.manifest.base);
  let downloadBytes = 0;
  for (const { name, size } of isOwnBase(model.manifest.base) ? [] : missing) {
    const sizes = await Promise.all(localCopies(model, name).map(fileSize));
    const begun = await fileSize(partialPath(join(baseFolder(model.manifest.base), name)));
    if (!sizes.includes(size)) downloadBytes += Math.max(size - begun, 0);
  }
  return { ready: missing.length === 0, downloadBytes };
}

/** Downloads and builds what the model still lacks. Cancelling keeps what was downloaded. */
export async function prepareModel(options: ModelOptions = {}, signal?: AbortSignal): Promise<void> {
  const model = await openModel(options.model);
  await checkWeights(model);
  if (isGemini(model)) await prepareBase(model, "cpu", options, signal);
}

export async function prepareBase(model: GeminiModel, form: WeightForm, options: ModelOptions, signal?: AbortSignal) {
  const { base } = model.manifest;
  if ((await missingFiles(base)).length === 0 && (await isBuilt(base, form))) {
    // A kill just after the build leaves the download behind. The store may also be read-only.
    return rm(join(baseFolder(base), CHECKPOINT), { force: true }).catch(() => undefined);
  }
  const { install } = await import("./install.js");
  await install(model, form, options, signal);
}

/** When each file that this process found sound had last been changed. It is read again only after another change. */
const soundAt = new Map<string, number>();

export async function isBuilt(base: Base, form: WeightForm): Promise<boolean> {
  const path = weightsPath(baseFolder(base), form);
  const found = await stat(path).catch(() => undefined);
  if (!found) return false;
  if (soundAt.get(path) !== found.ctimeMs && !(await isSoundSafetensors(path))) return false;
  soundAt.set(path, found.ctimeMs);
  return true;
}

/** The base's files that the store lacks, or holds damaged. */
export async function missingFiles(base: Base): Promise<BaseFile[]> {
  const missing: BaseFile[] = [];
  for (const [name, pinned] of Object.entries(base.files) as [BaseFile["name"], PinnedFile][]) {
    const present = await (name === CHECKPOINT ? isBuilt(base, "cpu") : isIntact(join(baseFolder(base), name), pinned));
    if (!present) missing.push({ name, ...pinned });
  }
  return missing;
}

/** Where one of the base's files may be found with no download. */
export function localCopies({ folder, manifest: { base } }: GeminiModel, name: string): string[] {
  return [baseFolder(base), join(folder, "base"), hubSnapshotFolder(base)].map((place) => join(place, name));
}

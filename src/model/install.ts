import { copyFile, mkdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { SummarizerError } from "../errors.js";
import { InferenceProcess } from "./child.js";
import { explainDiskFault } from "./disk-fault.js";
import { findVariable, isTrue } from "./environment.js";
import { baseFolder, storeFolder, weightsPath, type WeightForm } from "./locations.js";
import { withLock } from "./lock.js";
import { type Base, damagedFile, type GeminiModel, isOwnBase } from "./manifest.js";
import type { ModelOptions } from "./options.js";
import { fileSize, isIntact, partialPath } from "./pinned-file.js";
import { type BaseFile, CHECKPOINT, isBuilt, localCopies, missingFiles } from "./store.js";

/** Fills a base's folder in the store. One process does so at a time; the others wait and find it done. */
export async function install(model: GeminiModel, form: WeightForm, options: ModelOptions, cancel?: AbortSignal) {
  const { base } = model.manifest;
  const folder = baseFolder(base);
  try {
    await mkdir(folder, { recursive: true });
    await withLock(folder, { signal: cancel, log: options.log }, async (signal) => {
      const builder = new InferenceProcess({ signal, onProgress: options.onProgress });
      try {
        // Better to learn before a long download that the runtime does not load here.
        await builder.call("providers");
        for (const [name, path] of await gatherFiles(model, options, signal)) {
          if (name === CHECKPOINT) await builder.call("roundCheckpoint", path, weightsPath(folder, "cpu"));
          else if (path !== join(folder, name)) await copyAtomically(path, join(folder, name));
        }
        await rm(join(folder, CHECKPOINT), { force: true });
        if (form === "gpu" && !(await isBuilt(base, form))) {
          await builder.call("arrangeForGpu", weightsPath(folder, "cpu"), weightsPath(folder, "gpu"));
        }
      } finally {
        await builder.stop();
      }
    });
  } catch (error) {
    cancel?.throwIfAborted();
    throw explainDiskFault(error, "write the model to");
  }
}

/** A checked copy of each missing file: one that is on this machine, or else a download. */
async function gatherFiles(
  model: GeminiModel,
  options: ModelOptions,
  signal: AbortSignal,
): Promise<Map<string, string>> {
  const { base } = model.manifest;
  const paths = new Map<string, string>();
  const filesToDownload: BaseFile[] = [];
  for (const file of await missingFiles(base)) {
    const stored = file.name === CHECKPOINT ? weightsPath(baseFolder(base), "cpu") : join(baseFolder(base), file.name);
    if (await fileSize(stored)) options.log?.(`${stored} is damaged or cannot be read, and will be replaced.`);
    const copy = await findIntact(localCopies(model, file.name), file, signal);
    if (!copy && isOwnBase(base)) throw damagedFile(join(model.folder, "base", file.name));
    paths.set(file.name, copy ?? join(baseFolder(base), file.name));
    if (!copy) filesToDownload.push(file);
  }
  if (filesToDownload.length > 0) {
    checkOnline(base);
    const { downloadFiles } = await import("./download.js");
    await downloadFiles(base, filesToDownload, options, signal);
  }
  return paths;
}

async function findIntact(paths: string[], file: BaseFile, signal: AbortSignal): Promise<string | undefined> {
  for (const path of paths) if (await isIntact(path, file, signal)) return path;
}

function checkOnline({ repository }: Base): void {
  const offline = findVariable("HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE");
  if (!offline || !isTrue(offline.value)) return;
  throw new SummarizerError(
    `${repository} is not on this machine and ${offline.name} is set. Unset it, or copy ${storeFolder()} from another machine.`,
  );
}

async function copyAtomically(from: string, to: string): Promise<void> {
  await copyFile(from, partialPath(to));
  await rename(partialPath(to), to);
}

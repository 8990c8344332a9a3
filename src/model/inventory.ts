import { readdir, rm, rmdir } from "node:fs/promises";
import { join } from "node:path";
import { packagePath } from "../paths.js";
import { explainDiskFault } from "./disk-fault.js";
import { BASE_FOLDER_NAME, baseFolder, storeFolder } from "./locations.js";
import { checkWeights, isGemini, openModel } from "./manifest.js";
import type { ModelOptions } from "./options.js";
import { fileSize } from "./pinned-file.js";
import { type ModelStatus, modelStatus } from "./store.js";

/** Every name that this product gives to a file in a base's folder. */
const OWN_FILE = /^(?:(?:config|tokenizer|devices)\.json|(?:model|[cg]pu-\d+)\.safetensors)(?:\.partial)?$/;

/** A base's folder in the store. */
export interface StoredBase {
  folder: string;
  bytes: number;
}

export interface ListedModel extends ModelStatus, StoredBase {
  name: string;
  /** Left out for a model that is whole in its folder. */
  base?: string;
  /** Why the model's own folder cannot be used, if it cannot. */
  fault?: string;
}

const entries = (folder: string) => readdir(folder).catch((): string[] => []);

async function ownFiles(folder: string): Promise<string[]> {
  return (await entries(folder)).filter((name) => OWN_FILE.test(name)).map((name) => join(folder, name));
}

async function measure(folder: string): Promise<StoredBase> {
  const sizes = await Promise.all((await ownFiles(folder)).map(fileSize));
  return { folder, bytes: sizes.reduce((sum, size) => sum + size, 0) };
}

/** The models that ship with the product, or the one named. */
export async function listModels({ model }: Pick<ModelOptions, "model"> = {}): Promise<ListedModel[]> {
  const shipped = await readdir(packagePath("models"), { withFileTypes: true });
  const names = model ? [model] : shipped.filter((entry) => entry.isDirectory()).map((entry) => entry.name);
  return Promise.all(
    names.map(async (model) => {
      const opened = await openModel(model);
      const fault = await checkWeights(opened).then(
        () => undefined,
        (error: unknown) => (error as Error).message,
      );
      const listed = { name: opened.name, fault, ...(await modelStatus({ model })) };
      if (!isGemini(opened)) return { ...listed, folder: opened.folder, bytes: opened.manifest.weights.size };
      const { base } = opened.manifest;
      return { ...listed, base: base.repository, ...(await measure(baseFolder(base))) };
    }),
  );
}

/** All that the store holds, with the bases of models that lie elsewhere or came with earlier versions. */
export async function listStore(): Promise<StoredBase[]> {
  const names = (await entries(storeFolder())).filter((name) => BASE_FOLDER_NAME.test(name));
  const bases = await Promise.all(names.map((name) => measure(join(storeFolder(), name))));
  return bases.filter(({ bytes }) => bytes > 0);
}

/** Deletes what this product wrote for one model's base, or for all. The Hub cache and model folders are left alone. */
export async function removeModels(options: Pick<ModelOptions, "model" | "log"> = {}): Promise<StoredBase[]> {
  const { withLock } = await import("./lock.js");
  const only = options.model ? await openModel(options.model) : undefined;
  const isWanted = ({ folder }: StoredBase) => !only || (isGemini(only) && folder === baseFolder(only.manifest.base));
  const bases = (await listStore()).filter(isWanted);
  for (const { folder } of bases) {
    await withLock(folder, options, async () => {
      for (const file of await ownFiles(folder)) await rm(file);
      if ((await entries(folder)).length === 0) await rmdir(folder);
    }).catch((error: unknown) => {
      throw explainDiskFault(error, "remove the model from");
    });
  }
  return bases;
}

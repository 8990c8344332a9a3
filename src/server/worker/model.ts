import { basename } from "node:path";
import prettyBytes from "pretty-bytes";
import { SummarizerError } from "../../errors.js";
import type { Abilities } from "../../model/abilities.js";
import { listModels } from "../../model/inventory.js";
import { checkWeights, DEFAULT_MODEL, openModel } from "../../model/manifest.js";
import type { ModelOptions } from "../../model/options.js";
import { modelStatus, prepareModel } from "../../model/store.js";
import { openChosen } from "../chosen-model.js";
import type { ModelChoice } from "../protocol.js";
import type { JobContext } from "./messages.js";

const SKILLS: [keyof Abilities, string][] = [
  ["styles", "steers single lines"],
  ["fusion", "fuses chosen sentences"],
  ["weights", "shows a heat map of sentence weights"],
];

export async function status(options: ModelOptions) {
  const found = await modelStatus(options);
  // Better to learn before a long download that it would be of no use.
  if (!found.ready) await checkWeights(await openModel(options.model));
  return found;
}

export async function prepare(options: ModelOptions, { signal, emit, log }: JobContext): Promise<void> {
  await prepareModel({ ...options, log, onProgress: emit }, signal);
}

export async function list({ settings }: { settings: string[] }): Promise<ModelChoice[]> {
  const shipped = (await listModels()).map(({ name }) => name);
  return Promise.all([...new Set([...shipped, ...settings])].map(describe));
}

async function describe(setting: string): Promise<ModelChoice> {
  const isDefault = setting === DEFAULT_MODEL;
  try {
    const { name, folder, can, downloads } = await openChosen(setting);
    await checkWeights(await openModel(folder));
    const { downloadBytes } = await modelStatus({ model: folder });
    const state = downloadBytes
      ? `${prettyBytes(downloadBytes)} to download`
      : downloads
        ? "ready"
        : "needs no download";
    const skills = SKILLS.filter(([ability]) => can[ability]).map(([, skill]) => skill);
    const detail = new Intl.ListFormat("en-GB").format(["Summarizes", ...skills]);
    return { setting, name, state, detail, usable: true, missing: downloadBytes > 0, isDefault };
  } catch (error) {
    if (!(error instanceof SummarizerError)) throw error;
    return {
      setting,
      name: basename(setting),
      state: "cannot be used",
      detail: error.message,
      usable: false,
      missing: false,
      isDefault,
    };
  }
}

import { fromJSONSchema, type core } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { UsageError } from "../errors.js";
import type { Abilities } from "../model/abilities.js";
import type { DeviceChoice, ModelOptions, NetworkOptions } from "../model/options.js";
import type { Profile, Style, SummarizeOptions } from "../summarizer/summary.js";
import type { ChosenModel } from "./chosen-model.js";
import { SECTION } from "./names.js";

/** The settings that the server reads. package.json declares them, with their limits and defaults. */
export interface Settings {
  display: "both" | "source" | "side";
  profile: Profile;
  style: Style | "auto";
  sentences?: number;
  fusion?: number;
  beams?: number;
  heatMap: boolean;
  checkSummaries: boolean;
  model?: string;
  device: DeviceChoice;
  endpoint?: string;
  /** Not declared: the extension fills it from the editor's proxy settings, and the download validates it. */
  network?: NetworkOptions;
}

const declared = Object.entries(manifest.contributes.configuration.properties).map(([id, schema]) => ({
  id,
  key: id.slice(SECTION.length + 1),
  fallback: schema.default,
  type: fromJSONSchema(schema as core.JSONSchema.JSONSchema),
}));

export function readSettings(given: Record<string, unknown> | null | undefined): Settings {
  const settings: Record<string, unknown> = {};
  for (const { id, key, fallback, type } of declared) {
    const value = given?.[key] ?? fallback;
    if (!type.safeParse(value).success) {
      throw new UsageError(`The setting ${id} cannot be ${JSON.stringify(value)}. Correct it or remove it.`);
    }
    if (value !== null && value !== "") settings[key] = value;
  }
  if (given?.network) settings.network = given.network;
  return settings as unknown as Settings;
}

export const DEFAULT_SETTINGS = readSettings(null);

/** The settings of a document, and the model that they name. */
export interface Configuration {
  settings: Settings;
  model: ChosenModel;
}

export function modelOptions({ settings: { device, endpoint, network }, model }: Configuration): ModelOptions {
  return { model: model.folder, device, endpoint, network };
}

/** The settings that not every model takes. They outlast a change of model, so they cannot be errors. */
const NEEDS = [
  ["profile", "profiles"],
  ["style", "styles"],
  ["sentences", "count"],
  ["fusion", "fusion"],
] as const satisfies [keyof Settings, keyof Abilities][];

export function summarizeOptions({ settings, model }: Configuration): SummarizeOptions {
  const taken = NEEDS.filter(([, ability]) => model.can[ability]).map(([key]) => [key, settings[key]]);
  return { ...(Object.fromEntries(taken) as SummarizeOptions), beams: settings.beams };
}

/** Names what the user has set, and the model does not take. */
export function unusedSettingsNote({ settings, model }: Configuration): string | undefined {
  const unused = NEEDS.filter(([key, ability]) => !model.can[ability] && settings[key] !== DEFAULT_SETTINGS[key]);
  if (!unused.length) return undefined;
  return `These settings do not apply to ${model.name}: ${unused.map(([key]) => key).join(", ")}.`;
}

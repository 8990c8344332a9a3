import { UsageError } from "../errors.js";

/** The paper's γ and K for each of its datasets. */
export const PRESETS = {
  cnndm: { threshold: 0.7, topK: 5 },
  xsum: { threshold: 0.7, topK: 5 },
  wikihow: { threshold: 0.3, topK: 5 },
};
export type Preset = keyof typeof PRESETS;

export interface MeasureOptions {
  /** Default `cnndm`. */
  preset?: Preset;
  /** γ: a sentence whose fusion index is below it is a rewrite. Overrules the preset. */
  threshold?: number;
  /** K: scatter is taken over this many best-matching sentences. Overrules the preset. */
  topK?: number;
}

const MAX_TOP_K = 1000;

export function resolveMeasure({ preset = "cnndm", ...given }: MeasureOptions): { threshold: number; topK: number } {
  if (!Object.hasOwn(PRESETS, preset))
    throw new UsageError(`The preset must be one of ${Object.keys(PRESETS).join(", ")}.`);
  const { threshold = PRESETS[preset].threshold, topK = PRESETS[preset].topK } = given;
  if (!(threshold >= 0 && threshold <= 1)) throw new UsageError("The threshold must be a number from 0 to 1.");
  checkCount(topK, "K", 2, MAX_TOP_K);
  return { threshold, topK };
}

export function checkCount(value: number, name: string, least: number, most = Infinity): void {
  if (Number.isInteger(value) && value >= least && value <= most) return;
  throw new UsageError(`${name} must be a whole number from ${least}${most < Infinity ? ` to ${most}` : " up"}.`);
}

/** Who chooses the model's styles in an evaluation: its pointer, a coin, the oracle, or one style throughout. */
export const STYLE_MODES = ["auto", "random", "oracle", "rewrite", "generate"] as const;
export type StyleMode = (typeof STYLE_MODES)[number];

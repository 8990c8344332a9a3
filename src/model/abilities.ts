import type { Manifest } from "./manifest.js";

/** What a model can be asked for. An option that it lacks is refused, and an editor does not offer it. */
export interface Abilities {
  /** A number of lines. */
  count: boolean;
  /** A forced style, a plan of rewritten and generated lines, and one line on its own. */
  styles: boolean;
  /** The fusion dial, and fusing sentences that the user names. */
  fusion: boolean;
  profiles: boolean;
  gpu: boolean;
  /** Its summaries come with a weight for each sentence that it read. */
  weights: boolean;
}

const NONE: Abilities = { count: false, styles: false, fusion: false, profiles: false, gpu: false, weights: false };

export function abilitiesOf(manifest: Manifest): Abilities {
  if (manifest.architecture === "tp-eabs") return { ...NONE, count: true, weights: manifest.extractor };
  if (manifest.tags === "none") return { ...NONE, gpu: true };
  const isGraft = manifest.tags === "bias";
  return { ...NONE, count: true, styles: true, fusion: isGraft, profiles: isGraft, gpu: true };
}

import type { Profile, Style, WritingOptions } from "../summary.js";

/**
 * How the network's scores become decisions. The values were chosen on the validation sets and on training documents
 * that were held out. Weights and costs are counted in words that match the ideal summary.
 */
export interface Tuning {
  /** The pointer's logit above which the summary ends, once it has the lines that are due. */
  stopAbove: number;
  /** How many sentences a generated line draws on, and how many words they may have together. */
  sources: number;
  sourceWords: number;
  /** See `Manner`. */
  brevity: number;
  patience: number;
  reluctance: number;
  /** How many words a summary should have for each line that is due. See `Room` for the strictness. */
  wordsPerLine: number;
  strictness: number;
  /** What each word costs, and what it gains if its sentence is sure to be needed. */
  wordCost: number;
  salience: number;
  /** What a line gains if the pointer puts its sentence first: for the first line, and for a later one. */
  mainPoint: number;
  pointer: number;
  /** What a fusion gains if the pointer is sure of it, and what any gains. */
  partner: number;
  fusing: number;
  /** What a line loses if it is its source word for word, and if it is sure to dangle or mislead. */
  quoteCost: number;
  leaningCost: number;
  wanted: Record<Style, number>;
}

const SHARED = {
  stopAbove: 2,
  sources: 2,
  sourceWords: 50,
  patience: 22,
  reluctance: 4,
  wanted: { rewrite: 0.03, generate: 0.42 },
};
const BY_PROFILE: Record<Profile, Tuning> = {
  docs: {
    ...SHARED,
    brevity: 1,
    wordsPerLine: 24,
    strictness: 0.005,
    wordCost: 0.33,
    salience: 0.27,
    mainPoint: 5,
    pointer: 2,
    partner: 1.5,
    fusing: -0.3,
    quoteCost: 2.8,
    leaningCost: 4,
  },
  news: {
    ...SHARED,
    brevity: 0,
    wordsPerLine: 21,
    strictness: 0.004,
    wordCost: 0.24,
    salience: 0.08,
    mainPoint: 1,
    pointer: 1,
    partner: 1.5,
    fusing: 0.3,
    quoteCost: 0.5,
    leaningCost: 1,
  },
};

/** The fusion dial raises what a fusion gains, then the number of sentences fused, and the index asked of the decoder. */
export function tuningFor({ profile = "docs", fusion }: WritingOptions): Tuning {
  const tuning = BY_PROFILE[profile];
  if (fusion === undefined) return tuning;
  return {
    ...tuning,
    fusing: 14 * fusion - 2,
    sources: fusion === 0 ? 1 : fusion > 0.75 ? 3 : 2,
    sourceWords: 35 + 45 * fusion,
    wordsPerLine: tuning.wordsPerLine * (0.9 + 0.7 * fusion),
    wanted: { rewrite: 0.15 * fusion, generate: 0.3 + 0.35 * fusion },
  };
}

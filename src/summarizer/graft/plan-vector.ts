import type { Profile, Style } from "../summary.js";

/** Training saw no more lines than this before another. */
const MOST_LINES_BEFORE = 5;

/**
 * What a decoder row is for, as `Plan` in training/gemini_training/graft/network.py has it. A row with no style asks the
 * pointer. `fusion` is the fusion index that the line should have.
 */
export function planVector(profile: Profile, linesBefore?: number, style?: Style, fusion = 0): number[] {
  return [
    1,
    Number(profile === "docs"),
    Number(!style),
    Number(style === "rewrite"),
    Number(style === "generate"),
    style ? 3 * (fusion - 0.3) : 0,
    Number(linesBefore === 0),
    Math.min(linesBefore ?? 0, MOST_LINES_BEFORE) / 3,
  ];
}

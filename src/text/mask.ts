import type { Range } from "./document.js";

/** Replaces markup without moving an offset. `Prose` skips it, and a normalized source has none of its own. */
export const MASK = "\0";

/** Overwrites a range with `fill` repeated, or with MASK. */
export interface Mask extends Range {
  fill?: string;
  /** Text in the range that a reader sees, though it is not prose. */
  otherText?: string;
}

/** The result has the length of `text`. Where masks overlap, the one that starts first applies. */
export function applyMasks(text: string, masks: Mask[]): string {
  let result = "";
  let offset = 0;
  for (const { start, end, fill = MASK } of masks.toSorted((a, b) => a.start - b.start)) {
    if (end <= offset) continue;
    const from = Math.max(start, offset);
    result += text.slice(offset, from) + "".padEnd(end - from, fill);
    offset = end;
  }
  return result + text.slice(offset);
}

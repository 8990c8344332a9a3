import { SummarizerError } from "../errors.js";

/** In bytes of a file, or in UTF-16 code units of a text. */
export const MAX_SIZE = 10 * 1024 * 1024;
/** Of quotes, lists and the like inside one another. */
export const MAX_NESTING = 50;
/** Over five times the sentences that 10 MB of prose has. Each part takes memory, however short it is. */
const MAX_PARTS = 1_000_000;

export function refuseOversized(size: number): void {
  if (size > MAX_SIZE) throw new SummarizerError("The document is over the limit of 10 MB. Divide it into parts.");
}

export function refuseCount(count: number, parts: "sentences" | "blocks" | "marks in one paragraph"): void {
  if (count > MAX_PARTS) throw new SummarizerError(`The document has over a million ${parts}. Divide it into parts.`);
}

export function refuseNesting(depth: number): void {
  if (depth > MAX_NESTING) {
    throw new SummarizerError(`Lists or quotes are nested more than ${MAX_NESTING} deep. Flatten them.`);
  }
}

import type { Range } from "../text/document.js";

const CONTEXT_LENGTH = 16;

/** A replacement that is located by its context, so that it still applies after edits elsewhere in the text. */
export interface TextPatch {
  offset: number;
  prefix: string;
  oldText: string;
  newText: string;
  suffix: string;
}

/** The patch that reverts the replacement of `range` in `text` by `insertedText`. */
export function createInversePatch(text: string, { start, end }: Range, insertedText: string): TextPatch {
  const prefix = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const suffix = text.slice(end, end + CONTEXT_LENGTH);
  return { offset: start - prefix.length, prefix, oldText: insertedText, newText: text.slice(start, end), suffix };
}

/** The range of `oldText` that is nearest to `offset`. Undefined if it or its context was edited. */
export function locatePatch(text: string, { offset, prefix, oldText, suffix }: TextPatch): Range | undefined {
  const pattern = prefix + oldText + suffix;
  const [index] = [text.lastIndexOf(pattern, offset), text.indexOf(pattern, offset)]
    .filter((match) => match >= 0)
    .sort((a, b) => Math.abs(a - offset) - Math.abs(b - offset));
  if (index === undefined) return undefined;
  return { start: index + prefix.length, end: index + prefix.length + oldText.length };
}

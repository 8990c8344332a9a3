/** What people call a summary. */
const NAME = String.raw`(?:(?:(?:executive|short|brief|quick|management|simple|plain[ -]language) )?summary|tl ?[;:,/]? ?dr|abstract)`;

/** A heading or a line that is only the name, after any number or emoji, and before any alias: "1. Summary (TL;DR)". */
export const WHOLE_LABEL = new RegExp(
  String.raw`^[^\p{L}]{0,12}(?:[ivx]{1,4}\. )?${NAME}(?: ?[(/–—-] ?${NAME})?[^\p{L}\p{N}]{0,6}$`,
  "iu",
);

/** The name as it opens a paragraph, and any separator after it: "TL;DR: …". */
export const LEADING_LABEL = new RegExp(String.raw`^([^\p{L}\p{N}]{0,6}${NAME})\b(\)? ?[:;—–]| --?)? ?`, "iu");

/** A quick test that loads no parser. It is false only where there is surely no summary to check. */
export function mayHoldSummary(text: string): boolean {
  return /summary|abstract|description|tl[\s;:,/]*dr/i.test(text);
}

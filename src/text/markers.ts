import type { Range } from "./document.js";

/** A summary that the editor inserted lies between these two lines, and is not part of its document. */
export const SUMMARY_START = "<!-- gemini-summary -->";
export const SUMMARY_END = "<!-- /gemini-summary -->";
/** MDX has no HTML comments. */
export const MDX_SUMMARY_START = "{/* gemini-summary */}";
export const MDX_SUMMARY_END = "{/* /gemini-summary */}";

/** An inserted summary with both of its marker lines, and the part between them. */
export interface InsertedSummary extends Range {
  inside: Range;
}

const FENCE_OR_MARKER =
  /^\uFEFF? {0,3}(?:(`{3,}(?!.*?`)|~{3,})(.*)|(<!-- \/?gemini-summary -->|\{\/\* \/?gemini-summary \*\/\})[ \t]*$)/gm;

/** The first inserted summary. Markers that a code block shows do not count. */
export function findInsertedSummary(text: string): InsertedSummary | undefined {
  if (!text.includes("/gemini-summary")) return undefined;
  let openFence = "";
  let opening: Range | undefined;
  for (const { 0: line, 1: fence, 2: info = "", 3: marker, index } of text.matchAll(FENCE_OR_MARKER)) {
    if (openFence) {
      if (fence?.startsWith(openFence) && !info.trim()) openFence = "";
    } else if (fence) openFence = fence;
    else {
      const place = { start: index + line.indexOf(marker!), end: index + line.trimEnd().length };
      if (marker === SUMMARY_START || marker === MDX_SUMMARY_START) opening = place;
      else if (opening)
        return { start: opening.start, end: place.end, inside: { start: opening.end, end: place.start } };
    }
  }
  return undefined;
}

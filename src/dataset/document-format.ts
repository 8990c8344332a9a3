import type { Document, Format } from "../text/document.js";
import { parseDocument } from "../text/parse.js";
import { lastAtMost } from "../text/sorted.js";

/** A code fence or front matter. */
const CONCLUSIVE_SYNTAX = /^ {0,3}```|(?<![^])(?:---|\+\+\+)\r?\n[\w"'-]+ ?[:=]/m;
/** A heading and a link. */
const SPECIFIC_SYNTAX = [/^#{1,6} /m, /\]\([^\s)]/];
/** Strong emphasis, inline code and a table, which count only beside other syntax. */
const SUPPORTING_SYNTAX = [/\*\*\w[^*\n]*\*\*/, /(?<![`\w])`[^\s`'][^`'\n]*`(?![`\w])/, /^\|[ :]*---/m];
/** A list, a quote and an underline, which plain text has too. */
const SHARED_SYNTAX = /^(?:[-*>] |===)/m;
/** Lines that Markdown may read as code or as a heading. */
const AMBIGUOUS_LINE = /^(?:(?: {4}|\t)[ \t]*(?![-*+] |\d+\. )\S|# \p{Ll}).*|^\S.*(?=\r?\n {0,3}-+[ \t]*$)/gmu;
const PROSE = /^[\s#]*(?:[\p{L}\p{N},;:'’"“”().%$€£–—-]+ +){3}.*[\p{L}\p{N}][.!?]["'”’)]?\s*$|。\s*$/u;

/** Parses a text of unknown format. Little Markdown syntax counts only if reading it as Markdown drops no prose. */
export function parseUnknownFormat(text: string): { document: Document; format: Format } {
  const countMatches = (patterns: RegExp[]) => patterns.filter((pattern) => pattern.test(text)).length;
  const parseAs = (format: Format) => ({ document: parseDocument(text, format), format });
  if (CONCLUSIVE_SYNTAX.test(text)) return parseAs("markdown");
  const specificCount = countMatches(SPECIFIC_SYNTAX);
  if (!specificCount && !SHARED_SYNTAX.test(text)) return parseAs("text");
  const evidenceCount = specificCount + countMatches(SUPPORTING_SYNTAX);
  if (!evidenceCount) return parseAs(text.search(AMBIGUOUS_LINE) < 0 ? "markdown" : "text");
  const markdown = parseAs("markdown");
  return evidenceCount === 1 && dropsProse(text, markdown.document) ? parseAs("text") : markdown;
}

function dropsProse(text: string, { sentences }: Document): boolean {
  const starts = sentences.map(({ start }) => start);
  return [...text.matchAll(AMBIGUOUS_LINE)].some(({ 0: line, index }) => {
    const sentence = sentences[lastAtMost(starts, index + line.length - 1)];
    return !(sentence && sentence.start < index + line.length && sentence.end > index) && PROSE.test(line);
  });
}

import { UsageError } from "../../errors.js";
import {
  applyEdit,
  type FieldEdit,
  getFieldSource,
  matchLineBreaks,
  planFieldEdit,
} from "../../text/front-matter/edit.js";
import { readFrontMatter } from "../../text/front-matter/read.js";
import type { TextEdit } from "../../text/front-matter/syntax.js";
import {
  findInsertedSummary,
  MDX_SUMMARY_END,
  MDX_SUMMARY_START,
  SUMMARY_END,
  SUMMARY_START,
} from "../../text/markers.js";
import type { Content } from "../open-document.js";
import { summaryText, type ListedLine } from "../summary-text.js";
import { parse } from "./reading.js";

export type Place = "top" | "front matter";

/** `oldValue` and `newValue` are the source of the summary before and after the edit. */
export type Insertion = FieldEdit & { newValue?: string };

const SUMMARY_FIELD = "summary";

/** The one edit that puts a summary into its document, in place of any that was inserted there before. */
export function planInsertion(input: { content: Content; lines: ListedLine[]; place: Place }): Insertion {
  const content = { ...input.content, text: input.content.text.replace(/^\uFEFF/, "") };
  const { text } = content;
  if (input.place === "top") {
    const edit = atTop(content, input.lines);
    edit.text = matchLineBreaks(edit.text, text);
    return { ...edit, oldValue: getBlockSource(text), newValue: getBlockSource(edit.text) };
  }
  if (content.format === "text")
    throw new UsageError("A text file has no front matter. Insert the summary at the top.");
  const edit = planFieldEdit(
    text,
    SUMMARY_FIELD,
    input.lines.map((line) => line.text),
  );
  return { ...edit, newValue: getFieldSource(applyEdit(text, edit), SUMMARY_FIELD) };
}

/** The text between the markers of an inserted summary. Undefined if there is none. */
function getBlockSource(text: string): string | undefined {
  const inside = findInsertedSummary(text)?.inside;
  return (inside && text.slice(inside.start, inside.end).trim()) || undefined;
}

function atTop(content: Content, lines: ListedLine[]): TextEdit {
  const { text, format } = content;
  const [opening, closing] = format === "mdx" ? [MDX_SUMMARY_START, MDX_SUMMARY_END] : [SUMMARY_START, SUMMARY_END];
  const block = `${opening}\n\n${summaryText(lines, format)}\n\n${closing}`;
  const earlier = findInsertedSummary(text);
  if (earlier) return { start: earlier.start, end: earlier.end, text: block };
  const at = format === "text" ? 0 : endOfTitle(content);
  if (at === 0) return { start: 0, end: 0, text: `${block}\n\n` };
  const blankFollows = /^(?:\r\n?|\n)[ \t]*[\r\n]/.test(text.slice(at).replace("\r\n", "\n"));
  return { start: at, end: at, text: `\n\n${block}${blankFollows ? "" : "\n"}` };
}

/** The end of the front matter and of the title that follows it, where there are such. */
function endOfTitle(content: Content): number {
  const { text } = content;
  const start = readFrontMatter(text)?.end ?? 0;
  const [first] = parse(content).headings.filter((heading) => heading.start >= start);
  if (!first || !/^[\s#]*$/.test(text.slice(start, first.start)) || first.level > 1) return start;
  const restOfLine = /^.*(?:(?:\r\n?|\n) {0,3}=+[ \t]*$)?/m.exec(text.slice(first.end))![0];
  return first.end + restOfLine.length;
}

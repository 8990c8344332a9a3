import { DocumentBuilder, TOP_LEVEL } from "../builder.js";
import type { Range, Sentence } from "../document.js";
import { InlineReader } from "../markdown/inline.js";
import type { Prose } from "../prose.js";
import { findField, type FrontMatter, isSummaryScalar } from "./read.js";
import type { Scalar } from "./syntax.js";

const PARAGRAPH_START = /\n[ \t]*\n|(?:^|\n)[ \t]*(?:[-*+]|\d{1,2}[.)]) +/g;
const SOURCE_CHARACTER = {
  "\\": /\\(?:x(\w{2})|u(\w{4})|U(\w{8})|([^]))|\S/g,
  "'": /''|\S/g,
  none: /\S/g,
};

const readInline = (text: string, offset: number): Prose => new InlineReader(text, offset, new Set()).prose;

export function readTitle(frontMatter: FrontMatter): string {
  return readInline(findField(frontMatter, "title")?.scalars[0]?.value ?? "", 0).text;
}

/** The sentences of the summary fields, with their ranges in `text`. */
export function readSummaryFields(frontMatter: FrontMatter, text: string): Sentence[] {
  const summaryScalars = frontMatter.fields.flatMap((field) =>
    field.scalars.filter((scalar) => isSummaryScalar(field, scalar)),
  );
  // Two fields share a scalar if one is an alias of the other.
  const scalars = new Map(summaryScalars.map((scalar) => [scalar.start, scalar]));
  return [...scalars.values()].flatMap((scalar) => {
    const builder = new DocumentBuilder();
    let start = 0;
    for (const { 0: separator, index } of `${scalar.value}\n\n`.matchAll(PARAGRAPH_START)) {
      builder.addParagraph(readInline(scalar.value.slice(start, index), start), TOP_LEVEL);
      start = index + separator.length;
    }
    const ranges = mapToSource(scalar, text, frontMatter.content.start);
    return builder.sentences.map((sentence) => ({
      ...sentence,
      start: ranges[sentence.start]!.start,
      end: ranges[sentence.end - 1]!.end,
    }));
  });
}

/**
 * The range in `text` of each code unit of a scalar's value, which no parser provides. Folding and indentation change
 * only whitespace, so the other characters of the value and of its source correspond in order.
 */
function mapToSource({ value, start, end, escape }: Scalar, text: string, offset: number): Range[] {
  const visibleRanges: Range[] = [];
  for (const match of text.slice(offset + start, offset + end).matchAll(SOURCE_CHARACTER[escape ?? "none"])) {
    const hex = match[1] ?? match[2] ?? match[3];
    const decoded = hex ? String.fromCodePoint(parseInt(hex, 16)) : (match[4]?.replace(/[ntrfv_LP]/, " ") ?? "x");
    const range = { start: offset + start + match.index, end: offset + start + match.index + match[0].length };
    for (let count = decoded.trim().length; count > 0; count--) visibleRanges.push(range);
  }
  let index = 0;
  const scalarRange = { start: offset + start, end: offset + end };
  return value.split("").map((character) => visibleRanges[character.trim() ? index++ : index] ?? scalarRange);
}

import { UsageError } from "../errors.js";
import { DocumentBuilder } from "./builder.js";
import type { Document, Format, Range } from "./document.js";
import { checkFormat } from "./format.js";
import { readFrontMatter } from "./front-matter/read.js";
import { readSummaryFields, readTitle } from "./front-matter/sentences.js";
import { refuseOversized } from "./limits.js";
import { readMarkdown } from "./markdown/blocks.js";
import { findInsertedSummary } from "./markers.js";
import { readPlainText } from "./plain-text.js";
import { isSubtitleFile, readSubtitles } from "./subtitles.js";

export { formatOf } from "./format.js";

const READERS = {
  markdown: readMarkdown,
  mdx: (source: string, builder: DocumentBuilder) => readMarkdown(source, builder, true),
  text: readPlainText,
};

/** Splits a file's text into sentences. Throws a `SummarizerError` past the limits of size and nesting. */
export function parseDocument(text: string, format: Format): Document {
  if (typeof text !== "string")
    throw new UsageError('The text must be a string. Read a file with the "utf8" encoding.');
  checkFormat(format);
  refuseOversized(text.length);
  const source = normalize(text);
  const read = READERS[format];
  const original = text.replace(/^\uFEFF/, "");
  const frontMatter = format === "text" ? undefined : readFrontMatter(original);
  let body = frontMatter ? blank(source, frontMatter) : source;

  const summary = new DocumentBuilder();
  const inserted = findInsertedSummary(body);
  if (inserted) {
    read(blank(body.slice(0, inserted.inside.end), { start: 0, end: inserted.inside.start }), summary);
    body = blank(body, inserted);
  }

  const builder = new DocumentBuilder();
  (isSubtitleFile(body) ? readSubtitles : read)(body, builder);
  const document = builder.finish(frontMatter && readTitle(frontMatter));
  const ownSummary = [...(frontMatter ? readSummaryFields(frontMatter, original) : []), ...summary.sentences];
  return ownSummary.length ? { ...document, ownSummary } : document;
}

function blank(text: string, { start, end }: Range): string {
  return start === end ? text : text.slice(0, start) + " ".repeat(end - start) + text.slice(end);
}

/**
 * Drops the byte-order mark, then leaves one kind of line end and no NUL without moving any offset.
 * The CR of a CRLF becomes a tab, since spaces at the end of a line would make a hard break.
 */
function normalize(text: string): string {
  return text
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\t\n")
    .replaceAll("\r", "\n")
    .replaceAll("\0", " ");
}

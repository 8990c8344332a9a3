import { SummarizerError } from "../errors.js";
import type { Document, Format, Sentence } from "../text/document.js";
import { refuseOversized } from "../text/limits.js";
import { parseDocument } from "../text/parse.js";
import type { Columns } from "./columns.js";
import { parseUnknownFormat } from "./document-format.js";
import { field, isTextList, textField, type Fields } from "./fields.js";
import { EmptyRecord } from "./read/entry.js";

export interface TextOptions {
  /** How documents are written. By default a record's `format` field decides, or else the look of its text. */
  format?: Format;
  /** Each line of the document and the summary is one sentence, already split into words. */
  tokenized?: boolean;
}

/** A record's document and summary, split into sentences. */
export interface ParsedRecord {
  document: Document;
  /** The format that the document was parsed in. */
  format?: Format;
  summary: string[];
  /** The record's own `sources`: for each summary sentence, the texts of the sentences behind it. */
  sources?: string[][];
}

/** In characters. Each summary sentence is compared with the whole document, so the cost is their product. */
const MAX_SUMMARY_SIZE = 50_000;

export function parseRecord(fields: Fields, columns: Columns, options: TextOptions): ParsedRecord {
  const text = textField(fields, columns.documentColumn);
  const { document, format } =
    typeof text === "string" && !options.tokenized
      ? parseInFormat(text, options.format ?? getStatedFormat(fields))
      : { document: documentOf(linesOf(text)), format: "text" as const };
  if (!document.sentences.length) throw new EmptyRecord(`"${columns.documentColumn}" has no sentences`);

  const summaryText = textField(fields, columns.summaryColumn);
  const lines = linesOf(summaryText);
  if (lines.join("").length > MAX_SUMMARY_SIZE) {
    throw new SummarizerError(`"${columns.summaryColumn}" is over the limit of 50,000 characters`);
  }
  const sources = field(fields, "sources");
  if (Array.isArray(sources) && sources.every(isTextList) && lines.length && sources.length === lines.length) {
    return { document, format, summary: lines, sources };
  }
  const summary = typeof summaryText === "string" && !options.tokenized ? summarySentences(summaryText) : lines;
  if (!summary.length) throw new EmptyRecord(`"${columns.summaryColumn}" has no sentences`);
  return { document, format, summary };
}

/** A line end always ends a sentence of a summary: highlights have no full stop. */
export function summarySentences(text: string): string[] {
  const paragraphs = linesOf(text).map((line) => line.replace(/^[-*•] /, ""));
  return parseDocument(paragraphs.join("\n\n"), "text").sentences.map((sentence) => sentence.text);
}

function parseInFormat(text: string, format: Format | undefined): { document: Document; format: Format } {
  return format ? { document: parseDocument(text, format), format } : parseUnknownFormat(text);
}

/** A `format` field with another meaning, such as "interview", states nothing. */
function getStatedFormat(fields: Fields): Format | undefined {
  const stated = field(fields, "format");
  if (typeof stated !== "string") return undefined;
  if (/^mdx$/i.test(stated.trim())) return "mdx";
  if (/^(?:text\/)?(?:markdown|md)$/i.test(stated.trim())) return "markdown";
  return /^(?:te?xt|(?:text\/)?plain(?:[ _-]?text)?|rst|asciidoc|(?:la)?tex)$/i.test(stated.trim())
    ? "text"
    : undefined;
}

function linesOf(text: string | string[]): string[] {
  const lines = typeof text === "string" ? text.split(/[\r\n]/) : text;
  return lines.map((line) => line.trim()).filter(Boolean);
}

/** A document whose sentences are given, as one paragraph. */
function documentOf(lines: string[]): Document {
  const block = { index: 0, kind: "paragraph", depth: 0, heading: -1, next: "end" } as const;
  let end = -1;
  const sentences = lines.map((text, at): Sentence => {
    const start = end + 1;
    end = start + text.length;
    return { number: at + 1, text, start, end, block, code: [], links: [], strong: [], struck: [] };
  });
  refuseOversized(end);
  return { ...parseDocument("", "text"), sentences };
}

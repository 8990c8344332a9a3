import { NumberEvidence } from "../metrics/number-evidence.js";
import { DEFAULT_THRESHOLD } from "../metrics/oracle.js";
import { LineMeasurer } from "../summarizer/lines.js";
import { withoutStruck } from "../summarizer/struck.js";
import type { SummaryLine } from "../summarizer/summary.js";
import type { Document, Format, Range, SourceSentence } from "../text/document.js";
import { type FrontMatter, isSummaryScalar, readFrontMatter } from "../text/front-matter/read.js";
import { applyMasks } from "../text/mask.js";
import { parseDocument } from "../text/parse.js";
import { findSummary } from "./find.js";
import { mayHoldSummary } from "./labels.js";

/** A name or number in a summary that the rest of its document does not support. */
export interface Finding extends Range {
  word: string;
  /** Set for a number that the document has, but only in statements about something else. */
  unrelated?: true;
}

export interface CheckedLine extends SummaryLine, Range {
  findings: Finding[];
}

/** Where a summary was not checked. A check with any of these has not passed. */
export interface SkippedRange extends Range {
  reason: string;
}

export interface CheckedSummary {
  document: Document;
  lines: CheckedLine[];
  skipped: SkippedRange[];
}

/** Each is measured against every other sentence, so time would grow with the square of a file's size. */
const MAX_LINE_COUNT = 500;

/** Measures each sentence of the summary that a document already has against the rest of it. Needs no model. */
export function checkSummary(text: string, format: Format): CheckedSummary {
  const document = parseDocument(text, format);
  const source = text.replace(/^\uFEFF/, "");
  const frontMatter = format === "text" ? undefined : readFrontMatter(source);
  const { lines, rows, rest, unreadableSections } = findSummary(source, document);
  const skipped: SkippedRange[] = [];
  const skip = ({ start, end }: Range, reason: string) => skipped.push({ start, end, reason });
  if (frontMatter?.error && mayHoldSummary(source.slice(0, frontMatter.end)))
    skip(frontMatter, `The ${frontMatter.language} front matter cannot be parsed: ${frontMatter.error}.`);
  for (const heading of unreadableSections) skip(heading, "The summary section has no sentence or table row.");
  if (!lines[0]) return { document, lines: [], skipped };

  // The rows of a table in the summary must not support themselves.
  const { tableRows, otherText } = rows.length
    ? parseDocument(
        applyMasks(
          source,
          rows.map(({ start, end }) => ({ start, end, fill: " " })),
        ),
        format,
      )
    : document;
  const sentences = rest.length ? rest : tableRows;
  const metadata = frontMatter ? getMetadata(frontMatter) : "";
  const reference = withoutStruck({ ...document, sentences, tableRows, otherText: `${otherText}\n${metadata}` });
  if (!reference.sentences.length) {
    skip(lines[0], "The document has no prose or table outside its summary.");
    return { document, lines: [], skipped };
  }
  const firstExcess = lines[MAX_LINE_COUNT];
  if (firstExcess)
    skip(
      firstExcess,
      `The summary has ${lines.length} sentences, over the limit of ${MAX_LINE_COUNT}. Put a heading where it ends.`,
    );

  const [measurer, numbers] = [new LineMeasurer(reference), new NumberEvidence(reference)];
  const checkedLines = lines.slice(0, MAX_LINE_COUNT).map((line) => checkLine(line, measurer, numbers, source));
  return { document, lines: checkedLines, skipped };
}

/** The fields that are not summaries: authors and dates there are facts of the document too. */
function getMetadata({ fields }: FrontMatter): string {
  const lines = new Map<number, string>();
  for (const field of fields)
    for (const { start, value } of field.scalars.filter((scalar) => !isSummaryScalar(field, scalar)))
      if (!lines.has(start)) lines.set(start, `${field.key.slice(0, 80)}: ${value}`);
  return [...lines.values()].join("\n");
}

function checkLine(
  { text, start, end }: SourceSentence,
  measurer: LineMeasurer,
  numbers: NumberEvidence,
  source: string,
): CheckedLine {
  const measures = measurer.measure(text);
  const best = measures.fusionIndex >= DEFAULT_THRESHOLD ? undefined : measures.evidence[0];
  const unrelated = numbers.findUnrelated(text).filter((word) => !measures.unsupported.includes(word));
  const findings = locate([...measures.unsupported, ...unrelated], source, { start, end })
    .map((finding): Finding => (unrelated.includes(finding.word) ? { ...finding, unrelated: true } : finding))
    .sort((a, b) => a.start - b.start);
  return {
    text,
    style: best ? "rewrite" : "generate",
    quoted: false,
    section: null,
    fused: [],
    ...measures,
    unsupported: findings.map(({ word }) => word),
    source: best ? { number: best.number, text: best.text, start: best.start, end: best.end } : null,
    start,
    end,
    findings,
  };
}

/** Where words stand in a line's source, outside link targets. Failing that, the whole line stands for a word. */
function locate(words: string[], source: string, line: Range): Finding[] {
  const blank = (text: string) => " ".repeat(text.length);
  let open = source.slice(line.start, line.end).replace(/\]\([^()\s]*\)|<[^<>]*=[^<>]*>/g, blank);
  return words.map((word) => {
    const pattern = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll(" ", "[\\s*_`>]+");
    const whole = new RegExp(String.raw`(?<![\p{L}\p{N}]|\d[.,])${pattern}(?![\p{L}\p{N}]|[.,]\d)`, "u");
    const match = whole.exec(open) ?? new RegExp(pattern, "u").exec(open);
    if (!match) return { word, ...line };
    const [start, end] = [match.index, match.index + match[0].length];
    // A word that comes twice is found at its next place.
    open = open.slice(0, start) + blank(match[0]) + open.slice(end);
    return { word, start: line.start + start, end: line.start + end };
  });
}

import { checkSummary } from "../../check/check.js";
import type { SummaryLine } from "../../summarizer/summary.js";
import type { Document, SourceSentence } from "../../text/document.js";
import { parseDocument } from "../../text/parse.js";
import type { Content, KeptSummary } from "../open-document.js";
import type { TracedLine, WrittenLine } from "../traced-line.js";
import { relocate } from "./locate.js";

let last: (Content & { document: Document }) | undefined;

/** Steering parses the same text again and again, so the latest is kept. */
export function parse({ text, format }: Content): Document {
  if (last?.text !== text || last.format !== format) last = { text, format, document: parseDocument(text, format) };
  return last.document;
}

export function analyze({ content, summary, check }: { content: Content; summary?: KeptSummary; check: boolean }) {
  const { lines, skipped } = check ? checkSummary(content.text, content.format) : { lines: [], skipped: [] };
  const written = lines.map(
    // Nobody knows what a person rewrote, so the evidence is all there is.
    ({ start, end, findings, ...line }): WrittenLine => ({
      ...trace({ ...line, source: null }),
      range: { start, end },
      findings,
    }),
  );
  return { found: summary && relocate(summary, parse(content)), written, skipped };
}

export function relocateSummary(input: { content: Content; summary: KeptSummary; hasValidOffsets: boolean }) {
  return relocate(input.summary, parse(input.content), input.hasValidOffsets);
}

export function listSentences({ content }: { content: Content }): SourceSentence[] {
  return parse(content).sentences.map(bare);
}

export function trace({ source, evidence, fused, ...line }: SummaryLine, document?: Document): TracedLine {
  const unproven = fused.filter((number) => !evidence.some((sentence) => sentence.number === number));
  const sources = source
    ? [source]
    : [...evidence, ...unproven.flatMap((number) => document?.sentences[number - 1] ?? [])];
  return { ...line, sources: sources.map(bare) };
}

function bare({ number, text, start, end }: SourceSentence): SourceSentence {
  return { number, text, start, end };
}

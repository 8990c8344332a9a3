import type { Finding } from "../check/check.js";
import type { SummaryLine } from "../summarizer/summary.js";
import type { Range, SourceSentence } from "../text/document.js";
import type { LineKind } from "./protocol.js";
import { follow, type Revision } from "./revision.js";

/** A sentence with the text that it had when a line was written from it, and the place that it has now. */
export interface Source extends SourceSentence {
  changed?: boolean;
}

export interface WeightedSource extends Source {
  weight: number;
}

/** A summary line that keeps hold of its sources while the document is edited. */
export interface TracedLine extends Omit<SummaryLine, "source" | "evidence" | "fused"> {
  /** The sentence that was rewritten, or else the evidence, best first. */
  sources: Source[];
}

/** A line that GEMINI wrote or quoted. */
export interface OwnLine extends TracedLine {
  /** Stays the same when the line is moved or written again. */
  id: number;
  /** Its earlier wordings. */
  seen: string[];
}

/** A line of a summary that stands in the document. */
export interface WrittenLine extends TracedLine {
  range: Range & { changed?: boolean };
  findings: (Finding & { changed?: boolean })[];
}

export function kindOf(line: TracedLine): LineKind {
  return line.quoted ? "quoted" : line.style;
}

export function badgeOf(line: TracedLine, index: number): string {
  return `${index + 1}${kindOf(line).charAt(0).toUpperCase()}`;
}

export function isStale(line: TracedLine): boolean {
  return line.sources.some((source) => source.changed);
}

/** The sources that have not been deleted. */
export function liveSources(line: TracedLine): Source[] {
  return line.sources.filter(({ start, end }) => start < end);
}

export function followLine<T extends TracedLine>(line: T, since: Revision): T {
  return { ...line, sources: line.sources.map((source) => follow(source, since)) };
}

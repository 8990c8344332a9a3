import { SummarizerError, UsageError } from "../../errors.js";
import type { Abilities } from "../../model/abilities.js";
import type { ModelOptions } from "../../model/options.js";
import { keySentences, reasonToQuote } from "../../summarizer/key-sentences.js";
import { LineMeasurer } from "../../summarizer/lines.js";
import { repeats } from "../../summarizer/repetition.js";
import { namedIn } from "../../summarizer/request.js";
import { sectionsOf } from "../../summarizer/sections.js";
import type { Summarizer } from "../../summarizer/summarizer.js";
import type {
  LineRequest,
  PlanStep,
  Style,
  SummarizeOptions,
  Summary,
  SummaryLine,
  WritingOptions,
} from "../../summarizer/summary.js";
import type { Document, Range } from "../../text/document.js";
import type { Content, KeptSummary } from "../open-document.js";
import { touches } from "../revision.js";
import { liveSources, type OwnLine, type TracedLine } from "../traced-line.js";
import { relocate } from "./locate.js";
import type { JobContext } from "./messages.js";
import { parse, trace } from "./reading.js";
import { withSummarizer } from "./summarizers.js";

/** Every keystroke moves and redraws all the weights that are kept. */
const MOST_WEIGHTS = 2000;

export interface SummarizeInput {
  content: Content;
  scope?: Range;
  options: SummarizeOptions;
}

/** What one new line is to be. */
export interface Steering {
  /** The `id` of the line to replace. Without it, a line is added. */
  replace?: number;
  style?: Style;
  /** The text to write from. By default it is the replaced line's sources, or else the pointer's choice. */
  from?: Range;
  avoid?: string[];
}

interface WriteLineInput {
  content: Content;
  summary: KeptSummary;
  steering: Steering;
  model: ModelOptions;
  can: Abilities;
  modelIsMissing: boolean;
  options: WritingOptions;
}

export function quote({ content, scope, options }: SummarizeInput) {
  const document = parse(content);
  return traceAll(keySentences(within(document, scope), options), document);
}

export async function summarize(input: SummarizeInput & { model: ModelOptions }, context: JobContext) {
  const document = parse(input.content);
  const summary = await withSummarizer(input.model, context, (summarizer) =>
    summarizer.summarize(within(document, input.scope), {
      ...input.options,
      signal: context.signal,
      onLine: (line) => context.emit({ line: trace(line, document) }),
    }),
  );
  return traceAll(summary, document);
}

/**
 * Gives the summary with its present sources, the new line, and the index that it belongs at.
 * Gives nothing if the line needs a model that is missing.
 */
export async function writeLine(input: WriteLineInput, context: JobContext) {
  const { content, steering, model, can, options } = input;
  const document = parse(content);
  const summary = relocate(input.summary, document);
  const { lines } = summary;
  const replaced = lines.find(({ id }) => id === steering.replace);
  const numbers = steering.from
    ? sentencesIn(document, steering.from).map(({ number }) => number)
    : (replaced ? liveSources(replaced) : []).map(({ number }) => number);
  if (replaced && !numbers.length) {
    throw new UsageError("The source of that line was deleted. Rewrite it from another sentence, or remove it.");
  }
  if (steering.from && steering.style === "generate" && numbers.length < 2) {
    throw new UsageError("Select two or more sentences to fuse.");
  }

  const step = steering.style && stepOf(steering.style, numbers, can);
  const inScope = !namedIn(step).length && summary.scope && summary.scope.start < summary.scope.end;
  const read = inScope ? within(document, summary.scope) : document;
  const note = reasonToQuote(read);
  if (input.modelIsMissing && !note) return undefined;

  const others = lines.filter((line) => line !== replaced);
  const index = replaced ? lines.indexOf(replaced) : placeAmong(lines, numbers[0]);
  const measurer = new LineMeasurer(document);
  const neighbours = (some: OwnLine[]) => some.flatMap((line) => untrace(line, measurer));
  const request = {
    ...options,
    before: neighbours(others.slice(0, index)),
    after: neighbours(others.slice(index)),
    step,
    avoid: steering.avoid,
    section: replaced?.section,
    signal: context.signal,
  };
  const written = await withSummarizer(model, context, (summarizer) =>
    can.styles ? summarizer.writeLine(read, request) : lineOfLongerSummary(summarizer, read, request),
  );
  const line = trace(written, document);
  if (replaced) return { summary, note, line: { ...line, section: replaced.section }, index };
  if (!summary.sections) return { summary, note, line, index };
  const first = line.sources[0]!.number;
  return { summary, note, line: { ...line, section: sectionOf(document, first) }, index: placeAmong(lines, first) };
}

/** A model that writes only whole summaries is asked for one more line than there are. */
async function lineOfLongerSummary(
  summarizer: Summarizer,
  document: Document,
  { avoid = [], beams, signal }: LineRequest,
): Promise<SummaryLine> {
  const { sentences } = await summarizer.summarize(document, { sentences: avoid.length + 1, beams, signal });
  const line = sentences.find(({ text }) => !repeats(text, avoid));
  if (!line) throw new SummarizerError("The model has nothing to add. Select a part of the document to summarize.");
  return line;
}

function stepOf(style: Style, numbers: number[], can: Abilities): PlanStep {
  if (style === "rewrite") return { style, source: numbers[0] };
  return { style, fuse: can.fusion && numbers.length ? numbers.toSorted((a, b) => a - b) : undefined };
}

/** After the last line that comes from earlier in the document, but never in place of the opening line. */
function placeAmong(lines: TracedLine[], sentence = Infinity): number {
  const index = lines.findLastIndex((line) => line.sources[0]!.number <= sentence) + 1;
  return lines[0]?.section === null ? Math.max(index, 1) : index;
}

function sectionOf(document: Document, number: number): string | null {
  const sections = sectionsOf(document, { sections: true });
  return sections.find(({ sentences }) => sentences.some((one) => one.number === number))?.heading ?? null;
}

function sentencesIn({ sentences }: Document, range: Range) {
  const found = sentences.filter((sentence) => touches(range, sentence));
  if (!found.length)
    throw new UsageError("There is no sentence of prose there. Code, tables and headings do not count.");
  return found;
}

function within(document: Document, scope: Range | undefined): Document {
  return scope ? { ...document, sentences: sentencesIn(document, scope) } : document;
}

function traceAll({ sentences, weights, ...summary }: Summary, document: Document) {
  const heaviest = weights?.toSorted((a, b) => b.weight - a.weight).slice(0, MOST_WEIGHTS);
  return {
    ...summary,
    weights: heaviest?.sort((a, b) => a.start - b.start),
    lines: sentences.map((line) => trace(line, document)),
  };
}

/** A line as the summarizer knows it. One whose sources are all gone no longer says anything about the document. */
function untrace(line: TracedLine, measurer: LineMeasurer): SummaryLine[] {
  const sources = liveSources(line);
  if (!sources[0]) return [];
  const plan =
    line.style === "rewrite"
      ? { source: sources[0], fused: [] }
      : { source: null, fused: sources.map(({ number }) => number) };
  return [{ ...line, ...measurer.measure(line.text), ...plan }];
}

import { max } from "d3-array";
import { rougeWords } from "../../metrics/rouge.js";
import type { Document, Sentence } from "../../text/document.js";
import { DRAFT_TOKENS } from "../lattice-cursor.js";
import { LineMeasurer, sourcesOf } from "../lines.js";
import type { Passage } from "./passage.js";
import type { Passages } from "./passages.js";
import { Planner } from "./planner.js";
import type { Scored } from "../reader/reader.js";
import { repeats } from "../repetition.js";
import { namedIn } from "../request.js";
import type { LineRequest, SummaryLine, WritingOptions } from "../summary.js";
import { type Tuning, tuningFor } from "./tuning.js";
import { WindowFiller } from "./window.js";
import { type Essentials, essentialsOf } from "./essentials.js";
import { shortened, type Wording, Wordings } from "../wording/wording.js";

/** Puts an essential sentence ahead of the reader's best, so that it is read and its window gets a line. */
const ESSENTIAL_LEAD = 1;
/** The planner looks this far ahead. */
const LINES_AHEAD = 6;
/** The search for a wording that the user has not seen is this wide at most. */
const WIDEST_SEARCH = 24;

export type NextLine = Pick<LineRequest, "before" | "after" | "step" | "avoid" | "section"> & {
  /** Whether the pointer may end the summary here, and whether a poor line is better than none. */
  need: "optional" | "wanted" | "required";
  /** Sentences that later lines of a plan name, and that the pointer should leave to them. */
  reserved?: readonly number[];
  /** The lines of its section so far, and how many are due and allowed by the end of this passage. By default, one. */
  progress?: { written: readonly SummaryLine[]; due: number; most: number };
};

/** Writes lines of one document, one at a time. */
export class Writer {
  readonly filler: WindowFiller;
  readonly scored: Scored[];
  private readonly essentials: Essentials;
  private readonly wordings: Wordings;
  private readonly tuning: Tuning;
  private readonly measurer: LineMeasurer;

  constructor(
    private readonly document: Document,
    scored: readonly Scored[],
    private readonly passages: Passages,
    windowSize: number,
    private readonly options: WritingOptions,
  ) {
    this.essentials = essentialsOf(document);
    const isEssential = ({ sentence }: Scored) => Object.values(this.essentials).includes(sentence);
    const top = max(scored, ({ score }) => score)!;
    this.scored = scored.map((one) => (isEssential(one) ? { ...one, score: top + ESSENTIAL_LEAD } : one));
    this.filler = new WindowFiller(passages.network, windowSize, document.title);
    this.wordings = new Wordings(document);
    this.tuning = tuningFor(options);
    this.measurer = new LineMeasurer(document);
  }

  /** Reads the best of the candidates, and with them the sentences that are named, wherever those are. */
  read(candidates: readonly Scored[], named: readonly number[] = []): Promise<Passage> {
    const required = named.flatMap((number) => this.scored.find(({ sentence }) => sentence.number === number) ?? []);
    let excerpt = this.filler.fill(candidates);
    if (required.some(({ sentence }) => !excerpt.sentences.includes(sentence)))
      excerpt = this.filler.fill(candidates, required);
    const { profile = "docs", signal } = this.options;
    return this.passages.read(excerpt, { profile, wanted: this.tuning.wanted }, signal);
  }

  /** The next line, or nothing if the pointer stops or the passage has no more to give. */
  async next(passage: Passage, request: NextLine): Promise<SummaryLine | undefined> {
    const { before, avoid = [], section = null, step } = request;
    // The planner compares sources. Two lines can still come out alike when both are shortened.
    const said = request.need === "required" ? [] : [...before, ...request.after].map(({ text }) => text);
    const beams = Math.max(this.options.beams ?? 1, Math.min(avoid.length + 1, WIDEST_SEARCH));
    const { brevity, patience, reluctance } = this.tuning;
    const manner = { beams, brevity, patience, reluctance, draft: DRAFT_TOKENS };
    for (const wording of await this.plan(passage, request)) {
      // Whoever asks for a rewrite wants a change, if the sentence leaves room for one. Asking again may undo it.
      const allowed = step?.style === "rewrite" && !avoid.length ? shortened(wording) : wording;
      for (const text of await passage.write(before, allowed, manner)) {
        if (avoid.includes(text) || said.some((other) => repeats(text, [other]) && repeats(other, [text]))) continue;
        const line = this.measurer.line(text, wording.sources, section);
        if (!line.unsupported.length) return line;
      }
    }
    const [source] = this.sentencesOf(step?.style === "rewrite" ? namedIn(step) : []);
    return source && !avoid.includes(source.text) ? this.measurer.quote(source, section) : undefined;
  }

  private async plan(
    passage: Passage,
    { before, after, step, need, reserved = [], progress = { written: [], due: 1, most: 1 } }: NextLine,
  ): Promise<Iterable<Wording>> {
    const named = this.sentencesOf(namedIn(step));
    if (named.length > (step?.style === "generate" ? 1 : 0)) return this.asNamed(named);

    const outlook = await passage.point(before);
    if (need === "optional" && outlook.stop > this.tuning.stopAbove) return [];
    const { written } = progress;
    const ahead = (count: number) => Math.min(count - written.length, LINES_AHEAD);
    const [due, most] = [ahead(progress.due), ahead(progress.most)];
    const spent = rougeWords(written.map(({ text }) => text).join(" ")).length;
    const words = this.tuning.wordsPerLine * (written.length + due) - spent;
    const situation = {
      others: [...before, ...after],
      reserved,
      ...this.essentials,
      fewest: Math.max(0, due),
      most,
      words,
    };
    // A forced generation outranks a dial at 0.
    const sources = Math.max(this.tuning.sources, step?.style === "generate" ? 2 : 1);
    const planner = new Planner(this.wordings, passage.sentences, outlook, situation, { ...this.tuning, sources });
    if (named[0]) return planner.from(named[0]);
    return (function* () {
      yield* planner.good(step?.style);
      if (need === "required") yield* planner.remaining(step?.style);
    })();
  }

  /** The user's own choice gets no other sentence added to it, even one that would make it clearer. */
  private asNamed(named: Sentence[]): Wording[] {
    const standalone = this.wordings.standalone(named);
    return [...(standalone?.sources.length === named.length ? [standalone] : []), this.wordings.exactly(named)];
  }

  private sentencesOf(numbers: readonly number[]): Sentence[] {
    return this.document.sentences.filter(({ number }) => numbers.includes(number));
  }
}

/** The candidates that no line has drawn on yet. */
export function unused(candidates: readonly Scored[], lines: readonly SummaryLine[]): Scored[] {
  const used = new Set(lines.flatMap(sourcesOf));
  return candidates.filter(({ sentence }) => !used.has(sentence.number));
}

import type { Network, Pointing } from "../../model/network.js";
import type { Sentence } from "../../text/document.js";
import { Decoder, type Step, type Tag } from "../decoder.js";
import { LatticeCursor, type Manner } from "../lattice-cursor.js";
import { sourcesOf } from "../lines.js";
import { type Expected, expectedWords } from "./coverage.js";
import { planVector } from "./plan-vector.js";
import { noFiniteScore, search, type SearchOptions } from "../search.js";
import type { Profile, Style, SummaryLine } from "../summary.js";
import { BEGIN, type Excerpt } from "../excerpt.js";
import type { Wording } from "../wording/wording.js";

/** The decoder is shown this many earlier lines at most. */
const LINES_SHOWN = 5;

export interface Voice {
  profile: Profile;
  /** The fusion index that a line of each style should have. */
  wanted: Record<Style, number>;
}

/** The pointer's answer, with its uses of tokens added up for each word. */
export type Outlook = Omit<Pointing, "uses"> & { expected: Expected };

/** One window as the network has read it: where the pointer is asked and lines are written. */
export class Passage {
  private expected?: Expected;

  constructor(
    private readonly network: Pick<Network, "encode">,
    private readonly excerpt: Excerpt,
    private readonly decoder: Decoder,
    private readonly root: Step,
    private readonly voice: Voice,
  ) {}

  get sentences(): readonly Sentence[] {
    return this.excerpt.sentences;
  }

  /** What the pointer would do after these lines. */
  async point(before: readonly SummaryLine[]): Promise<Outlook> {
    const { step, token, used, last, count } = this.after(before);
    const history = this.sentences.map((_, index) => [Number(used.includes(index)), Number(last.includes(index))]);
    const asking = step.next(token, { plan: planVector(this.voice.profile, count), tagged: [], used });
    const { uses, ...pointing } = await this.decoder.point(asking, history);
    if (![...uses, ...pointing.where].every(Number.isFinite)) throw noFiniteScore();
    this.expected ??= expectedWords(this.excerpt, uses, (text) => this.network.encode(text));
    return { ...pointing, expected: this.expected };
  }

  /** The best lines that a wording allows after these lines, best first. */
  write(
    before: readonly SummaryLine[],
    { sources, start }: Wording,
    { brevity, patience, reluctance, ...options }: SearchOptions & Omit<Manner, "encode" | "tag">,
  ): Promise<string[]> {
    const { step, token, used, count } = this.after(before);
    const numbers = sources.map(({ number }) => number);
    const tag = this.tag(numbers, used, count);
    const encode = (piece: string) => this.network.encode(piece);
    const cursor = LatticeCursor.at(start, { encode, tag, brevity, patience, reluctance });
    return search(this.decoder, step.next(token, tag), cursor, options);
  }

  private indexesOf(numbers: readonly number[]): number[] {
    return this.sentences.flatMap(({ number }, index) => (numbers.includes(number) ? index : []));
  }

  private tag(sources: readonly number[], used: number[], count: number): Tag {
    const style = sources.length > 1 ? "generate" : "rewrite";
    const { profile, wanted } = this.voice;
    return { plan: planVector(profile, count, style, wanted[style]), tagged: this.indexesOf(sources), used };
  }

  /** The decoder's state once it has written those of the lines that come from this window, as running text. */
  private after(lines: readonly SummaryLine[]) {
    const own = lines.filter((line) => this.indexesOf(sourcesOf(line)).length > 0);
    let [step, token, used, last] = [this.root, BEGIN, [] as number[], [] as number[]];
    for (const [count, line] of own.entries()) {
      const tag = this.tag(sourcesOf(line), used, count);
      if (count >= own.length - LINES_SHOWN)
        for (const next of this.network.encode(` ${line.text}`)) [step, token] = [step.next(token, tag), next];
      [used, last] = [[...used, ...tag.tagged], tag.tagged];
    }
    return { step, token, used, last, count: own.length };
  }
}

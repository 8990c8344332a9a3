import { greatest, sum } from "d3-array";
import type { Sentence } from "../../text/document.js";
import { countWords } from "../length.js";
import { draftOf } from "../wording/lattice.js";
import type { Wording } from "../wording/wording.js";
import type { Essentials } from "./essentials.js";
import type { Outlook } from "./passage.js";
import type { Tuning } from "./tuning.js";

/** So high that only a forced style or the top of the dial joins strangers. */
const ABRUPT_COST = 8;
const INCOMPLETE_COST = 2;
/** More than any other line is worth. */
const ESSENTIAL_MERIT = 30;

const isQuote = ({ sources, start }: Wording): boolean => draftOf(start).trim() === sources[0]!.text;
const chanceOf = (logit: number): number => 1 / (1 + Math.exp(-logit));

/** What a line is worth apart from the words that it matches. */
export class Merit {
  constructor(
    private readonly sentences: readonly Sentence[],
    private readonly outlook: Outlook,
    private readonly context: Essentials & { opens: boolean },
    private readonly tuning: Tuning,
  ) {}

  of(wording: Wording, words: number): number {
    const { withdrawal, decision } = this.context;
    const essential = wording.sources.some((one) => one === withdrawal || one === decision);
    return (
      words * this.perWord(wording) + this.perLine(wording) - this.risk(wording) + ESSENTIAL_MERIT * Number(essential)
    );
  }

  /** How well it would open the summary, where no other line gives it context. */
  asOpening(wording: Wording): number {
    return Math.max(...wording.sources.map((one) => this.at(this.outlook.where, one))) - this.risk(wording);
  }

  private perWord({ sources }: Wording): number {
    const needed = sum(sources, (one) => chanceOf(this.at(this.outlook.salience, one)) * countWords([one]));
    return (this.tuning.salience * needed) / countWords(sources) - this.tuning.wordCost;
  }

  /** What the pointer thinks of the line, and what its style is worth. */
  private perLine(wording: Wording): number {
    const { tuning, outlook } = this;
    const { sources, abrupt } = wording;
    const lead = greatest(sources, (one) => this.at(outlook.where, one))!;
    const favour = Math.exp(this.at(outlook.where, lead) - Math.max(...outlook.where));
    const pointed = favour * (this.context.opens ? tuning.mainPoint : tuning.pointer);
    if (sources.length === 1) return pointed - tuning.quoteCost * Number(isQuote(wording));
    const partners = this.partnersOf(lead).map((score, at) => (this.sentences[at] === lead ? -Infinity : score));
    const wished = chanceOf(this.at(outlook.generate, lead)) * this.share(partners, sources);
    const fusions = Math.min(sources.length, tuning.sources) - 1;
    return pointed + tuning.partner * wished + tuning.fusing * fusions - ABRUPT_COST * Number(abrupt ?? false);
  }

  /** What the line loses if it may need context that it lacks. */
  private risk({ sources, incomplete = false }: Wording): number {
    const opening = sources.filter((one, at) => sources[at - 1]?.number !== one.number - 1);
    const chance = sum(opening, (one) => chanceOf(this.at(this.outlook.leaning ?? [], one)));
    return chance * this.tuning.leaningCost + INCOMPLETE_COST * Number(incomplete);
  }

  /** How much of the softmax of these scores falls on these sentences. */
  private share(scores: Float32Array, sentences: readonly Sentence[]): number {
    return sum(sentences, (one) => Math.exp(this.at(scores, one))) / sum(scores, Math.exp) || 0;
  }

  partnersOf(lead: Sentence): Float32Array {
    const [row, count] = [Math.max(0, this.sentences.indexOf(lead)), this.sentences.length];
    return this.outlook.partners.subarray(row * count, (row + 1) * count);
  }

  /** A wording may have sentences from outside the window. */
  private at(scores: ArrayLike<number>, sentence: Sentence): number {
    return scores[this.sentences.indexOf(sentence)] ?? -Infinity;
  }
}

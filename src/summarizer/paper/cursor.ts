import { CLOSE, FIRST_WORD, GENERATE, identifierOf, STOP } from "../../model/identifiers.js";
import type { GeminiManifest } from "../../model/manifest.js";
import { type Tag, UNTAGGED } from "../decoder.js";
import { repeatingTokens } from "../repetition.js";
import type { Cursor } from "../search.js";
import type { Style } from "../summary.js";
import { END } from "../excerpt.js";

/** BART's first tokens are `<s>`, `<pad>`, `</s>` and `<unk>`. */
const SPECIAL_WORDS = 4;

/** A summary sentence. Without an opener, `<S>` or `<Sk>`, it is all that plain BART wrote. */
export interface Draft {
  opener?: number;
  words: number[];
}

export interface Rules {
  decoding: GeminiManifest["decoding"];
  /** How many sentences the window has. */
  sentences: number;
  /** For each line, its opener, or the style that the pointer must keep to. Left out, the pointer decides when to end. */
  plan?: (number | Style | undefined)[];
  /** For every line that the plan leaves open. */
  style?: Style;
  /** The summary's other lines. */
  others: Draft[];
  spell: (tokens: number[]) => string;
}

export const tagOf = (opener = GENERATE): Tag =>
  opener === GENERATE ? UNTAGGED : { ...UNTAGGED, tagged: [opener - identifierOf(0)] };

/** The search stands between two lines, where the pointer chooses the next style or the end. */
export class Between implements Cursor<Draft[]> {
  readonly result?: Draft[];
  readonly tokens?: number[];
  private readonly choices: number[];

  constructor(
    private readonly rules: Rules,
    private readonly lines: Draft[] = [],
    readonly tag = UNTAGGED,
    stopped = false,
  ) {
    this.choices = stopped ? [] : this.allowed();
    if (!this.choices.length) this.result = lines;
    else if (this.choices.length === 1) this.tokens = this.choices;
  }

  adjust(logits: Float32Array): void {
    const kept = this.choices.map((choice) => logits[choice]!);
    logits.fill(-Infinity);
    this.choices.forEach((choice, at) => (logits[choice] = kept[at]!));
    logits[GENERATE]! -= this.rules.decoding.generatePenalty;
  }

  after(token: number): Cursor<Draft[]> {
    if (token === STOP) return new Between(this.rules, this.lines, UNTAGGED, true);
    return new Within(this.rules, this.lines, { opener: token, words: [] });
  }

  private allowed(): number[] {
    const { plan, sentences, others, decoding } = this.rules;
    const length = lengthOf(this.lines);
    if (plan ? this.lines.length === plan.length : length >= decoding.longest) return [];
    const step = plan?.[this.lines.length] ?? this.rules.style;
    if (typeof step === "number") return [step];
    const taken = new Set([...others, ...this.lines].map(({ opener }) => opener));
    const rewrites = Array.from({ length: step === "generate" ? 0 : sentences }, (_, at) => identifierOf(at));
    const fresh = rewrites.filter((opener) => !taken.has(opener) && !plan?.includes(opener));
    return [
      ...(step === "rewrite" ? [] : [GENERATE]),
      ...(plan && step === "rewrite" && !fresh.length ? rewrites : fresh),
      ...(plan || length < decoding.shortest ? [] : [STOP]),
    ];
  }
}

/** The search stands in a line, where any word may come, or its end. */
export class Within implements Cursor<Draft[]> {
  readonly tokens?: number[];
  readonly tag: Tag;
  private readonly end: number;

  constructor(
    private readonly rules: Rules,
    private readonly lines: Draft[] = [],
    private readonly line: Draft = { words: [] },
  ) {
    this.tag = tagOf(line.opener);
    this.end = line.opener === undefined ? FIRST_WORD + END : CLOSE;
    // A plan may ask for any number of lines, so there the limit holds for each.
    const spent = line.words.length + (rules.plan ? 0 : lengthOf(lines));
    if (spent >= rules.decoding.longest) this.tokens = [this.end];
  }

  adjust(logits: Float32Array): void {
    const ending = logits[this.end]!;
    logits.fill(-Infinity, 0, FIRST_WORD + SPECIAL_WORDS);
    if (this.mayEnd()) logits[this.end] = ending;
    const { others, decoding, spell } = this.rules;
    const said = [...others, ...this.lines, this.line].flatMap(({ words }) => words);
    for (const token of repeatingTokens(said, decoding.noRepeat, spell)) logits[token] = -Infinity;
  }

  after(token: number): Cursor<Draft[]> {
    const { rules, lines, line } = this;
    if (token === this.end) return new Between(rules, [...lines, line], this.tag, token !== CLOSE);
    return new Within(rules, lines, { ...line, words: [...line.words, token] });
  }

  private mayEnd(): boolean {
    const { words } = this.line;
    if (words.length < (this.end === CLOSE ? 1 : this.rules.decoding.shortest)) return false;
    return this.rules.spell(words).trim() !== "";
  }
}

const lengthOf = (lines: readonly Draft[]) => lines.reduce((sum, { words }) => sum + words.length + 2, 0);

import { BEGIN, END, PAD, UNKNOWN } from "../../model/tp-eabs/tokens.js";
import { UNTAGGED } from "../decoder.js";
import { repeatingTokens } from "../repetition.js";
import type { Cursor } from "../search.js";

/** No run of so many tokens comes twice. */
const NO_REPEAT = 3;

/** In tokens. With a set number of lines, `longest` bounds each line and `shortest` does not count. */
export interface Bounds {
  shortest: number;
  longest: number;
  lines?: number;
  spell: (tokens: number[]) => string;
}

/** The paper's search: any token may come. Its result is each line's tokens. */
export class FreeCursor implements Cursor<number[][]> {
  readonly tag = UNTAGGED;
  readonly tokens?: number[];

  constructor(
    private readonly bounds: Bounds,
    private readonly lines: number[][] = [[]],
    readonly result?: number[][],
  ) {
    const counted = bounds.lines ? lines.at(-1)! : lines.flat();
    if (counted.length >= bounds.longest) this.tokens = [END];
  }

  adjust(logits: Float32Array): void {
    const written = this.lines.flat();
    const repeating = repeatingTokens(written, NO_REPEAT, this.bounds.spell);
    const early = !this.bounds.lines && written.length < this.bounds.shortest ? [END] : [];
    const empty = this.lines.at(-1)!.length ? [] : [BEGIN, END];
    for (const token of [PAD, UNKNOWN, ...repeating, ...early, ...empty]) logits[token] = -Infinity;
  }

  after(token: number): FreeCursor {
    const { bounds, lines } = this;
    if (token !== BEGIN && token !== END) return new FreeCursor(bounds, lines.with(-1, [...lines.at(-1)!, token]));
    const ends = bounds.lines ? lines.length === bounds.lines : token === END;
    return ends ? new FreeCursor(bounds, lines, lines) : new FreeCursor(bounds, [...lines, []]);
  }
}

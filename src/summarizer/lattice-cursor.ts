import type { Tag } from "./decoder.js";
import type { Cursor } from "./search.js";
import { choices, type Edge, lastResorts, type Place } from "./wording/lattice.js";

/** One way to read the tokens so far: the text that they spell, and the tokens that its last word still needs. */
interface Thread {
  text: string;
  pending: readonly number[];
  place: Place;
}

export interface Manner {
  encode: (piece: string) => readonly number[];
  tag: Tag;
  /** Added to the logit of each choice that leaves the source's own course: an early end, a skip. */
  brevity: number;
  /** Past this many tokens, each further one adds to that bonus. */
  patience: number;
  /** Taken from the logit of a last resort. Left out, there is none. */
  reluctance?: number;
}

const IMPATIENCE = 0.15;
/** How far ahead one decoder call looks in a lattice. */
export const DRAFT_TOKENS = 16;

/** A position in a lattice of words, seen token by token. */
export class LatticeCursor implements Cursor<string> {
  readonly result?: string;
  /** The first keeps closest to the source. */
  readonly tokens: number[];
  readonly tag: Tag;
  private readonly threads: Thread[];
  /** How many of the tokens are no last resort. */
  private readonly willing: number;

  static at(place: Place, manner: Manner): LatticeCursor {
    return new LatticeCursor([{ text: "", pending: [], place }], manner, 0);
  }

  private constructor(
    threads: Thread[],
    private readonly manner: Manner,
    private readonly length: number,
  ) {
    this.tag = manner.tag;
    this.result = threads.find(({ pending, place }) => !pending.length && !choices(place).length)?.text.trim();
    const along = ({ text }: Thread, edges: Edge[]): Thread[] =>
      edges.map(({ piece, to }) => ({ text: text + piece, pending: manner.encode(piece), place: to }));
    const firstTokens = (some: Thread[]) => [...new Set(some.map(({ pending }) => pending[0]!))];
    const wanted = threads.flatMap((thread) => (thread.pending.length ? thread : along(thread, choices(thread.place))));
    const resorting = manner.reluctance === undefined ? [] : threads.filter(({ pending }) => !pending.length);
    this.threads = [...wanted, ...resorting.flatMap((thread) => along(thread, lastResorts(thread.place)))];
    this.willing = firstTokens(wanted).length;
    this.tokens = this.result === undefined ? firstTokens(this.threads) : [];
  }

  adjust(logits: Float32Array): void {
    const { brevity, patience, reluctance = 0 } = this.manner;
    const bonus = brevity + IMPATIENCE * Math.max(0, this.length - patience);
    for (let at = 1; at < logits.length; at++) logits[at]! += at < this.willing ? bonus : -reluctance;
  }

  after(token: number): LatticeCursor {
    const threads = this.threads.filter(({ pending }) => pending[0] === token);
    return new LatticeCursor(
      threads.map((thread) => ({ ...thread, pending: thread.pending.slice(1) })),
      this.manner,
      this.length + 1,
    );
  }
}

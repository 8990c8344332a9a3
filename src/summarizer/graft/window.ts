import type { Network } from "../../model/network.js";
import type { Sentence } from "../../text/document.js";
import { BEGIN, END, type Excerpt } from "../excerpt.js";
import { placeOf } from "../reader/features.js";
import { bestFirst, inDocumentOrder, type Scored } from "../reader/reader.js";

const [TITLE_TOKENS, SENTENCE_TOKENS] = [24, 90];
/** A window is not topped up from further down the ranking than one sentence for this many tokens. */
const TOKENS_PER_CANDIDATE = 8;

/** Chooses what the model reads, as training/gemini_training/graft/window.py does. */
export class WindowFiller {
  private readonly opening: number[];
  private readonly room: number;

  constructor(
    private readonly network: Pick<Network, "encode">,
    private readonly size: number,
    title: string,
  ) {
    this.opening = [BEGIN, ...(title ? network.encode(`${title}.`).slice(0, TITLE_TOKENS) : [])];
    this.room = size - this.opening.length - 1;
  }

  /** The title, and then the required sentences and the best others that fit, in document order. */
  fill(candidates: readonly Scored[], required: readonly Scored[] = []): Excerpt {
    const kept = this.best([...required, ...bestFirst(candidates)], 1);
    return {
      sentences: kept.map(({ sentence }) => sentence),
      window: {
        tokens: [...this.opening, ...kept.flatMap(({ tokens }) => tokens), END],
        owners: [...this.opening.map(() => -1), ...kept.flatMap(({ tokens }, owner) => tokens.map(() => owner)), -1],
        features: kept.map(({ features }) => features),
        places: kept.map(({ sentence }) => placeOf(sentence)),
      },
    };
  }

  /** The best sentences of the whole, wherever they are, as up to `count` runs that each fill about one window. */
  divide(candidates: readonly Scored[], count: number): Scored[][] {
    const kept = this.best(bestFirst(candidates), count);
    const total = kept.reduce((sum, { tokens }) => sum + tokens.length, 0);
    const parts = Array.from({ length: Math.ceil(total / this.room) }, (): Scored[] => []);
    let before = 0;
    for (const one of kept) {
      parts[Math.floor((before / total) * parts.length)]?.push(one);
      before += one.tokens.length;
    }
    return parts.filter((part) => part.length);
  }

  private best(ranked: readonly Scored[], windows: number): (Scored & { tokens: number[] })[] {
    const kept = new Map<Sentence, Scored & { tokens: number[] }>();
    let room = this.room * windows;
    for (const one of ranked.slice(0, (this.size * windows) / TOKENS_PER_CANDIDATE)) {
      if (kept.has(one.sentence)) continue;
      const tokens = this.network.encode(` ${one.sentence.text}`).slice(0, SENTENCE_TOKENS);
      if (tokens.length > room) continue;
      kept.set(one.sentence, { ...one, tokens });
      room -= tokens.length;
    }
    return inDocumentOrder([...kept.values()]);
  }
}

import { TOKEN_TABLE } from "./base-weights.js";
import { withPositions } from "./feeds.js";
import { widen } from "./float16.js";
import type { Weights } from "./graph/weights.js";
import { CLOSE, FIRST_WORD, GENERATE, STOP } from "./identifiers.js";
import type { Window } from "./network.js";
import { floats, integers, type Tensor, valuesOf } from "./runtime.js";
import type { WindowWiring, Wiring } from "./wiring.js";

/** Group tags as embeddings, and the pointer of Eq. 7, as training/gemini_training/paper/network.py defines them. */
export class PaperWiring implements Wiring {
  private readonly identifiers: Float32Array;
  private readonly tags: Float32Array;
  private readonly alpha: number;

  constructor(private readonly weights: Weights) {
    const read = (name: string) => widen(weights.trained.values(name, "F16"));
    [this.identifiers, this.tags, this.alpha] = [read("identifiers"), read("tags"), read("alpha")[0]!];
  }

  encoderFeeds({ tokens, owners }: Window) {
    return { embedded: withPositions(this.weights, "encoder", this.tagged(tokens, owners), [...tokens.keys()]) };
  }

  forWindow({ tokens }: Window, states: Tensor): WindowWiring {
    const { width } = this.weights;
    // What the decoder's output is matched with for each identifier. Those of absent sentences stay zero.
    const keys = new Float32Array(FIRST_WORD * width);
    keys.set(this.embedding(CLOSE), CLOSE * width);
    choicesIn(tokens).forEach(({ identifier, position }) => {
      const state = this.row(valuesOf(states), position);
      const mix = (embedded: number, at: number) => this.alpha * state[at]! + (1 - this.alpha) * embedded;
      keys.set(this.embedding(tokens[position]!).map(mix), identifier * width);
    });
    return {
      decoderFeeds: ({ rows, wholeRows = [] }) => {
        const embedded = this.tagged(
          rows.map(({ token }) => token),
          rows.map(({ tagged }) => tagged[0] ?? -1),
        );
        const positions = rows.map(({ position }) => position);
        return {
          embedded: withPositions(this.weights, "decoder", embedded, positions),
          shortlist: floats(keys, FIRST_WORD, width),
          // The graph cannot score no row on every device.
          wholeRows: integers(wholeRows.length ? wholeRows : [0]),
        };
      },
      result: ({ wholeRows = [] }, outputs) => ({
        logits: wholeRows.length ? valuesOf(outputs.logits) : new Float32Array(),
      }),
    };
  }

  /** Each token's embedding plus that of its sentence's tag. Tag 0, of no sentence, is zero. */
  private tagged(tokens: number[], sentences: number[]): Float32Array {
    const all = new Float32Array(tokens.length * this.weights.width);
    tokens.forEach((token, index) => {
      const tag = this.row(this.tags, sentences[index]! + 1);
      const sum = this.embedding(token).map((value, at) => value + tag[at]!);
      all.set(sum, index * sum.length);
    });
    return all;
  }

  private embedding(token: number): Float32Array {
    if (token < FIRST_WORD) return this.row(this.identifiers, token);
    return this.weights.tables.rows(TOKEN_TABLE, [token - FIRST_WORD]);
  }

  private row(table: Float32Array, index: number): Float32Array {
    return table.subarray(index * this.weights.width, (index + 1) * this.weights.width);
  }
}

/** Where the pointer's choices stand in a source. Its own end token stands for the end of the summary. */
function choicesIn(tokens: number[]) {
  return tokens.flatMap((token, position) => {
    if (position === tokens.length - 1) return { identifier: STOP, position };
    return token >= GENERATE && token < STOP ? { identifier: token, position } : [];
  });
}

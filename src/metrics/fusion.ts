import { splitAtSpaces, tokenize } from "../text/tokens.js";
import { copying, type Copying } from "./copying.js";
import { chooseEvidence } from "./evidence.js";
import { Lexicon, type Word } from "./lexicon.js";
import { cutAtFullStops, overlap, type Overlap, type Pieces } from "./overlap.js";

/** The paper's K: scatter is taken over this many best-matching sentences. */
export const DEFAULT_TOP_K = 5;

export interface IndexOptions {
  /** The sentences, and the lines to be measured, are already words with spaces between. */
  tokenized?: boolean;
  /** At least 2. */
  topK?: number;
}

export interface Measure extends Overlap {
  /** (1 − recall) × scatter: near 0 for a copied sentence, near 1 for one that is fused or new. */
  fusionIndex: number;
  /** How much of the line its closest sentence holds. */
  recall: number;
  /** How evenly the line matches its K closest sentences. */
  scatter: number;
  /** Best first, at most three; empty only when the document is. */
  evidence: { index: number; recall: number }[];
}

/** A document's sentences, prepared once for measuring any number of summary lines against them. */
export class SentenceIndex {
  private readonly lexicon = Lexicon.shared();
  private readonly words: Word[][];
  private readonly pieces: Pieces[];

  constructor(
    sentences: readonly string[],
    private readonly options: IndexOptions = {},
  ) {
    this.words = sentences.map((sentence) => this.read(sentence));
    this.pieces = this.words.map((words) => cutAtFullStops(words, this.lexicon));
  }

  measure(line: string): Measure {
    const words = this.read(line);
    const { recalls, precisions } = overlap(cutAtFullStops(words, this.lexicon), this.pieces);
    const top = largest(recalls, this.options.topK ?? DEFAULT_TOP_K);
    const recall = top[0] ?? 0;
    const scatter = evenness(top.map((value) => value * words.length + 1));
    const evidence = chooseEvidence(words, this.words, recalls).map((index) => ({ index, recall: recalls[index]! }));
    return { fusionIndex: (1 - recall) * scatter, recall, scatter, recalls, precisions, evidence };
  }

  /** The measures that the paper compares the fusion index with. */
  copying(line: string): Copying {
    return copying(this.read(line), this.words);
  }

  private read(sentence: string): Word[] {
    return (this.options.tokenized ? splitAtSpaces : tokenize)(sentence).map((token) => this.lexicon.word(token));
  }
}

/** The `count` largest values, largest first, padded with zeros. */
function largest(values: Float64Array, count: number): number[] {
  const top = new Array<number>(count).fill(0);
  for (const value of values) {
    let rank = count;
    for (; rank > 0 && value > top[rank - 1]!; rank--) if (rank < count) top[rank] = top[rank - 1]!;
    if (rank < count) top[rank] = value;
  }
  return top;
}

/** The entropy of the weights, from 0 to 1. */
function evenness(weights: number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  const entropy = weights.reduce((sum, weight) => sum - (weight / total) * Math.log(weight / total), 0);
  return Math.min(1, entropy / Math.log(weights.length));
}

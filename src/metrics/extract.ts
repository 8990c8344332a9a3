import { greatest } from "d3-array";
import { chooseTokenizer, ngrams, rougeWords, subsequence } from "./rouge.js";

/** Indexes of sentences, added greedily while ROUGE-1 plus ROUGE-2 against the references rises (Nallapati et al. 2017). */
export function bestExtract(texts: readonly string[], references: readonly string[]): number[] {
  return [...growExtract(texts, references)].sort((a, b) => a - b);
}

/** The indexes of `bestExtract` in the order of their selection. Each step is linear in the document's length. */
export function* growExtract(texts: readonly string[], references: readonly string[]): Generator<number> {
  const tokenize = chooseTokenizer(references.join("\n"));
  const sentences = texts.map(tokenize);
  const scorers = references.map(tokenize).flatMap((words) => [1, 2].map((n) => new NgramScorer(words, sentences, n)));
  const candidates = [...sentences.keys()].filter((index) => sentences[index]!.length);
  const selected: number[] = [];
  for (let bestScore = 0; ;) {
    let best: Insertion | undefined;
    let position = 0;
    for (const index of candidates) {
      if (selected[position] === index) {
        position++;
        continue;
      }
      const insertion = { index, position, previous: selected[position - 1], next: selected[position] };
      const score = scorers.reduce((total, scorer) => total + scorer.scoreWith(insertion), 0);
      if (score > bestScore) [best, bestScore] = [insertion, score];
    }
    if (!best) return;
    for (const scorer of scorers) scorer.insert(best);
    selected.splice(best.position, 0, best.index);
    yield best.index;
  }
}

/** A sentence's index, its position in the extract, and the indexes of its neighbours there. */
interface Insertion {
  index: number;
  position: number;
  previous: number | undefined;
  next: number | undefined;
}

/** The ROUGE-1 or ROUGE-2 F1 of a growing extract against one reference, updated incrementally. */
class NgramScorer {
  private readonly ids = new Map<string, number>();
  /** For each n-gram of the reference, its count there minus its count in the extract. */
  private readonly remaining: number[] = [];
  private readonly referenceSize: number;
  private readonly sentenceIds: number[][];
  private hitCount = 0;
  private wordCount = 0;

  constructor(
    reference: string[],
    private readonly sentences: string[][],
    private readonly n: number,
  ) {
    const referenceNgrams = ngrams(reference, n);
    this.referenceSize = referenceNgrams.length;
    for (const ngram of referenceNgrams) {
      if (!this.ids.has(ngram)) this.ids.set(ngram, this.remaining.push(0) - 1);
      this.remaining[this.ids.get(ngram)!]!++;
    }
    this.sentenceIds = sentences.map((words) => ngrams(words, n).flatMap((ngram) => this.ids.get(ngram) ?? []));
  }

  scoreWith(insertion: Insertion): number {
    const boundaries = this.findBoundaries(insertion);
    this.update(insertion.index, boundaries, 1);
    const score = this.hitCount && (2 * this.hitCount) / (this.wordCount - this.n + 1 + this.referenceSize);
    this.update(insertion.index, boundaries, -1);
    return score;
  }

  insert(insertion: Insertion): void {
    this.update(insertion.index, this.findBoundaries(insertion), 1);
  }

  /** The bigrams across sentence boundaries: the two that an insertion adds, and the one that it removes. */
  private findBoundaries({ index, previous, next }: Insertion): (number | undefined)[] {
    const findId = (left?: number, right?: number) =>
      left === undefined || right === undefined
        ? undefined
        : this.ids.get(`${this.sentences[left]!.at(-1)!} ${this.sentences[right]![0]!}`);
    return this.n === 1 ? [] : [findId(previous, index), findId(index, next), findId(previous, next)];
  }

  private update(index: number, [before, after, removed]: (number | undefined)[], sign: number): void {
    this.wordCount += sign * this.sentences[index]!.length;
    for (const id of this.sentenceIds[index]!) this.addCount(id, sign);
    this.addCount(before, sign);
    this.addCount(after, sign);
    this.addCount(removed, -sign);
  }

  private addCount(id: number | undefined, change: number): void {
    if (id === undefined) return;
    const count = this.remaining[id]!;
    this.remaining[id] = count - change;
    this.hitCount += Math.max(count, 0) - Math.max(count - change, 0);
  }
}

/** Indexes of sentences, added greedily while ROUGE-L recall of the reference's lines rises (Hsu et al. 2018). */
export function informativeSentences(texts: readonly string[], lines: readonly string[]): number[] {
  const wanted = lines.map(rougeWords);
  let gains = texts
    .map(rougeWords)
    .map((words) => wanted.flatMap((line, at) => subsequence(line, words).map((word) => word * lines.length + at)));
  for (const chosen: number[] = []; ;) {
    const best = greatest(gains, ({ length }) => length);
    if (!best?.length) return chosen;
    chosen.push(gains.indexOf(best));
    gains = gains.map((words) => words.filter((word) => !best.includes(word)));
  }
}

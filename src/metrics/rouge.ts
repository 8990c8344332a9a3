import { commonSubsequence } from "./lcs.js";
import { stem } from "./stem.js";

export interface Score {
  precision: number;
  recall: number;
  f: number;
}

export const ROUGE_TYPES = ["rouge1", "rouge2", "rougeL", "rougeLsum"] as const;
export type RougeType = (typeof ROUGE_TYPES)[number];
export type RougeScores = Record<RougeType, Score>;

/** ROUGE from 0 to 1, as PyPI's `rouge-score` gives it for English, with stemming. For ROUGE-Lsum, each line is a sentence. */
export function rouge(prediction: string, reference: string): RougeScores {
  const tokenize = chooseTokenizer(reference);
  const predictedLines = prediction.split("\n").map(tokenize);
  const referenceLines = reference.split("\n").map(tokenize);
  const predicted = predictedLines.flat();
  const wanted = referenceLines.flat();
  return {
    rouge1: rougeN(predicted, wanted, 1),
    rouge2: rougeN(predicted, wanted, 2),
    rougeL: score(subsequence(wanted, predicted).length, predicted.length, wanted.length),
    rougeLsum: score(
      overlap(unionSubsequence(referenceLines, predictedLines), predicted),
      predicted.length,
      wanted.length,
    ),
  };
}

/** Scripts without spaces between words, in which each character is a token. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const createWordPattern = (excluded: string) =>
  String.raw`(?=[\p{L}\p{N}])${UNSPACED}\p{M}*|(?:(?!${UNSPACED}${excluded})[\p{L}\p{Nd}]\p{M}*)+`;
const WORD = new RegExp(createWordPattern(""), "gu");
const ENGLISH_WORD = new RegExp(`[a-z0-9]+|${createWordPattern(String.raw`|[\p{sc=Latin}\p{sc=Common}]`)}`, "gu");
const MAX_ENGLISH_ACCENTED_SHARE = 0.2;

/** The words that ROUGE compares, in lower case and stemmed. As in `rouge-score`, an accented Latin letter ends a word. */
export function rougeWords(text: string): string[] {
  return matchWords(text, /[^\0-\x7f]/.test(text) ? ENGLISH_WORD : /[a-z0-9]+/g);
}

/** English with a few accented names keeps the published scores. In other languages, accented letters are part of words. */
export function chooseTokenizer(reference: string): (text: string) => string[] {
  const words = reference.normalize().match(WORD) ?? [];
  const accentedCount = words.filter((word) => /(?![a-zA-Z])\p{sc=Latin}/u.test(word)).length;
  return accentedCount > MAX_ENGLISH_ACCENTED_SHARE * words.length ? (text) => matchWords(text, WORD) : rougeWords;
}

function matchWords(text: string, pattern: RegExp): string[] {
  return (text.toLowerCase().normalize().match(pattern) ?? []).map((word) => (word.length > 3 ? stem(word) : word));
}

export function rougeN(predicted: readonly string[], wanted: readonly string[], n: number): Score {
  const predictedGrams = ngrams(predicted, n);
  const wantedGrams = ngrams(wanted, n);
  return score(overlap(predictedGrams, wantedGrams), predictedGrams.length, wantedGrams.length);
}

export function ngrams(words: readonly string[], n: number): string[] {
  return words.slice(n - 1).map((_, start) => words.slice(start, start + n).join(" "));
}

/** The reference's words that lie on a longest common subsequence with any predicted line. */
function unionSubsequence(referenceLines: string[][], predictedLines: string[][]): string[] {
  return referenceLines.flatMap((line) => {
    const matched = new Set(predictedLines.flatMap(createSubsequenceFinder(line)));
    return line.filter((_, at) => matched.has(at));
  });
}

/** The positions in `wanted` of a longest common subsequence. */
export function subsequence(wanted: readonly string[], predicted: readonly string[]): number[] {
  return createSubsequenceFinder(wanted)(predicted);
}

function createSubsequenceFinder(reference: readonly string[]): (predicted: readonly string[]) => number[] {
  const ids = new Map([...new Set(reference)].map((word, id) => [word, id]));
  const referenceIds = reference.map((word) => ids.get(word)!);
  return (predicted) => {
    const positions: number[] = [];
    // The words that the reference lacks share one id.
    const predictedIds = predicted.map((word) => ids.get(word) ?? ids.size);
    commonSubsequence(predictedIds, referenceIds, ids.size + 1, (_, index) => positions.push(index));
    return positions;
  };
}

/** The size of the intersection of two multisets. */
function overlap(a: readonly string[], b: readonly string[]): number {
  const left = new Map<string, number>();
  for (const item of a) left.set(item, (left.get(item) ?? 0) + 1);
  let hits = 0;
  for (const item of b) {
    const count = left.get(item);
    if (!count) continue;
    left.set(item, count - 1);
    hits++;
  }
  return hits;
}

function score(hits: number, predicted: number, wanted: number): Score {
  if (!hits) return { precision: 0, recall: 0, f: 0 };
  return { precision: hits / predicted, recall: hits / wanted, f: (2 * hits) / (predicted + wanted) };
}

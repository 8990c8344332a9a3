import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bisector } from "d3-array";
import * as z from "zod/mini";
import { damagedFile } from "../../model/manifest.js";
import type { Document, Sentence } from "../../text/document.js";
import type { Profile } from "../summary.js";
import { readerFeatures, WORD_BUCKETS } from "./features.js";

const numbers = z.array(z.number());
const weightsSchema = z.object({
  hidden: z.array(numbers),
  hiddenBias: numbers,
  output: numbers,
  outputBias: z.number(),
  words: numbers.check(z.length(WORD_BUCKETS)),
});
const readersSchema = z.object({ docs: weightsSchema, news: weightsSchema });

export type Readers = Record<Profile, z.infer<typeof weightsSchema>>;

export interface Scored {
  sentence: Sentence;
  features: number[];
  /** A logit of how much a summary would draw on the sentence. */
  score: number;
}

export function loadReaders(modelFolder: string): Readers {
  const path = join(modelFolder, "reader.json");
  try {
    return readersSchema.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    throw damagedFile(path);
  }
}

const dot = (weights: readonly number[], values: readonly number[]): number =>
  weights.reduce((sum, weight, at) => sum + weight * values[at]!, 0);

/** Every sentence of a document with its score, in document order. */
export function scoreSentences(document: Document, reader: Readers[Profile]): Scored[] {
  return readerFeatures(document).map(({ dense, words }, index) => {
    const hidden = reader.hidden.map((weights, unit) => Math.max(0, dot(weights, dense) + reader.hiddenBias[unit]!));
    const fromWords = words.reduce((sum, word) => sum + reader.words[word]!, 0) / Math.sqrt(words.length);
    const score = dot(reader.output, hidden) + reader.outputBias + fromWords;
    return { sentence: document.sentences[index]!, features: dense, score };
  });
}

export const bestFirst = <T extends { score: number }>(scored: readonly T[]): T[] =>
  scored.toSorted((a, b) => b.score - a.score);
export const inDocumentOrder = <T extends Scored>(scored: readonly T[]): T[] =>
  scored.toSorted((a, b) => a.sentence.number - b.sentence.number);

/** The scores of a run of the document's sentences. */
export function scoresOf(scored: readonly Scored[], run: readonly Sentence[]): Scored[] {
  const start = bisector(({ sentence }: Scored) => sentence.number).left(scored, run[0]!.number);
  return scored.slice(start, start + run.length);
}

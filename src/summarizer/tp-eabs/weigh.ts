import type { Network, Window } from "../../model/network.js";
import type { Document } from "../../text/document.js";
import { readerFeatures } from "../reader/features.js";
import type { Scored } from "../reader/reader.js";

/** The network sees no more of a sentence, or of a line that it wrote. */
export const SENTENCE_TOKENS = 90;

/** A sentence as the network reads it. Its score is the extractor's weight; without an extractor, the first scores highest. */
export interface Weighed extends Scored {
  tokens: number[];
}

/** Consecutive runs of items that each fit a window, as training/gemini_training/tp_eabs/examples.py cuts them. */
export function cut<Item>(items: readonly Item[], size: number, tokensOf: (item: Item) => number): Item[][] {
  const runs: Item[][] = [];
  let room = -1;
  for (const item of items) {
    if (tokensOf(item) > room) {
      runs.push([]);
      room = size;
    }
    runs.at(-1)!.push(item);
    room -= tokensOf(item);
  }
  return runs;
}

export const inWindows = (sentences: readonly Weighed[], size: number) =>
  cut(sentences, size, ({ tokens }) => tokens.length);

export const windowOf = (sentences: readonly Weighed[]): Window => ({
  tokens: sentences.flatMap(({ tokens }) => tokens),
  owners: sentences.flatMap(({ tokens }, owner) => tokens.map(() => owner)),
  features: sentences.map(({ features }) => features),
  places: [],
});

/** Every sentence of a document, weighed one window at a time. */
export async function weigh(
  network: Network,
  document: Document,
  size: number,
  signal?: AbortSignal,
): Promise<Weighed[]> {
  const sentences = readerFeatures(document).map(({ dense }, index): Weighed => {
    const sentence = document.sentences[index]!;
    const tokens = network.encode(` ${sentence.text}`).slice(0, SENTENCE_TOKENS);
    return { sentence, features: dense, tokens, score: 1 / (1 + index) };
  });
  for (const run of inWindows(sentences, size)) {
    signal?.throwIfAborted();
    const { weights } = await network.read(windowOf(run));
    weights?.forEach((weight, at) => (run[at]!.score = weight));
  }
  return sentences;
}

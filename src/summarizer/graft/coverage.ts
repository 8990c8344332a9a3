import { rougeWords } from "../../metrics/rouge.js";
import type { Excerpt } from "../excerpt.js";

/** How often the ideal summary has each word: a Poisson mean. */
export type Expected = ReadonlyMap<string, number>;

/** Adds up what the network expects of each place where a word stands. */
export function expectedWords(
  { sentences, window: { owners } }: Excerpt,
  uses: ArrayLike<number>,
  encode: (text: string) => readonly number[],
): Expected {
  const expected = new Map<string, number>();
  for (const [owner, { text }] of sentences.entries()) {
    let token = owners.indexOf(owner);
    for (const written of text.split(" ")) {
      if (owners[token] !== owner) break;
      for (const word of rougeWords(written)) expected.set(word, (expected.get(word) ?? 0) + uses[token]!);
      token += encode(` ${written}`).length;
    }
  }
  return expected;
}

/** How many words of the ideal summary a text can be expected to match, after some words have been said. */
export function expectedMatches(expected: Expected, words: readonly string[], said: ReadonlyMap<string, number>) {
  const own = new Map<string, number>();
  let matches = 0;
  for (const word of words) {
    const times = own.get(word) ?? said.get(word) ?? 0;
    own.set(word, times + 1);
    matches += chanceOfMore(times, expected.get(word) ?? 0);
  }
  return matches;
}

export function counted(words: readonly string[], before?: ReadonlyMap<string, number>): Map<string, number> {
  const counts = new Map(before);
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}

/** That a Poisson count with this mean is above `times`. */
function chanceOfMore(times: number, mean: number): number {
  let [term, atMost] = [Math.exp(-mean), 0];
  for (let count = 0; count <= times; term *= mean / ++count) atMost += term;
  return 1 - atMost;
}

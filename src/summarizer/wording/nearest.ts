import { rougeWords } from "../../metrics/rouge.js";
import { choices, type Place } from "./lattice.js";

/** A word pays for its place when it matches this well, which is about where it starts to raise an F-score. */
const WORD_COST = 0.42;
const PAIR_WEIGHT = 0.4;

export interface Nearest {
  pieces: string[];
  score: number;
}

/** The allowed line that shares the most with a reference line. This is what the decoder is trained to write. */
export function nearestLine(start: Place, reference: string): Nearest {
  const words = rougeWords(reference);
  const singles = new Set(words);
  const pairs = new Set(words.map((word, at) => `${words[at - 1] ?? ""} ${word}`));
  const known = new Map<Place, Map<string, Nearest>>();

  function best(place: Place, before: string): Nearest {
    const here = known.get(place) ?? new Map<string, Nearest>();
    known.set(place, here);
    let found = here.get(before);
    if (found) return found;
    for (const { piece, to } of choices(place)) {
      let [gain, last] = [0, before];
      for (const word of rougeWords(piece)) {
        gain +=
          (1 - PAIR_WEIGHT) * Number(singles.has(word)) +
          PAIR_WEIGHT * Number(pairs.has(`${last} ${word}`)) -
          WORD_COST;
        last = word;
      }
      const rest = best(to, last);
      if (!found || gain + rest.score > found.score)
        found = { pieces: [piece, ...rest.pieces], score: gain + rest.score };
    }
    here.set(before, (found ??= { pieces: [], score: 0 }));
    return found;
  }
  return best(start, "");
}

/** Each way to choose one or more of a few sentences. */
export const subsets = <T>(all: readonly T[]): T[][] =>
  all.reduce<T[][]>((parts, one) => [...parts, [one], ...parts.map((part) => [...part, one])], []);

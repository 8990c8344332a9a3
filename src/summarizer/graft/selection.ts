import { greatest } from "d3-array";
import { bestFirst } from "../reader/reader.js";
import { counted, type Expected, expectedMatches } from "./coverage.js";

const WIDTH = 6;

/** A line that could be written. Its merit is counted in matching words, and is apart from those that it has. */
export interface Option {
  words: string[];
  merit: number;
}

export interface Room {
  /** The words of the summary's other lines. */
  said: readonly string[];
  fewest: number;
  most: number;
  /** How many words the lines should have together, and what the square of the difference costs. */
  words: number;
  strictness: number;
}

/** The lines that are worth most together, by a beam search. Fewer than asked come back only if the rest clash. */
export function bestTogether<T extends Option>(
  options: readonly T[],
  expected: Expected,
  room: Room,
  clash: (one: T, other: T) => boolean,
): T[] {
  const empty = { chosen: [] as number[], open: [...options.keys()], said: counted(room.said), words: 0, worth: 0 };
  const misfit = (words: number, share: number) => room.strictness * (words - share * room.words) ** 2;
  const levels = [[empty]];
  for (let count = 1; count <= room.most; count++) {
    const share = Math.min(1, (2 * count) / (room.fewest + room.most));
    const longer = levels.at(-1)!.flatMap((from) =>
      from.open.map((at) => {
        const option = options[at]!;
        const worth = from.worth + option.merit + expectedMatches(expected, option.words, from.said);
        const words = from.words + option.words.length;
        return { from, at, words, worth, score: worth - misfit(words, share) };
      }),
    );
    if (!longer.length) break;
    const beam = new Map<string, typeof empty>();
    for (const { from, at, words, worth } of bestFirst(longer)) {
      const [chosen, option] = [[...from.chosen, at].sort((a, b) => a - b), options[at]!];
      if (beam.size === WIDTH) break;
      if (beam.has(chosen.join())) continue;
      const open = from.open.filter((other) => other !== at && !clash(option, options[other]!));
      beam.set(chosen.join(), { chosen, open, said: counted(option.words, from.said), words, worth });
    }
    levels.push([...beam.values()]);
  }
  const complete = levels.slice(Math.min(room.fewest, levels.length - 1)).flat();
  return greatest(complete, ({ worth, words }) => worth - misfit(words, 1))!.chosen.map((at) => options[at]!);
}

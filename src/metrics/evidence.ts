import type { Word } from "./lexicon.js";
import { Slots } from "./slots.js";

/** A word of the line, or a pair of neighbouring words, with the sentences that hold it. */
interface Clue {
  holders: number[];
  weight: number;
  isContent: boolean;
}

const MOST_SENTENCES = 3;
// Tuned on half of the fusions that people marked in Lebanoff et al. (2020).
const FUNCTION_WORD_WEIGHT = 0.3;
const PAIR_WEIGHT = 0.25;
const LEAST_GAIN = 0.08;
/** A long sentence holds words of the line by chance. */
const COST_PER_WORD = 0.0035;
const COSTED_WORDS = 60;

const slots = new Slots();

/**
 * The sentences that support a line, by falling recall. The first is the closest one. Each of the others is chosen for
 * supplying the most of what the line still lacks, which finds the smaller part of a fusion where recall finds repeats.
 */
export function chooseEvidence(line: readonly Word[], sentences: readonly Word[][], recalls: Float64Array): number[] {
  if (!sentences.length) return [];
  const clues = findClues(line, sentences);
  const total = clues.reduce((sum, { weight }) => sum + weight, 0);
  const closest = recalls.reduce((best, recall, index) => (recall > recalls[best]! ? index : best), 0);
  // Recall is blind to a match in another case or inflection.
  const chosen = [recalls[closest] ? closest : (bestAddition(clues, sentences, 0) ?? 0)];
  while (chosen.length < MOST_SENTENCES) {
    const open = clues.filter(({ holders }) => !chosen.some((index) => holders.includes(index)));
    const next = bestAddition(open, sentences, total);
    if (next === undefined) break;
    chosen.push(next);
  }
  return chosen.sort((a, b) => recalls[b]! - recalls[a]!);
}

function bestAddition(open: Clue[], sentences: readonly Word[][], total: number): number | undefined {
  const gains = new Array<number>(sentences.length).fill(0);
  for (const { holders, weight } of open) for (const index of holders) gains[index]! += weight;
  let best: number | undefined;
  let bestScore = -Infinity;
  for (const { holders, isContent } of open) {
    if (!isContent) continue;
    for (const index of holders) {
      const score = gains[index]! - total * COST_PER_WORD * Math.min(sentences[index]!.length, COSTED_WORDS);
      if (score <= bestScore || gains[index]! < total * LEAST_GAIN) continue;
      best = index;
      bestScore = score;
    }
  }
  return best;
}

function findClues(line: readonly Word[], sentences: readonly Word[][]): Clue[] {
  const words = line.filter(({ kind }) => kind !== "punctuation");
  const terms = slots.assign(words.map(({ term }) => term));
  const wordClues: Clue[] = [];
  const pairClues = new Map<number, Clue>();
  terms.forEach((term, at) => {
    const isContent = words[at]!.kind === "content";
    wordClues[term] = { holders: [], weight: isContent ? 1 : FUNCTION_WORD_WEIGHT, isContent };
    if (at) pairClues.set(terms[at - 1]! * slots.size + term, { holders: [], weight: PAIR_WEIGHT, isContent: false });
  });

  for (let index = 0; index < sentences.length; index++) {
    let previous = -1;
    for (const word of sentences[index]!) {
      if (word.kind === "punctuation") continue;
      const term = slots.of(word.term);
      if (term >= 0) hold(wordClues[term], index);
      if (term >= 0 && previous >= 0) hold(pairClues.get(previous * slots.size + term), index);
      previous = term;
    }
  }

  // Half of a word's weight follows its rarity in the document.
  const count = sentences.length + 1;
  for (const clue of wordClues)
    clue.weight *= (1 + Math.log(count / (clue.holders.length + 0.5)) / Math.log(count)) / 2;
  return [...wordClues, ...pairClues.values()].filter(({ holders }) => holders.length);
}

function hold(clue: Clue | undefined, sentence: number): void {
  if (clue && clue.holders.at(-1) !== sentence) clue.holders.push(sentence);
}

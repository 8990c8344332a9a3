import { countWords, type Length } from "../length.js";
import { bestFirst, type Scored } from "../reader/reader.js";
import { repeats } from "../repetition.js";
import { fewestWords } from "../wording/lattice.js";
import { LONGEST_LINE, shortened, type Wording, type Wordings } from "../wording/wording.js";

// These were chosen on the validation sets.
/** The extractor's labels reward recall alone, so a weight is divided by the sentence's length to this power. */
const LENGTH_POWER = 0.85;
/** A sentence that could only be quoted keeps this much of its merit. */
const QUOTE_DISCOUNT = 0.68;
/** Where the best sentences have fewer words each, the summary gets its one optional line. */
const WORDS_PER_LINE = 22;

/** How many sentences are looked at for each line. */
const TRIES_PER_LINE = 8;

/**
 * What a section's lines are written from, in document order: its weightiest sentences that stand alone and say
 * something new, and then any others until there are `required`.
 */
export function chooseWordings(
  wordings: Wordings,
  scored: readonly Scored[],
  length: Length,
  required: number,
): Wording[] {
  const ranked = bestFirst(
    scored.map(({ sentence, score }) => ({ sentence, score: score / (10 + countWords([sentence])) ** LENGTH_POWER })),
  );
  const candidates = ranked.slice(0, length.most * TRIES_PER_LINE).flatMap(({ sentence, score: merit }) => {
    const wording = wordings.isWorthSaying(sentence) && wordings.standalone([sentence]);
    if (!wording || !wording.sources.every((one) => wordings.mayAccompany(one))) return [];
    const words = fewestWords(wording.start);
    if (words > LONGEST_LINE) return [];
    return { wording: shortened(wording), score: words < countWords(wording.sources) ? merit : QUOTE_DISCOUNT * merit };
  });

  const chosen: Wording[] = [];
  const said: string[] = [];
  const take = (wording: Wording) => {
    chosen.push(wording);
    said.push(...wording.sources.map(({ text }) => text));
  };
  for (const { wording } of bestFirst(candidates)) {
    const isFull = countWords(chosen.flatMap(({ sources }) => sources)) >= WORDS_PER_LINE * length.fewest;
    if (chosen.length >= (isFull ? length.fewest : length.most)) break;
    if (!wording.sources.some(({ text }) => repeats(text, said))) take(wording);
  }
  for (const { sentence } of ranked)
    if (chosen.length < required && !said.includes(sentence.text)) take(wordings.exactly([sentence]));
  return chosen.sort((a, b) => a.sources[0]!.number - b.sources[0]!.number);
}

import { greatest } from "d3-array";
import type { Range, SourceSentence } from "../../text/document.js";
import { overlaps } from "../revision.js";

/** Unrelated sentences of one document rarely exceed 0.3. */
const MIN_SIMILARITY = 0.5;
/** These bound the time that one source takes. */
const MAX_COMPARED_LENGTH = 500;
const MAX_SEARCH_DISTANCE = 100;

/** The sentence that `source` was edited into, given that its range was followed through every edit. */
export function findEditedByRange<T extends SourceSentence>(source: SourceSentence, candidates: T[]): T | undefined {
  const getOverlap = ({ start, end }: Range) => Math.min(end, source.end) - Math.max(start, source.start);
  const sentence = greatest(
    candidates.filter((candidate) => source.start < source.end && overlaps(candidate, source)),
    getOverlap,
  );
  if (!sentence) return undefined;
  // A deleted sentence can leave a few characters of its range in a neighbour that starts or ends with the same words.
  const isCovered = getOverlap(sentence) >= Math.min(sentence.end - sentence.start, source.text.length) / 2;
  return isCovered || createSimilarity(source.text)(sentence) >= MIN_SIMILARITY ? sentence : undefined;
}

/** The sentence that `source` was edited into, given only that it was near `sentences[index]`. */
export function findEditedByText<T extends SourceSentence>(
  source: SourceSentence,
  sentences: T[],
  index: number,
): T | undefined {
  if (source.start === source.end) return undefined;
  const getSimilarity = createSimilarity(source.text);
  const candidates = sentences.slice(Math.max(0, index - MAX_SEARCH_DISTANCE), index + MAX_SEARCH_DISTANCE);
  const sentence = greatest(candidates, getSimilarity);
  return sentence && getSimilarity(sentence) >= MIN_SIMILARITY ? sentence : undefined;
}

/** The Dice coefficient of character trigrams, which needs no word boundaries. */
function createSimilarity(text: string): (sentence: SourceSentence) => number {
  const trigrams = getTrigrams(text);
  return (sentence) => {
    const others = getTrigrams(sentence.text);
    const sharedCount = [...others].filter((trigram) => trigrams.has(trigram)).length;
    return (2 * sharedCount) / (trigrams.size + others.size || 1);
  };
}

function getTrigrams(text: string): Set<string> {
  const normalized = text.slice(0, MAX_COMPARED_LENGTH).toLowerCase();
  return new Set(Array.from({ length: normalized.length - 2 }, (_, index) => normalized.slice(index, index + 3)));
}

// The ROUGE inside the fusion index is that of PyPI's `rouge` 1.0.1: case is kept, n-grams are counted as sets, and
// text is cut at every full stop into pieces, over which ROUGE-L takes the union of the common subsequences.
import { commonSubsequence } from "./lcs.js";
import type { Lexicon, Word } from "./lexicon.js";
import { Slots } from "./slots.js";

/** A sentence cut at its full stops. */
export interface Pieces {
  /** The words of all pieces. */
  ids: number[];
  /** Where in `ids` each piece ends. */
  ends: number[];
  distinctWords: number;
  distinctPairs: number;
}

/** The mean of ROUGE-1, ROUGE-2 and ROUGE-L, for each sentence of the document. */
export interface Overlap {
  recalls: Float64Array;
  precisions: Float64Array;
}

const slots = new Slots();

export function cutAtFullStops(words: readonly Word[], lexicon: Lexicon): Pieces {
  const ids: number[] = [];
  const ends: number[] = [];
  let pieceStartsIn = 0;
  const endPiece = (position: number) => {
    // The package counts a piece of nothing but space as one empty word.
    if (ids.length === (ends.at(-1) ?? 0) && position > pieceStartsIn) ids.push(lexicon.word("").id);
    if (ids.length > (ends.at(-1) ?? 0)) ends.push(ids.length);
    pieceStartsIn = position;
  };
  for (let position = 0; position < words.length; position++) {
    const { id, parts } = words[position]!;
    if (!parts) ids.push(id);
    else {
      for (let at = 0; at < parts.length; at++) {
        if (at > 0) endPiece(position);
        if (parts[at]! >= 0) ids.push(parts[at]!);
      }
    }
  }
  endPiece(words.length - 1);
  const numbered = slots.assign(ids);
  return { ids, ends, distinctWords: slots.size, distinctPairs: countDistinctPairs(numbered, slots.size) };
}

/** Only a pair of two repeated words can itself be repeated, so few pairs need to go into a set. */
function countDistinctPairs(words: readonly number[], alphabet: number): number {
  const counts = new Array<number>(alphabet).fill(0);
  for (const word of words) counts[word]!++;
  let single = 0;
  let others: Set<number> | undefined;
  for (let at = 1; at < words.length; at++) {
    if (counts[words[at - 1]!] === 1 || counts[words[at]!] === 1) single++;
    else (others ??= new Set()).add(words[at - 1]! * alphabet + words[at]!);
  }
  return single + (others?.size ?? 0);
}

export function overlap(line: Pieces, sentences: readonly Pieces[]): Overlap {
  const lineWords = slots.assign(line.ids);
  const alphabet = slots.size;
  const linePieces = line.ends.map((end, at) => lineWords.slice(line.ends[at - 1] ?? 0, end));

  // Each word and pair of the line notes the last sentence that it was counted for, so that it counts once.
  const wordCounted = new Array<number>(alphabet).fill(-1);
  const commonCounted = wordCounted.slice();
  const pairCounted = new Map(lineWords.slice(1).map((word, at) => [lineWords[at]! * alphabet + word, -1]));

  const recalls = new Float64Array(sentences.length);
  const precisions = new Float64Array(sentences.length);
  for (let index = 0; index < sentences.length; index++) {
    const sentence = sentences[index]!;
    const hits = { words: 0, pairs: 0, common: 0 };
    let at = 0;
    let previous = -1;
    for (const end of sentence.ends) {
      // Leaving out the words that the line lacks does not change the subsequence.
      const shared: number[] = [];
      for (; at < end; at++) {
        const word = slots.of(sentence.ids[at]!);
        if (word >= 0) {
          shared.push(word);
          if (wordCounted[word] !== index) hits.words++;
          wordCounted[word] = index;
          if (previous >= 0 && (pairCounted.get(previous * alphabet + word) ?? index) !== index) {
            pairCounted.set(previous * alphabet + word, index);
            hits.pairs++;
          }
        }
        previous = word;
      }
      if (!shared.length) continue;
      const count = (_: number, position: number) => {
        if (commonCounted[shared[position]!] !== index) hits.common++;
        commonCounted[shared[position]!] = index;
      };
      for (const piece of linePieces) commonSubsequence(piece, shared, alphabet, count);
    }
    if (!hits.words) continue;
    recalls[index] = meanShare(hits, line);
    precisions[index] = meanShare(hits, sentence);
  }
  return { recalls, precisions };
}

function meanShare(hits: { words: number; pairs: number; common: number }, of: Pieces): number {
  return (hits.words / of.distinctWords + hits.pairs / (of.distinctPairs || 1) + hits.common / of.distinctWords) / 3;
}

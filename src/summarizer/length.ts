import type { Sentence } from "../text/document.js";

export interface Length {
  /** The pointer may stop once it has written the fewest. */
  fewest: number;
  most: number;
}

/** From so many words on, a summary has at least so many lines. */
const LINES_BY_WORDS = [
  [16000, 9],
  [8500, 8],
  [5500, 7],
  [3500, 6],
  [1900, 5],
  [1300, 4],
  [220, 3],
] as const;
const WORDS_PER_SECTION_LINE = 200;

/** Chinese and Japanese have no spaces, and about two characters to a word. */
export const countWords = (sentences: readonly { text: string }[]): number =>
  sentences.reduce(
    (sum, { text }) => sum + (text.match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]{2}| /gu)?.length ?? 0) + 1,
    0,
  );

export function summaryLength(sentences: readonly Sentence[]): Length {
  const words = countWords(sentences);
  const fewest = LINES_BY_WORDS.find(([from]) => words >= from)?.[1] ?? (sentences.length > 4 ? 2 : 1);
  return { fewest, most: fewest + 1 };
}

export function sectionLength(sentences: readonly Sentence[]): Length {
  const lines = Math.min(Math.ceil(countWords(sentences) / WORDS_PER_SECTION_LINE), summaryLength(sentences).fewest);
  return exactly(lines);
}

export const exactly = (lines: number): Length => ({ fewest: lines, most: lines });

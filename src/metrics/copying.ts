import type { Word } from "./lexicon.js";
import { Slots } from "./slots.js";

/** How much of a line is copied from anywhere in the document. Letter case is ignored. */
export interface Copying {
  /** The share of the line's 1-, 2- and 3-grams that the document lacks (See et al. 2017). A shorter line is one n-gram. */
  novel1: number;
  novel2: number;
  novel3: number;
  /** The share of the line's words that lie in copied fragments (Grusky et al. 2018). */
  coverage: number;
  /** The mean length of the fragment that a word of the line lies in. */
  density: number;
}

const slots = new Slots();

export function copying(line: readonly Word[], sentences: readonly (readonly Word[])[]): Copying {
  const longest = longestMatches(line, sentences);
  const novel = (n: number) => {
    const length = Math.min(n, line.length);
    const starts = longest.slice(0, line.length - length + 1);
    return starts.filter((match) => match < length).length / (starts.length || 1);
  };
  let covered = 0;
  let squares = 0;
  for (let at = 0; at < line.length; at += longest[at] || 1) {
    covered += longest[at]!;
    squares += longest[at]! ** 2;
  }
  const words = line.length || 1;
  return { novel1: novel(1), novel2: novel(2), novel3: novel(3), coverage: covered / words, density: squares / words };
}

/** For each word of the line, the length of the longest run from it that one sentence also has. */
function longestMatches(line: readonly Word[], sentences: readonly (readonly Word[])[]): number[] {
  const places: number[][] = [];
  slots.assign(line.map((word) => word.folded)).forEach((slot, at) => (places[slot] ??= []).push(at));
  const longest = line.map(() => 0);
  for (const words of sentences) {
    for (let start = 0; start < words.length; start++) {
      const slot = slots.of(words[start]!.folded);
      if (slot < 0) continue;
      for (const at of places[slot]!) {
        const insideRun = at > 0 && start > 0 && line[at - 1]!.folded === words[start - 1]!.folded;
        if (insideRun) continue;
        const most = Math.min(line.length - at, words.length - start);
        let length = 1;
        while (length < most && line[at + length]!.folded === words[start + length]!.folded) length++;
        for (let step = 0; step < length; step++) longest[at + step] = Math.max(longest[at + step]!, length - step);
      }
    }
  }
  return longest;
}

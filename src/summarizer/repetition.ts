import { isFunctionWord, stemsOf } from "./stems.js";

const REPEATED_SHARE = 0.6;

export const contentOf = (text: string): Set<string> => new Set(stemsOf(text).filter((stem) => !isFunctionWord(stem)));

export const addsLittle = (content: ReadonlySet<string>, said: ReadonlySet<string>): boolean =>
  [...content].filter((word) => said.has(word)).length > REPEATED_SHARE * content.size;

/** Whether a sentence says little that one of these texts has not said. */
export function repeats(sentence: string, texts: readonly string[]): boolean {
  const content = contentOf(sentence);
  return texts.some((text) => text === sentence || addsLittle(content, contentOf(text)));
}

/** The tokens that would say a run of `size` again. One inside a word is let through, or the word would break. */
export function repeatingTokens(said: readonly number[], size: number, spell: (tokens: number[]) => string): number[] {
  const tail = said.slice(said.length - size + 1);
  const followsTail = (at: number) => tail.every((token, index) => said[at - tail.length + index] === token);
  return size ? said.filter((token, at) => at >= size - 1 && followsTail(at) && spell([token]).startsWith(" ")) : [];
}

import { tokenize } from "../text/tokens.js";

const STEM_LENGTH = 6;

/** The beginning of each word, which stands in for its stem in any language. */
export const stemsOf = (text: string): string[] =>
  tokenize(text)
    .filter((token) => /^[\p{L}\p{N}]/u.test(token))
    .map((token) => token.slice(0, STEM_LENGTH).toLowerCase());

/** Short Latin words are mostly function words, which say nothing of a topic. */
export const isFunctionWord = (stem: string): boolean => /^[a-z]{1,3}$/.test(stem);

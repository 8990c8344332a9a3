import type { Document, Sentence } from "../text/document.js";
import { tokenize } from "../text/tokens.js";
import { isKnownWord } from "./wording/tagger.js";

const SAMPLED_SENTENCES = 40;
const KNOWN_SHARE = 0.6;

/** Capitalized words and code are left out, as names are the same in any language. */
function plainWords({ text, code }: Sentence): string[] {
  const prose = code.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);
  return tokenize(prose)
    .filter((word) => /^(?:\p{Ll}{3,}|\p{Lo}[\p{Lo}\p{M}]*)$/u.test(word))
    .slice(0, 30);
}

function mostlyKnown(words: readonly string[], share: number): boolean {
  return words.filter(isKnownWord).length >= share * words.length;
}

/** Whether most of a document is in English, the one language that the model and the wording rules know. */
export function isEnglish({ sentences }: Document): boolean {
  const stride = Math.ceil(sentences.length / SAMPLED_SENTENCES);
  return mostlyKnown(sentences.filter((_, index) => index % stride === 0).flatMap(plainWords), KNOWN_SHARE);
}

/** An English document may quote another language, in which the rules would not see a "not". */
export function isEnglishSentence(sentence: Sentence): boolean {
  const words = plainWords(sentence);
  return words.length < 4 || mostlyKnown(words, 0.5);
}

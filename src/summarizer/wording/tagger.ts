import model from "wink-eng-lite-web-model";
import winkNLP, { type WinkMethods } from "wink-nlp";

let loaded: WinkMethods | undefined;
const english = (): WinkMethods => (loaded ??= winkNLP(model, ["pos"]));

/** A Universal Dependencies part of speech for each word. Each must be letters, digits or one mark. */
export function tag(words: readonly string[]): string[] {
  const nlp = english();
  const tokens = nlp.readDoc(words.join(" ")).tokens();
  // eslint-disable-next-line @typescript-eslint/unbound-method -- wink knows its helpers by identity.
  const [texts, tags] = [tokens.out(), tokens.out(nlp.its.pos)];
  let next = 0;
  return words.map((word) => {
    const first = tags[next] ?? "X";
    // The tagger splits a few words, such as "gonna".
    for (let length = 0; length < word.length && next < texts.length;) length += texts[next++]?.length ?? 0;
    return first;
  });
}

export const isKnownWord = (word: string): boolean => !english().readDoc("").isOOV(word);

/** Whether a lower-case word is an ordinary English word, and so no name. */
export const isCommonWord = (word: string): boolean => isKnownWord(word) && tag([word])[0] !== "PROPN";

/** Whether a word can be a verb in its plain form, as "book" can. */
export const canBeVerb = (word: string): boolean =>
  /^[a-z]+$/.test(word) && !/(?:[^s]s|[^e]ed|(?<!br)ing)$/.test(word) && tag(["we", "will", word, "it"])[2] === "VERB";

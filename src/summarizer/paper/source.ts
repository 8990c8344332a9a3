import { CLOSE, FIRST_WORD, GENERATE, identifierOf, MOST_SENTENCES } from "../../model/identifiers.js";
import type { Network } from "../../model/network.js";
import type { Sentence } from "../../text/document.js";
import { BEGIN, END, type Excerpt } from "../excerpt.js";

export interface SourceRules extends Pick<Network, "encode"> {
  size: number;
  /** Plain BART reads words alone. */
  identifiers: boolean;
}

export const wordsOf = ({ encode }: Pick<Network, "encode">, text: string): number[] =>
  encode(` ${text}`).map((word) => FIRST_WORD + word);

/**
 * The opening sentences, as training/gemini_training/paper/sequences.py writes them. Required sentences get their room
 * first, wherever they stand.
 */
export function writeSource(
  sentences: readonly Sentence[],
  required: readonly Sentence[],
  rules: SourceRules,
): Excerpt {
  const opening = rules.identifiers ? [FIRST_WORD + BEGIN, GENERATE] : [FIRST_WORD + BEGIN];
  const frame = rules.identifiers ? 2 : 0;
  const kept = new Map<Sentence, number[]>();
  let room = rules.size - opening.length - 1;
  for (const sentence of new Set([...required, ...sentences.slice(0, MOST_SENTENCES)])) {
    const share = Math.floor(room / Math.max(1, required.length - kept.size)) - frame;
    if (share <= 0 || kept.size === MOST_SENTENCES) break;
    const words = wordsOf(rules, sentence.text).slice(0, share);
    kept.set(sentence, words);
    room -= words.length + frame;
  }
  const inOrder = [...kept].sort(([a], [b]) => a.number - b.number);
  const framed = inOrder.map(([, words], at) => (rules.identifiers ? [identifierOf(at), ...words, CLOSE] : words));
  const owners = framed.flatMap((tokens, at) => tokens.map(() => (rules.identifiers ? at : -1)));
  return {
    sentences: inOrder.map(([sentence]) => sentence),
    window: {
      tokens: [...opening, ...framed.flat(), FIRST_WORD + END],
      owners: [...opening.map(() => -1), ...owners, -1],
      features: [],
      places: [],
    },
  };
}

import { anyOf, CONDITION, EXCEPTION, isNoun, NEGATION } from "./grammar.js";
import type { Skip } from "./skips.js";
import { phrase, type Word } from "./words.js";

/** Only a list that calls itself a few examples is still true with fewer. Any other reads as complete. */
const EXAMPLES = / (?:including|such as) (?:(?!and |or )[^, ]+ ){1,4}(?:, (?:(?!and |or )[^, ]+ ){1,4})*$/;
const NEXT_ITEM = /^ , ((?:(?!and |or )[^,;: ]+ ){1,4})(?=(?:, (?:[^,;: ]+ ){1,4})*(?:, )?and )/;
const NO_ITEM = anyOf("which|who|that|such|like|so|but|because|with|as|respectively|both");

/** The way past the item that follows the comma at `at`, in a list of examples "A, B, C and D". */
export function shorterSeries(words: readonly Word[], from: number, at: number): Skip[] {
  const [head, rest] = [phrase(words, from, at), phrase(words, at)];
  const item = NEXT_ITEM.exec(rest)?.[1];
  if (!item || !EXAMPLES.test(head) || [NEGATION, CONDITION, EXCEPTION].some((limit) => limit.test(head))) return [];
  const end = at + 1 + item.trim().split(" ").length;
  const isThing =
    isNoun(words[at - 1]) && isNoun(words[end - 1]) && !words[end - 1]!.nested && !NO_ITEM.test(` ${item}`);
  if (!isThing || / (?:it|them|its|their|ones?|others?|respectively) /.test(rest)) return [];
  // Two items need no comma.
  return [{ to: words[end + 1]?.key === "and" && words[end]?.key === "," ? end + 1 : end }];
}

import { anyOf, isAuxiliary, isNoun, mainVerb, opensWith } from "./grammar.js";
import { phrase, type Word } from "./words.js";

const COUNT = "two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty";
const IS_COUNT = new RegExp(`^(?:${COUNT}|\\d{1,3})$`);
const STANDS_IN = /^(?:one|each|mine|yours|ours|theirs|own|else's|there)$/;
const ANYONE = opensWith("one (?:can|could|should|must|may|might|needs)");
const OPENS_ON_ANOTHER = opensWith(
  "no other|other(?! than| people)|in consequence|(?:until|by|before) then|one of (?:them|these|those)|" +
    "the (?:next|following) (?:day|morning|week|month|year)|(?:\\S+ )?the same (?:date|day)|" +
    "(?:i|we|you|they) (?:do|did|are|were|can|will|have)(?: now| not)?(?= ,| $)",
);
const NAMES_NOTHING = anyOf(
  "(?:do|does|did|doing) the same(?! (?:thing )?as)|(?:shortly|soon) after(?:wards)?(?= (?:and|,|$))|" +
    "the (?:first|second|third|fourth|last) option|(?:with|for|choose|chose) option [b-d1-4]|the (?:\\S+ ){1,2}above(?= (?:is|are) )",
);

/** Whether a sentence leaves out a noun, a verb, a time or a place that only an earlier one supplies. */
export function isElliptical(words: readonly Word[], from: number): boolean {
  const said = phrase(words, from);
  if (OPENS_ON_ANOTHER.test(said) || NAMES_NOTHING.test(said)) return true;
  const verb = mainVerb(words, from);
  return words.some((word, at) => {
    if (at < from || word.nested || !(IS_COUNT.test(word.key) || STANDS_IN.test(word.key))) return false;
    const [{ key }, before, next] = [word, at > from ? words[at - 1] : undefined, words[at + 1]];
    const lacksNoun = !next || /^(?:ADP|AUX|PUNCT|SCONJ)$/.test(next.tag) || at + 1 === verb;
    const nouns = words.slice(from, at).filter(({ tag }) => /^(?:NOUN|PROPN)$/.test(tag));
    // "The nine will wait" and "Each gets an owner" do not say nine or each of what.
    const counts = IS_COUNT.test(key) && (before?.key === "the" || (at + 1 === verb && !/\d/.test(key)));
    const alone = at + 1 === verb && !before && (key === "each" || (key === "one" && !ANYONE.test(said)));
    if (counts || alone) return lacksNoun && next?.key !== "of" && !nouns.some(({ key }) => key.endsWith("s"));
    if (/^(?:mine|yours|ours|theirs|own|else's)$/.test(key) && word.tag !== "VERB")
      return (lacksNoun || at === from) && !nouns.length && before?.key !== "the";
    // In "bookings there fell", it is a place.
    const inSubject = at < verb && !words.slice(from, at).some(({ tag }) => /^(?:ADP|SCONJ)$/.test(tag));
    return key === "there" && inSubject && isNoun(before) && !isAuxiliary(next);
  });
}

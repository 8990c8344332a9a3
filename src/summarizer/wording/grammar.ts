import { canBeVerb } from "./tagger.js";
import { phrase, type Word } from "./words.js";

/** A pattern that finds any of these words or phrases in what `phrase` returns. */
export const anyOf = (choices: string): RegExp => new RegExp(` (?:${choices})(?= )`);
/** The same, but only at the start. */
export const opensWith = (choices: string): RegExp => new RegExp(`^ (?:${choices})(?= )`);

export const NEGATION = anyOf("not|no|never|cannot|\\S+n't|nor|neither|none|nothing|nobody|without|rarely|hardly");
/** Words that limit a claim, wherever in the sentence they stand. */
export const EXCEPTION = anyOf(
  "only|unless|except|excluding|until|otherwise|provided|providing|assuming|as long as|so long as|subject to|" +
    "as soon as|at the (?:cost|expense|risk) of|pending|exceptions?|caveats?|" +
    "but|however|although|though|yet|apart from|other than",
);
/** Words that limit the clause that they belong to. */
export const CONDITION = anyOf("if|when|whenever|once|in case|depending|before|where|wherever|by default|while");
/** After one of these, what follows may be someone's claim or a possibility, and not the document's own statement. */
export const REPORTING = anyOf(
  "(?:sa(?:y|ys|id)|told|claim\\w*|believe\\w*|think\\w*|thought|argue\\w*|allege\\w*|suggest\\w*|assum\\w+|hop(?:e|es|ed)|" +
    "maybe|perhaps|propos(?:e|es|ed)|suspect(?:s|ed)?|suppose|imagine|fear\\w*|den(?:y|ies|ied)|heard|wonder\\w*|according to|whether|would|could|might)",
);
/** With one of these, a claim that loses a phrase becomes a wider claim, not a smaller one. */
export const SWEEPING = anyOf(
  "all|any|every|always|only|first|last|most|least|best|worst|(?!requ|sugg|inter|lat|mani|har)\\w{3,}est|more|less|fewer",
);
export const POINTS_AHEAD = anyOf(
  "following|follows?|below|above|here|like (?:this|so)|such as|e\\.g\\.|these|this way",
);

const AUXILIARY =
  /^(?:(?:is|are|was|were|has|have|had|do|does|did|would|could|might|must|should)(?:n't)?|am|will|won't|can|can't|cannot|may|shall)$/;
const CONTRACTED = /^(?:\w+'(?:re|ve|ll|d|m)|(?:it|that|there|he|she|here|let)'s)$/;
const SUBORDINATOR =
  /^(?:that|which|who|whom|whose|if|when|whenever|because|where|what|how|why|whether|while|although|though|unless|until|once)$/;
const NOUN_TAGS = new Set(["NOUN", "PROPN", "NUM"]);

export const isNoun = (word: Word | undefined): boolean => NOUN_TAGS.has(word?.tag ?? "");
export const isAuxiliary = (word: Word | undefined): boolean => AUXILIARY.test(word?.key ?? "");
export const isGerund = (word: Word | undefined): boolean => word?.tag === "VERB" && word.key.endsWith("ing");

export const thirdPerson = (verb: string): string => verb + (/(?:[sxz]|[cs]h)$/.test(verb) ? "es" : "s");

/** Whether a clause's verb begins here. It errs toward no, which only costs a chance to shorten. */
export function isFiniteVerb(words: readonly Word[], at: number): boolean {
  const word = words[at];
  if (!word || word.nested) return false;
  if (CONTRACTED.test(word.key)) return true;
  let back = at - 1;
  while (words[back]?.key === "not" || (words[back]?.tag === "ADV" && !SUBORDINATOR.test(words[back]?.key ?? "")))
    back--;
  const [before, after] = [words[back], words[at + 1]];
  if (before && (before.key === "to" || before.tag === "AUX" || CONTRACTED.test(before.key))) return false;
  // The "Parse" of "Kiln Parse" is part of a name.
  if (at > 0 && word.text !== word.text.toLowerCase() && (isAuxiliary(word) || isNoun(words[at - 1]))) return false;
  if (isAuxiliary(word)) return true;
  // After a first comma, "dedicated to…" describes the subject.
  if (before?.key === "," && /(?:ed|en)$/.test(word.key) && words.findIndex(({ key }) => key === ",") === back)
    return false;
  if (before && /^(?:an?|the|its|our|your|their|his|my)$/.test(before.key)) return false;
  // The tagger takes "averages" in "the alert averages the errors" for a noun.
  if (word.tag === "NOUN")
    return /[^s']s$/.test(word.key) && isSingularNoun(before) && /^(?:an?|the)$/.test(after?.key ?? "");
  if (word.tag !== "VERB" || word.key.endsWith("ing") || before?.tag === "ADP" || before?.tag === "VERB") return false;
  return !(/(?:ed|en|wn)$/.test(word.key) && (after?.key === "by" || /^(?:called|named|based|known)$/.test(word.key)));
}

const isSingularNoun = (word: Word | undefined): boolean =>
  isNoun(word) && word?.tag !== "NUM" && !word?.key.endsWith("s");

export function isImperative(words: readonly Word[], from: number): boolean {
  const [word, next] = [words[from], words[from + 1]];
  if (/^(?:please|don't|do|never|always)$/.test(word?.key ?? "")) return true;
  if (word?.tag === "ADV" && /ly$|^just$/.test(word.key) && /^(?:VERB|AUX)$/.test(next?.tag ?? ""))
    return isImperative(words, from + 1);
  if (!word || !next || !/^[a-z]+$/.test(word.key) || /(?:[^s]s|[^e]ed|(?<!br)ing)$/.test(word.key)) return false;
  if (word.tag === "VERB") return !isAuxiliary(next) && next.key !== "of";
  const takesObject = /^(?:an?|the|your|it|them|all|any|each|this)$/.test(next.key) || !next.key || next.tag === "ADJ";
  const beforeArticle = /^(?:an?|the|your)$/.test(next.key) && /^(?:ADJ|PROPN)$/.test(word.tag);
  return ((word.tag === "NOUN" && takesObject) || beforeArticle) && canBeVerb(word.key);
}

/** Whether a second command follows the first, as in "add a flag and drop the old one". */
export const hasSecondCommand = (words: readonly Word[]): boolean =>
  words.some(({ key }, at) => /^(?:and|or|[,;])$/.test(key) && isImperative(words, at + 1));

/** Where the main verb of the clause that starts at `from` is, or -1 if none lies before `to`. */
export function mainVerb(words: readonly Word[], from: number, to = words.length): number {
  let waiting = 0;
  for (let at = from; at < to; at++) {
    const word = words[at];
    if (!word || word.nested) continue;
    const opensClause = at === from || (words[at - 1]?.key === "," && !waiting);
    if (opensClause && isImperative(words, at)) return at;
    if (SUBORDINATOR.test(word.key) && word.tag !== "DET" && !(at === from && word.key === "that")) waiting++;
    else if (word.key === "," && at > from && SUBORDINATOR.test(words[from]?.key ?? "")) waiting = 0;
    else if (isFiniteVerb(words, at) && words[at - 1]?.tag !== "CCONJ" && waiting-- === 0) return at;
  }
  return guessedVerb(words, from, to);
}

/** The tagger takes "causes" in "the option causes a crash" for a noun. A subject needs a verb, so it is one. */
function guessedVerb(words: readonly Word[], from: number, to: number): number {
  for (
    let at = from + 1;
    at < Math.min(to - 2, words.length - 2, from + 5) && /^(?:DET|ADJ|NOUN|PROPN)$/.test(words[at - 1]!.tag);
    at++
  ) {
    const third = words[at]!.tag === "NOUN" && /[^s']s$/.test(words[at]!.key) && isSingularNoun(words[at - 1]);
    if (third && /^(?:DET|PRON|PROPN|NUM|ADJ)$/.test(words[at + 1]!.tag) && words[at + 1]!.key !== "that") return at;
  }
  return -1;
}

/** Whether a clause with a subject of its own starts here. */
export function startsClause(words: readonly Word[], from: number): boolean {
  const verb = mainVerb(words, from, from + 8);
  if (
    verb < 0 ||
    SUBORDINATOR.test(words[from]?.key ?? "") ||
    !/^(?:DET|PRON|NOUN|PROPN|NUM|ADJ)$/.test(words[from]?.tag ?? "")
  )
    return false;
  return !/ [,;:] /.test(phrase(words, from, verb)) && (verb > from || CONTRACTED.test(words[from]?.key ?? ""));
}

/** Whether the words from `from` to `to` can stand as a sentence. */
export function isComplete(words: readonly Word[], from: number, to: number): boolean {
  const [verb, last] = [mainVerb(words, from, to), words[to - 1]];
  if (verb < 0 || !last || to - from < 4) return false;
  if (
    !last.nested &&
    (/^(?:ADP|DET|AUX|CCONJ|SCONJ|PART|PUNCT)$/.test(last.tag) ||
      /^(?:as|like|than|eg|ie|namely)$/.test(last.key) ||
      verb === to - 1)
  )
    return false;
  // "It's probably" has lost what it probably is.
  if (last.tag === "ADV" && /^(?:is|are|was|were|be|\w+'(?:s|re))$/.test(words[to - 2]?.key ?? "")) return false;
  // A clause that opens after the main verb needs its own verb too.
  const opener = words.findLastIndex((word, at) => at > verb && at < to && !word.nested && SUBORDINATOR.test(word.key));
  return (
    opener < 0 ||
    words
      .slice(opener, to)
      .some(
        ({ tag, key }, at, clause) =>
          (tag === "VERB" && !/^(?:ADJ|DET)$/.test(clause[at - 1]?.tag ?? "")) || tag === "AUX" || CONTRACTED.test(key),
      )
  );
}

const IRREGULAR_PAST =
  /^(?:was|were|had|took|made|went|found|won|lost|left|came|gave|met|began|saw|fell|held|sent|became|spent|fled)$/;

/** What happened at some time and place happened. A rule that holds at some time and place need not hold elsewhere. */
export function isPastEvent(words: readonly Word[], verb: number): boolean {
  const [key, next] = [words[verb]?.key ?? "", words[verb + 1]];
  if (/^(?:has|have)$/.test(key)) return next?.key === "been" || next?.tag === "VERB";
  // In "the files produced will…", the verb is still to come.
  if (isAuxiliary(next) && !isAuxiliary(words[verb])) return false;
  return /[^e]ed$/.test(key) || IRREGULAR_PAST.test(key);
}

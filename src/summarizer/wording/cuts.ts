import {
  anyOf,
  CONDITION,
  EXCEPTION,
  isAuxiliary,
  isComplete,
  isGerund,
  isImperative,
  isNoun,
  isPastEvent,
  mainVerb,
  NEGATION,
  opensWith,
  POINTS_AHEAD,
  startsClause,
  SWEEPING,
} from "./grammar.js";
import { isDash, phrase, type Word } from "./words.js";

/** A line that is cut shorter than this seldom says anything. */
const FEWEST_WORDS = 6;
const ASIDE = opensWith(
  "which|who|whose|where|including|such as|like|e\\.g\\.|i\\.e\\.|for example|for instance|especially|particularly|" +
    "as well as|along with|because|since|as|so|in order to|thanks to|due to|even|rather than|instead of|while|whereas|" +
    "then|thus|(?:many|some|most|all|each|one|both) of (?:which|whom)|after|following|similar to|in other words|primarily|mostly|(?:also )?known as|namely|regardless|no matter",
);
/** What these open adds to a claim, even if it holds an "if" or a "when" of its own. */
const COMMENT = opensWith(
  "which|who|because|since|so|even|for example|for instance|especially|particularly|in other words|regardless|no matter",
);
const ADJUNCT = opensWith(
  "because|so that|so (?:you|we|they)|in order to|such as|including|as well as|which|due to|thanks to",
);
const SUBORDINATE = opensWith(
  "(?:just |even )?(?:as|if|when|though)|since|because|although|while|whereas|once|after|before|until|unless",
);
/** The first half of a pair whose second half may lie in the part that is dropped. */
const OPEN_PAIR = anyOf("both|either|between|neither|not only|not just|whether|so|such|too|the more|the same");
/** Nouns that say nothing without the phrase after them, as in "I found a pattern". */
const EMPTY_OBJECT =
  / (?:an? \S+|an? (?:\S+ ){0,2}(?:project|pattern|way|trick|recipe|method|approach|mechanism|solution|workaround|change|freeze|ban|limit)|for use) $/;
const TELLS = anyOf("tells?|told|(?:inform|warn|remind|assur|convinc)\\w*");
/** After "two faults:", a line that ends before the second has miscounted. */
const COUNTED_LIST = / (?:two|three|four|five|six|both|following) .*(?::|[—–]) /;
/** What "something new:" or "three ways:" announces is the point of its sentence. */
const ANNOUNCES = anyOf(
  "two|three|four|five|six|several|few|some(?:thing)?|one|things?|says?|an? \\S+(?= $)|" +
    "(?:problem|question|reason|catch|idea|change|way|step|option|answer|result|goal|aspect)s?",
);
/** Someone is asked to do something, and it has not yet been said what. */
const AWAITS_INFINITIVE = / (?:encourag|urg|invit|allow|enabl)(?:e|es|s|ed)? (?!(?:.* )?to )/;
const DATE =
  /^ (?:on \w+day(?: morning| afternoon| evening| night)?|last (?:week|month|year|night|\w+day)|earlier this \w+) $/;
const OFFICIAL_SOURCE =
  /^ , (?:according to [^,]+|(?:the )?(?:police|officials|authorities|[a-z. ]+ (?=report))\s?(?:said|say|reported|reports)(?: \w+day)? )$/;
const ATTRIBUTION = / , [^,]*(?:said|says|say|claim(?:s|ed)?|according to|allege[sd]?|told|heard|warn(?:s|ed)?) /;

/** A place to end early, with the words on both sides of it. */
interface Cut {
  words: readonly Word[];
  at: number;
  /** Where the dropped words start, past any mark. */
  next: number;
  verb: number;
  head: string;
  predicate: string;
  tail: string;
}

/** The places where a statement may end early and still say only what its sentence says, last first. */
export function cutPoints(all: readonly Word[], from: number): number[] {
  const cuts: number[] = [];
  let words = all;
  for (let at = all.length - 2; at >= from + FEWEST_WORDS; at--) {
    const { key, nested } = all[at]!;
    if (nested || /[.…]$/.test(all[at - 1]!.text) || !isComplete(words, from, at)) continue;
    const clause = lastClause(words, from, at);
    if (clause > from && !isComplete(words, clause, at)) continue;
    if (!hasMainClause(words, from, at) || !hasMainClause(words, clause, at)) continue;
    const [next, verb] = [isMark(key) ? at + 1 : at, mainVerb(words, clause, at)];
    const [head, predicate, tail] = [phrase(words, from, at), phrase(words, verb, at), phrase(words, next)];
    if (!mayEnd({ words, at, next, verb, head, predicate, tail })) continue;
    cuts.push(at);
    // What is left is a true sentence of its own, so an "if" in the part that went does not bind earlier cuts.
    if (next > at) words = all.slice(0, at);
  }
  return cuts;
}

const isMark = (key: string): boolean => /^[,;:]$/.test(key) || isDash(key);

/** Whether the sentence itself sets off what follows a cut, and that is no warning or explanation of what stays. */
export function isAfterthought(words: readonly Word[], at: number): boolean {
  const [{ key }, tail] = [words[at]!, phrase(words, at)];
  if (!isMark(key)) return /^ (?:because|so that|such as|as well as) /.test(tail);
  return key === "," || (key !== ":" && !NEGATION.test(tail));
}

/** Where the last main clause before `to` starts. */
function lastClause(words: readonly Word[], from: number, to: number): number {
  for (let at = to - 1; at > from; at--) {
    const { key, nested } = words[at - 1]!;
    const joint = /^[;:]$/.test(key) || isDash(key) || (/^(?:and|but|so)$/.test(key) && words[at - 2]?.key === ",");
    if (
      joint &&
      !nested &&
      (key === ";" || startsClause(words, at) || /^(?:if|when|once|unless)$/.test(words[at]!.key))
    )
      return at;
  }
  return from;
}

/** Whether the verb before `to` is the sentence's own, and not that of "since we met" or "the chart I drew". */
function hasMainClause(words: readonly Word[], from: number, to: number): boolean {
  const verb = mainVerb(words, from, to);
  const subject = phrase(words, from, verb);
  if (/ (?:so|and|but|because|that) (?:even )?(?:if|when|although|while) [^,]*$/.test(phrase(words, from, to)))
    return false;
  const afterOpening = words.some(
    ({ key, nested }, at) =>
      at > from &&
      at < to - 2 &&
      /^[,:]$/.test(key) &&
      !nested &&
      (startsClause(words, at + 1) || isImperative(words, at + 1)),
  );
  if (afterOpening) return true;
  if (SUBORDINATE.test(phrase(words, from)) || /, \w+ing /.test(phrase(words, from, verb + 1))) return false;
  if (words[from]?.tag === "ADP") return /^ (?:(?!that |which |who )\S+ )+(?:i|we|you|they) $/.test(subject);
  return !(/^(?:DET|NOUN|ADJ)$/.test(words[from]?.tag ?? "") && /. (?:i|we|you|they) $/.test(subject));
}

function mayEnd(cut: Cut): boolean {
  const { words, at, next, head, tail } = cut;
  const mark = next > at ? words[at]!.key : "";
  if (
    EXCEPTION.test(tail) &&
    !(mark === "," && /^ (?:which|who|because) /.test(tail) && !/ , (?:but|unless|except|although|though) /.test(tail))
  )
    return false;
  // The verb after an aside belongs to the sentence's subject, so the part before the aside was no whole clause.
  if (words.some(({ key, nested }, index) => index > next && key === "," && !nested && isAuxiliary(words[index + 1])))
    return false;
  const closing = words.findIndex(({ key, nested }, index) => index > next && key === "," && !nested);
  if (
    !/^ (?:and|so) /.test(tail) &&
    closing > 0 &&
    (words[closing + 1]?.key === "that" || (words[closing + 1]?.tag === "VERB" && !isGerund(words[closing + 1])))
  )
    return false;
  if (AWAITS_INFINITIVE.test(cut.predicate) && / to /.test(tail)) return false;
  if (tail.startsWith(" along with ") || (tail.startsWith(" as well as ") && OPEN_PAIR.test(head))) return false;
  // In "can now do it, even when…", the news is in the second part.
  if (tail.startsWith(" even ") && / now /.test(head)) return false;
  // "The two I chose were…" has to name both.
  if (/^ the (?:two|three|four) /.test(head)) return false;
  if (COUNTED_LIST.test(head) && /^ (?:and|or) | , (?:and|or) /.test(tail)) return false;
  if (OFFICIAL_SOURCE.test(phrase(words, at))) return true;
  if (ATTRIBUTION.test(phrase(words, at))) return false;

  const ownClause = startsClause(words, next) || isImperative(words, next);
  if (mark === ";") return ownClause;
  if (mark && mark !== ",") {
    const inAside = / (?:[—–-]|--) /.test(head + tail);
    return (
      !inAside &&
      // "Run Tools: Restart" names one command.
      words.length - next > 2 &&
      (!CONDITION.test(tail) || (ownClause && mark !== ":" && !/^ (?:this|that|it) /.test(tail))) &&
      !POINTS_AHEAD.test(head) &&
      !(mark === ":" && (ANNOUNCES.test(cut.predicate) || tail.startsWith(" please "))) &&
      !/^(?:VERB|ADJ)$/.test(words[at - 1]!.tag)
    );
  }
  if (words[next]?.key === "and") return mayEndBeforeAnd(cut);
  if (/^ (?:especially|particularly) , /.test(tail)) return false;
  if (mark && COMMENT.test(tail))
    return !/^ (?:for|so) /.test(tail) || (!inSeries(cut) && !/^ (?:so long|for \w+ , (?!when|if))/.test(tail));
  if (CONDITION.test(tail) && !/^ (?:which|because|so|while|where|even) /.test(tail) && !isPastEvent(words, cut.verb))
    return false;
  return mark ? mayEndAtComma(cut) : mayEndBeforePhrase(cut);
}

function mayEndBeforeAnd(cut: Cut): boolean {
  const { words, at, next, head, predicate, tail } = cut;
  if (OPEN_PAIR.test(head) || CONDITION.test(predicate) || EXCEPTION.test(predicate) || inSeries(cut)) return false;
  // What follows may be a second condition.
  if (/ (?:until|unless|only if) /.test(head)) return false;
  // In "they wash cars, sweep yards, and mend roofs", the tagger may see no verb before the first comma.
  if (words[cut.verb - 1]?.key === "," && (words[next + 1]?.tag === "VERB" || /ed$/.test(words[next + 1]?.key ?? "")))
    return false;
  // "Health and Safety Act" is one name, and "living and working in Egypt" share their ending.
  const pair = [words[at - 1]!, words[at + 1]];
  if (pair.every((word) => /^\p{Lu}\p{Ll}/u.test(word?.text ?? "")) || pair.every((word) => word?.tag === "VERB"))
    return false;
  // "A licence and building permit" only looks like two clauses.
  if (startsClause(words, next + 1))
    return (
      next > at ||
      (words[next + 1]!.tag !== "NOUN" &&
        words[at - 1]!.key !== "you" &&
        !/ (?:that|which|who|with|of|because) /.test(predicate))
    );
  if (CONDITION.test(tail) || NEGATION.test(predicate) || SWEEPING.test(predicate)) return false;
  // A second thing or a second step may be needed with the first, and in a story the second deed is the point.
  // That leaves what something is or does, and also is or does.
  const describes = (word?: Word) =>
    /^(?:is|are|has|can|will)$/.test(word?.key ?? "") || (word?.tag === "VERB" && /[^s]s$/.test(word.key));
  const second = words[next + 1]?.tag === "ADV" ? next + 2 : next + 1;
  return (
    describes(words[cut.verb]) &&
    describes(words[second]) &&
    (isAuxiliary(words[second]) || /^(?:DET|PRON|ADP|PART|ADJ)$/.test(words[second + 1]?.tag ?? "")) &&
    !isRule(cut)
  );
}

function mayEndAtComma(cut: Cut): boolean {
  const { words, at, next, verb, tail } = cut;
  // "…, where it causes harm" limits a rule; only after a name does it describe a place.
  if (tail.startsWith(" where ") && (words[at - 1]!.tag !== "PROPN" || isRule(cut))) return false;
  // Half of an instruction reads as the whole.
  if (tail.startsWith(" then ") && isRule(cut)) return false;
  // For what is still to be done, "after" sets a condition.
  if (/^ (?:after|following) /.test(tail) && !isPastEvent(words, verb)) return false;
  if (/^ (?:after|following) /.test(tail)) return !inSeries(cut) && !NEGATION.test(cut.head) && !/\band\b/.test(tail);
  // In "turns text, like this, into a tree", the clause goes on after the aside.
  if (ASIDE.test(tail)) return !/^[^,]+ , (?:into|to|from|as) /.test(tail);
  const listsGerunds = / \w+ing /.test(
    phrase(words, verb + 2, at)
      .split(" , ")
      .at(-1) ?? "",
  );
  // In "aims of speed, cutting waste, and safety", the gerund is one item of a list.
  const isItem = /^ \S+ (?:,|and|or) |^[^,]+ , (?:and|or) (?:(?!\w+ing )\S+ ){1,3}$/.test(tail);
  if (isGerund(words[next])) return !listsGerunds && !isItem && !/^ (?:start|beginn|end|barr)ing /.test(tail);
  // "…Logit, a hosting provider" describes the name before it.
  return /^ an? (?!.* (?:and|or|,) )/.test(tail) && words[at - 1]!.tag === "PROPN" && !inSeries(cut);
}

function mayEndBeforePhrase(cut: Cut): boolean {
  const { words, at, verb, head, predicate, tail } = cut;
  const afterNoun = isNoun(words[at - 1]);
  if (
    NEGATION.test(head) ||
    / than /.test(tail) ||
    OPEN_PAIR.test(predicate) ||
    (inSeries({ ...cut, at: at + 1 }) && !predicate.includes(" and "))
  )
    return false;
  if (/^ (?:so|in order) /.test(tail) && (!afterNoun || /design|configur|arrang|set up/.test(head))) return false;
  if (EMPTY_OBJECT.test(predicate) || /^ there /.test(head) || (tail.startsWith(" that ") && TELLS.test(predicate)))
    return false;
  if (ADJUNCT.test(tail)) return !/^ (?:which|such as) /.test(tail) || narrowsNothing(cut);
  if (SWEEPING.test(head) || !afterNoun || CONDITION.test(predicate) || at - verb < 3) return false;

  // "Registries using the new protocol" are only some registries.
  if (tail.startsWith(" using ") && cut.words[cut.at - 1]!.key.endsWith("s")) return false;
  if (/^ (?:by \w+ing|using) /.test(tail)) return !isRule(cut) && !/ (?:this|that|it) $/.test(predicate);
  const participle = words[at]!.tag === "VERB" && /^ (?:\w+ed|built|written|made) (?:by|with|to) /.test(tail);
  if (participle || /^ (?:that|who) /.test(tail)) return narrowsNothing(cut) && at - verb >= 5;
  // Any other phrase may complete its noun or limit its verb, as in "support for tables" and "hard to read in capitals".
  return DATE.test(tail) && isPastEvent(words, verb);
}

const isRule = ({ words, verb, predicate }: Cut): boolean =>
  (isImperative(words, verb) && !isNoun(words[verb - 1]) && words[verb - 1]?.tag !== "PRON") ||
  / (?:must|should|needs?|requires?|required|have to|may|can (?:\S+ )?(?:use|be used|access|request|apply|claim|take)|allowed|recommend\w*|avoid\w*) /.test(
    predicate,
  );

/** "A tool that sorts photos" is a tool. "Delete the files that are empty" is not "delete the files". */
function narrowsNothing(cut: Cut): boolean {
  const noun = phrase(cut.words, Math.max(cut.verb, cut.at - 5), cut.at);
  return (
    !SWEEPING.test(cut.head) &&
    !isRule(cut) &&
    !/ (?:that|which|who) /.test(cut.predicate) &&
    / (?:an?|several|new|some) (?:(?!(?:of|to|for|in|on|the|with) )\S+ )+$/.test(noun)
  );
}

/** Whether a list with commas is still waiting for its "and". */
function inSeries({ words, verb, at }: Cut): boolean {
  const comma = words.findLastIndex(({ key, nested }, index) => index > verb && index < at && key === "," && !nested);
  return comma >= 0 && !/ (?:and|or|which|who|but|so) /.test(phrase(words, comma, at));
}

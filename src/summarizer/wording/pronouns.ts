import type { Sentence } from "../../text/document.js";
import { isElliptical } from "./ellipsis.js";
import { anyOf, isFiniteVerb, isNoun, mainVerb, NEGATION, POINTS_AHEAD } from "./grammar.js";
import { pastConnectives } from "./openings.js";
import type { Setting } from "./setting.js";
import { phrase, textOf, type Word } from "./words.js";

const LONGEST_SUBJECT = 6;
const FURTHEST_BACK = 4;
const NOUN_PHRASE = /^(?:DET|ADJ|NOUN|PROPN)$/;

/** Where the subject that starts at `from` ends, if it is a plain noun phrase or a pronoun. */
export function subjectEnd(words: readonly Word[], from: number): number | undefined {
  let end = mainVerb(words, from);
  while (words[end - 1]?.tag === "ADV") end--;
  const subject = words.slice(from, Math.max(from, end));
  const plain = subject.every(({ tag, key }) => /^(?:DET|ADJ|NOUN|PROPN|NUM|PRON)$/.test(tag) || key === "of");
  return plain && subject.length > 0 && subject.length <= LONGEST_SUBJECT ? end : undefined;
}

/**
 * What the pronoun that opens a sentence stands for. A wrong guess would be a false line, so it answers only where
 * the sentence before leaves one reading.
 */
export function antecedent(setting: Setting, sentence: Sentence, steps = FURTHEST_BACK): Word[] | undefined {
  const own = setting.wordsOf(sentence).words;
  const at = pastConnectives(own).from;
  const pronoun = own[at]?.key.replace(/'(?:s|re)$/, "") ?? "";
  const previous = setting.previous(sentence);
  if (!/^(?:it|they|he|she)$/.test(pronoun) || !previous || !steps || !leansOnContext(own.slice(0, at + 9), at))
    return undefined;

  const { words } = setting.wordsOf(previous);
  const { from } = pastConnectives(words);
  const personal = pronoun === "he" || pronoun === "she";
  const end = (personal ? nameEnd(words, from) : undefined) ?? subjectEnd(words, from);
  if (end === undefined) return undefined;
  const [subject, rest] = [words.slice(from, end), words.slice(end)];
  const repeated = words[from]?.key === pronoun;
  const named = repeated ? antecedent(setting, previous, steps - 1) : subject;
  if (!named || (!repeated && (leansOnContext(subject, 0) || !isNoun(subject.at(-1))))) return undefined;
  if (
    NEGATION.test(phrase(subject)) ||
    POINTS_AHEAD.test(phrase(subject)) ||
    /^(?:an?|some|many|most|each|every|any|one|few)$/.test(named[0]?.key ?? "")
  )
    return undefined;

  if (personal) return (repeated || isPersonName(subject)) && !namesAnother(rest, pronoun) ? named : undefined;
  const plural = (word: Word | undefined) => word?.tag === "NOUN" && /[^su']s$|^people$/.test(word.key);
  if (!repeated && plural(subject.at(-1)) !== (pronoun === "they")) return undefined;
  if (pronoun === "they") return rest.some(plural) || / and /.test(phrase(rest)) ? undefined : named;

  const defined =
    /^ (?:is|was) (?:an?|the) |^ refers to /.test(phrase(rest)) &&
    !repeated &&
    !ABSTRACT_NOUN.test(subject.at(-1)!.key);
  // "It is stored in…" is as likely said of the object just named; "It also reads…" goes on about the subject.
  const verb = at + (/^(?:can|will|should|does|doesn't)$/.test(own[at + 1]?.key ?? "") ? 2 : 1);
  const acts = own[verb]?.key === "also" || (own[verb]?.tag === "VERB" && !own[at]!.key.includes("'"));
  const titled = named.length < 4 && setting.document.title.toLowerCase().includes(textOf(named).toLowerCase());
  // After "Kiln 2 adds `sort`", it may as well be the thing just named.
  const rival = rest.some(({ key, tag, nested }) => !nested && (!key || tag === "PROPN"));
  const carriesOn = acts && (repeated || own[verb]?.key === "also" || (titled && !rival));
  // After "Plain language is clear and short", there is nothing else that "it" could be.
  const alone = !rest.some((word) => isNoun(word) && !plural(word)) && /^(?:is|are|has)$/.test(rest[0]?.key ?? "");
  return defined || carriesOn || alone ? named : undefined;
}

/** The end of a name that an age or a description follows, as in "Ann Lee, 27, of York, said". */
function nameEnd(words: readonly Word[], from: number): number | undefined {
  const end = words.findIndex((word, at) => at >= from && !/^\p{Lu}/u.test(word.text));
  return end > from && /^ , (?:\d+|who|from|of|an?) /.test(phrase(words, end)) ? end : undefined;
}

const isPersonName = (words: readonly Word[]): boolean =>
  words.length <= 3 &&
  words.every(({ text, tag }) => /^\p{Lu}\p{Ll}/u.test(text) && tag !== "DET") &&
  words.at(-1)?.tag === "PROPN";

function namesAnother(words: readonly Word[], pronoun: string): boolean {
  const other =
    pronoun === "he"
      ? /^(?:she|her|him|man|boy|son|father|husband|brother)$/
      : /^(?:he|his|him|woman|girl|daughter|mother|wife|sister)$/;
  return words.some((word, at) => {
    const before = words[at - 1];
    const opensName = word.tag === "PROPN" && before?.tag !== "PROPN";
    return other.test(word.key) || (opensName && !/^(?:in|at|from|of|on|the|,|last|near)$/.test(before?.key ?? ""));
  });
}

const MONTH = "january|february|march|april|june|july|august|september|october|november|december";
const SELF =
  "post|article|guide|document|documentation|page|chapter|section|tutorial|note|paper|report|release|version|update|package|module|library|project|tool|plugin|repo|repository|policy|proposal|rfc|kep|eip|pep|year|month|week|morning|weekend|summer|spring|winter|fall|season|blog|quarter|handbook|playbook|runbook|memo|readme|announcement|writing|site|website";
const NAMES_ITSELF = new RegExp(`^ (?:this (?:\\S+ )?(?:${SELF}|${MONTH})(?:'s)?|this (?:past|coming)|these days) `);
/** Whether the "this" at `at` points to the document itself, or to the time of writing. */
export const namesItself = (words: readonly Word[], at: number): boolean =>
  NAMES_ITSELF.test(phrase(words, at, at + 3));
const NAMES_GROUP = /^ (?:those (?:who|with|of)|both \S+ (?:\S+ )?and) /;
/** A time that opens a sentence, as in "From 1 March it is free", is not what its "it" stands for. */
const TIME = new RegExp(`^(?:\\d+|${MONTH}|\\w*day|tomorrow|week|month|year)$`);
const ABSTRACT_NOUN = /^(?:point|way|case|approach|reason|problem|goal|idea|kind|question|purpose|threshold|step)$/;
const MAY_BE_THEY = /^\p{Lu}|(?:s|er|or|ee|ant|ent|one|body|people|person|team|staff|agency|children|men)$/u;
const MAY_BE_HE_OR_SHE = /(?:er|or|ee|ant|ent|ist|ian|man|-old|one|body|person|child|boy|girl|son|wife|husband)$/;
const VAGUE_SUBJECT =
  /^ the (?:new |main |only |current )?(motion|request|median|agreement|consensus|decision|conclusion|plugin|fix|problem|issue|change|idea|answer|key|trick|hope|reason|difference|script|command|function|method|option|process|approach|result|output|file|code|example|endpoint)s? /;
const DUMMY_IT =
  /^ it(?:'s| is| was| can be| may be| will be| would be| has been)(?: \w+){1,3} (?:to|that|for (?:\S+ ){1,3}to|whether|if) /;
const SETTING = /^ (?:at|by|during|around|from|since|until|for (?:about|nearly|\d+)) [^,]+, $/;
const IDIOM = /^ (?:worth it|ma[dk]es? it (?:on|to|into|seem)) /;
const DUMMY_ADJECTIVE = anyOf(
  "important|possible|impossible|easy|easier|hard|difficult|necessary|best|better|recommended|essential|likely|unlikely|clear|unclear|common|useful|helpful|critical|crucial|okay|ok|safe|time|believed|understood|thought|idea|expected|worth|vital|required|mandatory|acceptable|tempting|advisable|rare|fine|fun|nice|good|great|interesting|obvious",
);
const POINTS_BACK = anyOf(
  "the (?:former(?= (?:is|was|are|were|has|can|will|,|\\w+s (?:an?|the)) | $)|latter|above|others|first (?:two|three|\\d) (?:\\w+s(?! of)|are))|(?<=^ |^ (?:\\S+ ){1,4}: )(?:for (?:example|instance)|all other|(?:all|each|none|some|most|many|half|several|neither|two|three|four|five|six|seven|eight|nine)(?= (?:is|are|was|were|has|have|had|can|will|went|came|got|\\w+ed (?:an?|the|to)) )|the (?:first|second|third|fourth|last)(?= (?:is|was|one|will) )|only (?:you|we|i|it)(?= also)|among the most \\w+ (?:is|are)|in particular(?! ,)|yes|no(?= ,)|yeah|ok(?:ay)?(?= ,)|agreed(?= ,)|an? (?:better|second|third|similar|different|simpler)|(?:exactly )?the (?:same|other|others|rest)|in (?:that|this|either) case|if (?:so|not|yes|set|true|false|enabled|specified|provided|omitted)|otherwise|or|which|alternatively|instead(?! of| ,)|at (?:that|one) point|later|since then|there(?= ,))|(?:do|does|did|doing) (?:(?<! (?:unless|because|but|if|when|:) .*)so|this|that(?! (?:the|an?|we|you) ))|makes? that (?:possible|easy|easier|happen)|(?:described|mentioned|shown|listed|the \\w+) above(?! (?:the|an?|\\d))|aforementioned|(?:previous|preceding) (?:script|example|section|step|command|snippet)|(?:described|mentioned|created|shown) earlier|(?<!^ |is |are |'re |be |from |over |work |, |: )here(?! to )",
);

/** Whether the words from `from` on lean on something that only an earlier sentence or clause names. */
export function leansOnContext(words: readonly Word[], from: number): boolean {
  if (POINTS_BACK.test(phrase(words.slice(from).map((word) => (word.nested ? { ...word, key: "" } : word)))))
    return true;
  if (isElliptical(words, from)) return true;
  const verb = mainVerb(words, from);
  const nouns: number[] = [];
  for (let at = from; at < words.length; at++) {
    const word = words[at]!;
    if (word.nested || word.text === "IT" || (at === verb && at === from && !word.key.includes("'"))) continue;
    const [key, head, rest] = [word.key.replace(/'\w+$/, ""), phrase(words, from, at), phrase(words, at, at + 10)];
    const laterClause = / (?:[,;]|and|but|because|when|if|that|so|as|before|after|until|where|while|which) /.test(head);
    if (/^(?:it|they|them|he|she|him|its|their|his|her)$/.test(key)) {
      // In "Ann can reproduce it", the subject cannot be what the object stands for.
      const personal =
        key === "him" || (key === "her" && /^(?:ADP|ADV|DET|PART|PUNCT|[CS]CONJ|)$/.test(words[at + 1]?.tag ?? ""));
      const oneVerb = words.slice(from, at).filter(({ tag }) => tag === "VERB").length === 1;
      const object = (personal || /^(?:it|them)$/.test(key)) && at > verb && !laterClause;
      // Nor can the bundles be the "it" of "the bundles it installs".
      const qualifies =
        /^(?:it|they)$/.test(key) &&
        (words.slice(from, at).every(({ tag }) => NOUN_PHRASE.test(tag)) ||
          (at < verb && /^ (?:instead of|rather than) /.test(head)));
      const person = (personal && oneVerb) || (/^(?:he|she)$/.test(key) && (verb < 0 || at < verb));
      const fits = (noun: Word) => {
        if (/^(?:he|she|him|his|her)$/.test(key))
          return noun.tag === "PROPN" || (!person && MAY_BE_HE_OR_SHE.test(noun.key));
        return !/^the[ym]$/.test(key) || MAY_BE_THEY.test(noun.text) || / (?:and|or) /.test(head);
      };
      // Nor is the upgrade the "it" of "During the upgrade, it stalled".
      const afterSetting =
        /^(?:it|they)$/.test(key) && at <= verb && SETTING.test(head) && !/ (?:that|who|which|if|when) /.test(head);
      const named = !qualifies && !afterSetting && nouns.some((noun) => (!object || noun > verb) && fits(words[noun]!));
      if (!named && !isDummyIt(rest) && !IDIOM.test(phrase(words, Math.max(0, at - 1), at + 2))) return true;
    } else if (isDemonstrative(words, from, at)) {
      // "These changes" needs changes to have been named, unless it sums up the clause before it.
      const noun = words[at + 1]?.tag === "NOUN" ? words[at + 1]!.key.slice(0, 4) : undefined;
      const opens = at > verb && /^(?:CCONJ|SCONJ|PUNCT|ADV)$/.test(words[at - 1]?.tag ?? "");
      // Alone, it can only stand for a clause, so one must have been said.
      const unnamed = noun
        ? !opens && !head.includes(noun)
        : !words.some((_, before) => before >= from && before < at && isFiniteVerb(words, before)) ||
          (at < verb && (at < verb - 1 || words[at - 1]?.tag === "ADP"));
      if (!namesItself(words, at) && !NAMES_GROUP.test(rest) && !(nouns.length >= 2 && laterClause && !unnamed))
        return true;
    } else if (isNoun(word) && !(at < verb && TIME.test(word.key))) nouns.push(at);
  }
  return false;
}

/** Whether a sentence is about "the problem" or "the script", and neither it nor the title says which. */
export function hasVagueSubject(words: readonly Word[], from: number, title: string): boolean {
  const [subject = "", noun] = VAGUE_SUBJECT.exec(phrase(words, from, from + 3)) ?? [];
  const end = from + subject.trim().split(" ").length;
  const bare = subjectEnd(words, from) === end || /^ (?:in|at|from) (?:the|this) meeting /.test(phrase(words, end));
  return noun !== undefined && bare && !title.toLowerCase().includes(noun);
}

const isDummyIt = (rest: string): boolean =>
  /^ it(?:'s time | (?:comes to|turns out|is time|takes (?:\S+ ){1,4}to|(?:even |much )?(?:easy|easier|possible|hard|harder|difficult|clear|simple)) )/.test(
    rest,
  ) ||
  (DUMMY_IT.test(rest) && DUMMY_ADJECTIVE.test(rest));

/** Verbs after which "that" is likelier to open a clause than to point at something. */
const TAKES_CLAUSE =
  /^(?:sa[iy]|t[eo]l|mean|ensur|show|not[ei]|f[io]u?nd|kn[eo]w|th[io]|believ|requir|recommend|suggest|ask|agree|decid|announc|report|reali|learn|discover|confirm|assum|expect|hop|fe[ae]|see|saw|hear|underst|remember|recogni|explain|indicat|stat|argu|claim|warn|check|verif|guarant|prov|propos|conclud|determin|demonstrat|reveal|add|admit|insist|acknowledg|specif|request|mention|impl[iy]|estimat|wr[io]t|observ|resolv|consider|mandat|emphasi|given)/;

function isDemonstrative(words: readonly Word[], from: number, at: number): boolean {
  const [{ key }, before, next] = [words[at]!, words[at - 1], words[at + 1]];
  if (
    /^(?:this|these)$/.test(key) ||
    key === "that's" ||
    (at === from && /^(?:that|those|such|both|here|here's|another|others)$/.test(key))
  )
    return true;
  if (key === "those") return !/^(?:who|whose|that|which|with|without|of|in|\w+(?:ed|ing))$/.test(next?.key ?? "");
  if (key !== "that" || (next?.key === "," && isNoun(before))) return false;
  const governed = /^(?:to|of|for|with|on|about|from|after)$/.test(before?.key ?? "");
  if (
    !next ||
    /^[,;]$/.test(next.key) ||
    governed ||
    (/^(?:here|again|out|one)$/.test(next.key) && before?.tag === "VERB")
  )
    return true;
  // A clause after "that" would open with more than a bare noun, an adverb or a verb.
  const follows = before?.tag === "VERB" && !TAKES_CLAUSE.test(before.key);
  if (
    next.key === "same" ||
    (follows && (/^(?:ADP|NOUN|ADV)$/.test(next.tag) || next.key.endsWith("ing")) && !/[^s]s$/.test(next.key))
  )
    return true;
  if (/^(?:while|when|if|once|until|because)$/.test(before?.key ?? "")) return true;
  // In "for now, that is enough", it is the subject.
  if (
    before?.key === "," &&
    next.key !== "," &&
    /^(?:ADP|SCONJ)$/.test(words[from]!.tag) &&
    mainVerb(words, from, at) < 0
  )
    return true;
  const opensPhrase = before?.tag === "ADP" || /^(?:,|ha(?:ve|s|d)|us(?:e|es|ed|ing))$/.test(before?.key ?? "");
  // With no verb after it, the "that" of "uploaded that file" opens no clause.
  const isObject = before?.tag === "VERB" && !words.slice(at + 2).some(({ tag }) => /^(?:VERB|AUX)$/.test(tag));
  const names = next.tag === "NOUN" || (!next.key && words[at + 2]?.tag === "NOUN");
  if (isObject && (names || next.tag === "VERB") && !/(?:[^s]s|ed|ing)$/.test(next.key)) return true;
  return names && (opensPhrase || ABSTRACT_NOUN.test(next.key));
}

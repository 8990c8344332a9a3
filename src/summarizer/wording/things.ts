import type { Sentence } from "../../text/document.js";
import { CONDITION, isNoun, mainVerb, NEGATION } from "./grammar.js";
import { pastConnectives } from "./openings.js";
import { leansOnContext, namesItself, subjectEnd } from "./pronouns.js";
import type { Setting } from "./setting.js";
import { given } from "./statement.js";
import { phrase, type Word } from "./words.js";

const FURTHEST_BACK = 2;
const inNounPhrase = (word: Word | undefined): boolean => /^(?:ADJ|NOUN|PROPN)$/.test(word?.tag ?? "") && !word?.nested;

/** A sentence with "the triage meetings" for its "these meetings", where the document leaves one reading. */
export function withThingsNamed(setting: Setting, sentence: Sentence, words: Word[]): Word[] {
  const at = words.findIndex(({ key, nested }) => /^(?:this|these)$/.test(key) && !nested);
  if (at < 0) return withSubjectNamed(setting, sentence, words);
  if (namesItself(words, at)) return words;
  const verb = mainVerb(words, 0);
  let end = at + 1;
  while (inNounPhrase(words[end]) && end !== verb) end++;
  const [own, head, single] = [words.slice(at + 1, end), words[end - 1]!, words[at]!.key === "this"];
  // In "this uses a cache", the tagger may take the verb for a noun.
  if (
    own.at(-1)?.tag !== "NOUN" ||
    single === /[^su]s$/.test(head.key) ||
    phrase(words, 0, at).includes(` ${head.key} `)
  )
    return words;

  // At the very start, "this recipe" can only be what the title names, so it leans on nothing.
  if (single && sentence.number === 1 && setting.document.title) return words.with(at, { ...words[at]!, key: "the" });
  const earlier = setting.earlierInSection(sentence).slice(-FURTHEST_BACK);
  const before = earlier.map((one) => setting.wordsOf(one).words).findLast((all) => all.some(isSame(head)));
  const titled = `${setting.document.title.toLowerCase()} `.includes(` ${head.key} `) && !setting.heading(sentence);
  const isPlain = single && ((!own[0]!.key && verb !== at + 1) || (titled && !before));
  const inFull = before && own.length === 1 ? fullName(setting, before, head, single) : undefined;
  const name = inFull ?? (isPlain ? [...given("the"), ...own] : undefined);
  return name ? words.toSpliced(at, end - at, ...name) : words;
}

/** Right after "a size limit" has come up, and no other limit, "The limit" is the size limit. */
function withSubjectNamed(setting: Setting, sentence: Sentence, words: Word[]): Word[] {
  const { from } = pastConnectives(words);
  const head = words[from + 1];
  if (words[from]?.key !== "the" || head?.tag !== "NOUN" || subjectEnd(words, from) !== from + 2) return words;
  const earlier = setting.earlierInSection(sentence).map((one) => setting.wordsOf(one).words);
  const [first, ...others] = earlier.filter((all) => all.some(isSame(head)));
  const introduces = first && / an? (?:\S+ ){1,3}$/.test(phrase(first, 0, first.findIndex(isSame(head))));
  const isBare = (all: Word[]) => all.every((word, at) => !isSame(head)(word) || all[at - 1]?.key === "the");
  const name = introduces && others.every(isBare) ? fullName(setting, first, head, true) : undefined;
  return name ? words.toSpliced(from, 2, ...name) : words;
}

const isSame = (head: Word) => (word: Word) => word.text.toLowerCase() === head.text.toLowerCase();

/** What an earlier sentence calls the one thing of this kind that it mentions. */
function fullName(setting: Setting, words: readonly Word[], head: Word, single: boolean): Word[] | undefined {
  const [at, text] = [words.findIndex(isSame(head)), phrase(words)];
  if (at !== words.findLastIndex(isSame(head)) || words[at]!.nested || isNoun(words[at + 1])) return undefined;
  if (CONDITION.test(text) || NEGATION.test(text)) return undefined;
  let start = at;
  while (inNounPhrase(words[start - 1])) start--;

  const { from } = pastConnectives(words);
  const subject = words.slice(from, subjectEnd(words, from) ?? from);
  const defines = /^ is an? $/.test(phrase(words, from + subject.length, start));
  if (defines && isNoun(subject[0]) && subject.slice(1).every(({ tag }) => tag === "PROPN")) return subject;
  // "Old files that nobody reads" are not all the old files.
  const narrowed = single ? /^(?:that|which|who|where)$/ : /^(?!$|[,;]|are|were|and)/;
  const determined = single ? /^(?:an?|the|our)$/ : /^(?:the|our|\d+|two|three|four|five)$/;
  const name = words.slice(start, at + 1);
  const whole = determined.test(words[start - 1]?.key ?? "") && !narrowed.test(words[at + 1]?.key ?? "");
  const telling = name.slice(0, -1).some(isNoun) || setting.document.title.toLowerCase().includes(head.key);
  return whole && telling && !leansOnContext(words.slice(start - 1, at + 1), 0) && !/ (?:or|other) /.test(text)
    ? [...given("the"), ...name]
    : undefined;
}

import type { Sentence } from "../../text/document.js";
import { cutPoints } from "./cuts.js";
import { describingCode, fragmentStatement, isFragment } from "./fragments.js";
import {
  anyOf,
  CONDITION,
  isAuxiliary,
  isComplete,
  isFiniteVerb,
  isGerund,
  isImperative,
  isNoun,
  isPastEvent,
  mainVerb,
  NEGATION,
  POINTS_AHEAD,
} from "./grammar.js";
import { isBackground, laterStarts, pastOpening, withoutInterjection } from "./openings.js";
import { antecedent, leansOnContext, subjectEnd } from "./pronouns.js";
import { inScope } from "./scope.js";
import type { Setting } from "./setting.js";
import { spelledOut, timelineEntry } from "./shorthand.js";
import { given, labelled, type Statement, subjectKey, verbatim, YOU } from "./statement.js";
import { withThingsNamed } from "./things.js";
import { isDash, phrase, type Word } from "./words.js";

const FEWEST_WORDS = 8;
const ITEMS_COMPARED = 8;
const SOFTWARE = "package|module|library|tool|plugin|project";
const GOES_ON = /^ it (?:(?!is |was )\w+s|is an?|(?:can|will) (?!be )\w+|can be used) /;
const FRAMING_LEAD_IN = anyOf(
  "should|must|need|needs|will|would|could|may|might|can|want|plan|avoid|ensure|make sure|sure|whether|consider|" +
    "examples?|options?|ideas?|questions?|goals?|risks?|mistakes|alternatives?|proposed?|criteria|conditions|requirements|" +
    "last (?:year|month|week|time)|previously",
);
const PRONOUN = anyOf("it|they|them|he|she|him|this|these|those|ones?|there(?! (?:is|are|was|were|will))|the same");
const ASKS_OR_POINTS =
  /^ (?:(?:can|could|should|do|does|is|are|will|would) (?:we|i|you|it|there)|here (?:is|are)|here's (?:an?|the|how|what)) $/;
const ANNOUNCEMENT =
  /(?: ,)? (?:like (?:this|so)|as follows|as shown below|for example|e\.g\.|(?:with|using) (?:the following|this) (?:\S+ )?\S+) $/;

/** The ways to say a sentence, the likeliest first. */
export function statementsOf(setting: Setting, sentence: Sentence): Statement[] {
  const { words: all, ending: written } = setting.wordsOf(sentence);
  if (!all.length) return [];
  const runsIntoCode = sentence.block.next === "code" && setting.blockOf(sentence).at(-1) === sentence;
  const ending = written || (runsIntoCode ? ":" : "");
  const opensList = setting.items(sentence).length > 0;
  // A sentence that introduces code may be whole without its "like this".
  const announcement = ending === ":" && !opensList ? ANNOUNCEMENT.exec(phrase(all))?.[0] : undefined;
  const { from, link } = pastOpening(all);
  const trimmed = withoutInterjection(
    all.slice(0, announcement ? -announcement.trim().split(" ").length : undefined),
    from,
  );
  const words = withThingsNamed(setting, sentence, trimmed.words);
  const plain: Statement = { frame: [], words: words.length > from ? words : all, from, link: link ?? trimmed.link };

  const [fragment, leadIn] = [isFragment(setting, sentence, plain), setting.leadIn(sentence)];
  // After "We will:", what reads like a command is not one.
  const commands = setting.opensBlock(sentence) && sentence.block.marker === "bullet" && isImperative(all, from);
  if (
    leadIn &&
    (fragment ||
      commands ||
      isNounPhrase(setting, sentence, leadIn) ||
      frames(setting, leadIn) ||
      /^\p{Ll}/u.test(all[0]?.key ? sentence.text : ""))
  )
    return [{ ...plain, needs: "lead-in" }];
  const scoped = (statement: Statement) => inScope(setting, sentence, statement);
  const pointsAhead = (said: readonly Word[]) => announces(said, from) || leansOnContext(said, from);
  if (opensList) {
    const whole =
      words.length - from >= FEWEST_WORDS &&
      words[from]?.key !== "there" &&
      !pointsAhead(words) &&
      !frames(setting, sentence);
    const alone = whole ? [scoped({ ...clauseStatement(plain, from), partial: "claim" })] : [];
    return [{ ...scoped(plain), needs: "list" }, ...alone];
  }
  const unsayable: Statement = { ...plain, needs: "what a line cannot show" };
  if (ending.includes("?") || ASKS_OR_POINTS.test(phrase(words, from, from + 2))) return [unsayable];
  if (setting.isCaption(sentence) || runsOnFromLink(sentence)) return [unsayable];
  // Without its "like this", "you can run it" says nothing.
  const stub = announcement !== undefined && words.slice(-2).some((word) => word.tag === "VERB" && !isGerund(word));
  if (
    ending === ":" ? stub || announces(words, from) : / the following (?!day|week|month|year)[^:]*$/.test(phrase(words))
  )
    return [unsayable, ...cutBefore(plain, pointsAhead).map(scoped)];
  const timed = timelineEntry(plain);
  if (timed) return [scoped(timed)];
  const spelled = spelledOut(setting, sentence, plain) ?? describingCode(setting, sentence, plain);
  if (spelled) return [scoped(spelled)];
  if (fragment) return [fragmentStatement(setting, sentence, plain)];

  const whole = renamed(setting, sentence, plain) ?? clauseStatement(plain, from);
  const statements = [
    whole,
    ...(whole.needs ? cutBefore(plain, (said) => leansOnContext(said, from)) : []),
    ...laterStarts(plain.words, from)
      .filter((start) => !reachesBack(plain.words, from, start))
      .map((start) => clauseStatement(plain, start)),
    ...relativeClause(plain),
    ...byItsName(plain),
  ].filter(({ partial, needs }) => !partial || !needs);
  return statements.map(scoped);
}

/** A pronoun after a later start may stand for something in the words that are left out. */
const reachesBack = (words: readonly Word[], from: number, start: number): boolean =>
  words.slice(from, start).some(isNoun) && PRONOUN.test(phrase(words, start));

const announces = (words: readonly Word[], from: number): boolean =>
  POINTS_AHEAD.test(phrase(words)) ||
  / (?:looks?|reads?|goes|works?|is|are|be|includ\w+|(?:run|us|typ|add|call|writ|execut)(?:n?ing|e)?) $| as (?:easy|simple) as /.test(
    phrase(words),
  ) ||
  phrase(words, Math.max(2, words.length - 4)).includes(" this ") ||
  !isComplete(words, from, words.length);

/** The tagger finds a verb in "A plugin installed for Chrome". The other items of its list show that it has none. */
function isNounPhrase(setting: Setting, item: Sentence, leadIn: Sentence): boolean {
  const isVerbless = (one: Sentence) => mainVerb(setting.wordsOf(one).words, 0) < 0;
  const { words } = setting.wordsOf(item);
  const verb = mainVerb(words, 0);
  if (!setting.opensBlock(item) || isAuxiliary(words[verb])) return false;
  const neighbours = setting.items(leadIn).slice(0, ITEMS_COMPARED);
  const describes = /^an?$/.test(words[0]!.key) && !words[verb]?.key.endsWith("s");
  const participle = /(?:ed|en|wn|ght)$/.test(words[verb]?.key ?? "");
  return describes || (participle && 2 * neighbours.filter(isVerbless).length >= neighbours.length);
}

/** A link on a line of its own has no full stop, so the next sentence seems to belong to it. */
const runsOnFromLink = ({ text, links: [link] }: Sentence): boolean =>
  link?.start === 0 && /^ (?:This|These|The|It|We) \p{Ll}/u.test(text.slice(link.end));

/** Whether a lead-in changes what its items mean, as "Never do the following:" does. */
function frames(setting: Setting, leadIn: Sentence): boolean {
  const { words } = setting.wordsOf(leadIn);
  const text = phrase(words);
  const unfinished =
    mainVerb(words, 0) >= 0 && !isComplete(words, 0, words.length) && !/ (?:includes?|are|follows) $/.test(text);
  return (
    unfinished || [NEGATION, CONDITION, FRAMING_LEAD_IN, /^ (?:to|for|on|in) /].some((pattern) => pattern.test(text))
  );
}

function clauseStatement(plain: Statement, from: number): Statement {
  const { words } = plain;
  const end = subjectEnd(words, from);
  const command = isImperative(words, from) ? { key: YOU, end: from } : undefined;
  return {
    ...plain,
    from,
    link: from === plain.from ? plain.link : undefined,
    partial: from === plain.from ? undefined : isBackground(words, plain.from, from) ? "background" : "claim",
    needs: leansOnContext(words, from) || isNextStep(words, from) ? "previous sentence" : undefined,
    subject: end === undefined ? command : { key: subjectKey(words.slice(from, end)), end },
  };
}

/** "Then press the key" is one step of several. "Then I found the key" and "Then press P to print" say enough. */
const isNextStep = (words: readonly Word[], from: number): boolean =>
  words[0]?.key === "then" &&
  !isPastEvent(words, mainVerb(words, from)) &&
  (/ (?:will|\w+'ll) /.test(phrase(words)) ||
    !words.some(({ key }, at) => key === "to" && words[at + 1]?.tag === "VERB" && words[at - 1]?.tag !== "VERB"));

/** A sentence that points elsewhere only in its afterthought stands alone without that. */
function cutBefore(plain: Statement, points: (words: readonly Word[]) => boolean): Statement[] {
  const { words, from } = plain;
  const end = cutPoints(words, from).find((cut) => !points(words.slice(0, cut)));
  if (end === undefined || end - from < FEWEST_WORDS) return [];
  return [{ ...clauseStatement({ ...plain, words: words.slice(0, end) }, from), partial: "claim" }];
}

/** "The new lab, called Kiln, opens in May" also says that Kiln opens in May. */
function byItsName({ words, from }: Statement): Statement[] {
  const [head] = /^ (?:the|our) (?:[^, ]+ ){1,5}, (?:called|named) (?:[^, ]+ ){1,3}, /.exec(phrase(words, from)) ?? [];
  const end = from + (head?.trim().split(" ").length ?? 0);
  if (!head || !isFiniteVerb(words, end)) return [];
  const name = words.slice(words.findIndex(({ key }, at) => at > from && key === ",") + 2, end - 1);
  return [{ ...clauseStatement({ frame: [], words: [...name, ...words.slice(end)], from: 0 }, 0), partial: "claim" }];
}

/** "Ann Lee, who joined in May, said…" also says that Ann Lee joined in May. */
function relativeClause({ words, from }: Statement): Statement[] {
  const open = words.findIndex(({ key }, at) => at > from && key === ",");
  const start = open + (/^ , \d+ , /.test(phrase(words, open, open + 3)) ? 4 : 2);
  const close = words.findIndex(({ key, nested }, at) => at > start && key === "," && !nested);
  const subject = words.slice(from, open);
  const named = open > from && subject.length <= 5 && subject.every(({ tag }) => /^(?:DET|ADJ|NOUN|PROPN)$/.test(tag));
  if (!named || !/^(?:who|which)$/.test(words[start - 1]?.key ?? "") || close - start < 4) return [];
  const clause = [...subject, ...words.slice(start, close)];
  const whole = isFiniteVerb(clause, subject.length) && isFiniteVerb(words, close + 1);
  return whole ? [{ ...clauseStatement({ frame: [], words: clause, from: 0 }, 0), partial: "claim" }] : [];
}

/** The sentence with a name in the place of its "It" or "This package". */
function renamed(setting: Setting, sentence: Sentence, plain: Statement): Statement | undefined {
  const { words, from } = plain;
  const opening = phrase(words, from, from + 2);
  const [{ topic }, version] = [setting, setting.version(sentence)];
  const naming = (name: Word[], length: number): Statement | undefined =>
    from + length >= words.length || leansOnContext([...name, ...words.slice(from + length)], name.length - 1)
      ? undefined
      : { ...plain, frame: name, from: from + length, subject: { key: subjectKey(name), end: from + length } };

  // Under "## csv", this module may be csv or the whole.
  const heading = setting.heading(sentence)?.text ?? "";
  const namesPart = /^\p{Ll}\S*$/u.test(heading) || setting.isProperName(heading);
  if (topic && new RegExp(`^ this (?:${SOFTWARE}) $`).test(opening) && mainVerb(words, from) === from + 2)
    return namesPart ? { ...plain, frame: labelled(heading) } : naming(verbatim(topic), 2);
  // At the very start, "this" can only be the document or what its title names.
  if (sentence.number === 1 && opening === " this is " && !setting.heading(sentence)) {
    const isSoftware = anyOf(`${SOFTWARE}|implementation`).test(phrase(words, from, from + 6));
    return naming(verbatim(topic && isSoftware && !sentence.text.includes(topic) ? topic : "This"), 1);
  }
  const colon = words.findIndex(({ key, nested }) => !nested && (key === ":" || isDash(key)));
  // "Recovery time: This measures…" defines its label. A speaker has only one word.
  if (sentence.block.kind === "item" && colon > from + 1 && colon < from + 8 && mainVerb(words, from, colon) < 0) {
    const defines = /^ (?:this|it) (?:defines|specifies|measures|refers|describes|involves) /;
    if (defines.test(phrase(words, colon + 1))) return naming(words.slice(from, colon), colon + 2 - from);
  }
  const release = version ? `Version ${version}` : setting.release;
  if (release && /^ this (?:release|version) $/.test(opening) && mainVerb(words, from) === from + 2)
    // Under one feature's heading, what "this release" lacks may be said of that feature only.
    return !version && heading && NEGATION.test(phrase(words))
      ? { ...plain, frame: labelled(heading) }
      : naming(given(release), 2);
  const previous = setting.previous(sentence);
  // After a README's first line, "It reads…" goes on about what that line describes.
  if (topic && previous?.number === 1 && GOES_ON.test(phrase(words, from)) && leansOnContext(words, from)) {
    if (statementsOf(setting, previous)[0]?.frame[0]?.text === topic) return naming(verbatim(topic), 1);
  }
  const name = antecedent(setting, sentence);
  if (!name || !words[from]!.key.includes("'")) return name && naming(name, 1);
  // "It's" may also be "it has".
  if (words[from + 1]?.tag === "VERB" || words[from + 1]?.key === "been") return undefined;
  const expanded = words.toSpliced(from + 1, 0, ...given(words[from]!.key.endsWith("s") ? "is" : "are"));
  const named = naming(name, 1);
  return named && { ...named, words: expanded };
}

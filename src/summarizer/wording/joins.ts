import {
  anyOf,
  CONDITION,
  isAuxiliary,
  isFiniteVerb,
  isGerund,
  isImperative,
  isNoun,
  mainVerb,
  NEGATION,
  REPORTING,
  startsClause,
} from "./grammar.js";
import { type Place, spell } from "./lattice.js";
import { leansOnContext } from "./pronouns.js";
import type { Setting } from "./setting.js";
import { opening } from "./spelling.js";
import { type Statement, YOU } from "./statement.js";
import { phrase, textOf, type Word } from "./words.js";

/** A statement with its places in a lattice. */
export interface Unit {
  statement: Statement;
  /** Whether its sentence comes right after the one before it in the line. */
  follows: boolean;
  /** Where it stands in relation to the one before it. */
  distance: "same paragraph" | "next item" | "same section" | "other section";
  at: (position: number) => Place;
}

const ROOM = { related: 38, neighbours: 34, distant: 28 };
const SEMICOLON_COST = 4;
/** A verb that follows one of these with "and" could be read as part of its clause. */
const OPENS_CLAUSE = anyOf("that|because|who|which|so|since|after|but|ensure|sure");
const BARE_THIS = / , (?:this|that) (?:will|would|can|is|\w+s) /;
const LABEL = /^ (?:\S+ ){1,5}(?::|--?|[–—]) /;

const isLabelled = ({ frame, words, from }: Statement): boolean =>
  frame.at(-1)?.key === ":" || LABEL.test(phrase(words, from));
/** Whether it lacks a subject or a verb, as a command and "A client built for speed" do. */
const isCommand = ({ subject, words, from }: Statement): boolean =>
  subject?.key === YOU ||
  (words[mainVerb(words, from) - 1]?.key === "," && isImperative(words, mainVerb(words, from))) ||
  mainVerb(words, from) < 0 ||
  /^(?:this|it|them)$/.test(isNoun(words[from]) || words[from]!.tag === "VERB" ? (words[from + 1]?.key ?? "") : "") ||
  (/^an?$/.test(words[from]!.key) &&
    /^ (?:built|made|(?:design|optimiz|intend)ed) for /.test(phrase(words, mainVerb(words, from))));

/** Whether two statements hold under the same heading or version, which the first may have as its subject. */
function sharesScope({ scope = [], frame }: Statement, { scope: other = [] }: Statement): boolean {
  return textOf(scope) === textOf(other) || frame.some(({ text }) => text === other.at(-2)?.text);
}

const nounStems = (words: readonly Word[]): string[] =>
  words.filter(isNoun).map(({ text }) => text.toLowerCase().replace(/s$/, ""));

/** Whether two whole clauses name the same thing, and whether that thing is the subject of the second. */
function topicShared(first: Statement, second: Statement): "subject" | "noun" | undefined {
  const [before = [], after = []] = [first, second].map(({ frame, words, from }) =>
    mainVerb(words, from) < 0 ? [] : nounStems([...frame, ...words.slice(from)]),
  );
  if (!before.some((stem) => stem.length > 2 && after.includes(stem))) return undefined;
  const subject = nounStems([...second.frame, ...second.words.slice(second.from, second.subject?.end ?? 0)]);
  // A thing that the first only mentions in passing, after "in" or "using", is not what it is about.
  const verb = mainVerb(first.words, first.from);
  const aside = first.words.findIndex((word, at) => at > verb + 1 && (word.tag === "ADP" || isGerund(word)));
  const core = nounStems([...first.frame, ...first.words.slice(first.from, aside < 0 ? undefined : aside)]);
  return subject.length > 0 && subject.every((stem) => core.includes(stem)) ? "subject" : "noun";
}

const size = ({ frame, words, from }: Statement): number =>
  frame.length + words.slice(from).filter(({ tag, nested }) => tag !== "PUNCT" && !nested).length;

/** The most words in which two whole clauses still read as one thought. The less they share, the fewer. */
function roomFor(first: Statement, { statement, follows, distance }: Unit, joint: "and" | "semicolon"): number {
  const topic = topicShared(first, statement);
  if (follows && (topic || distance === "same paragraph"))
    return (topic ? ROOM.related : ROOM.neighbours) - (joint === "and" ? 0 : SEMICOLON_COST);
  if (joint === "semicolon") return 0;
  if (topic === "subject") return distance === "other section" ? ROOM.distant : ROOM.related;
  const listed = distance === "next item" && first.subject && statement.subject;
  return listed || (topic && distance === "same paragraph") ? ROOM.distant : 0;
}

/**
 * The way from the end of one statement into the next, with a joint that adds no claim: "but", "so" and "which" only
 * where the document has them, and a semicolon where "and" would pull the second under the first one's "if".
 */
export function join(
  setting: Setting,
  first: Statement,
  unit: Unit,
  { whole, last, smooth }: { whole: boolean; last: boolean; smooth: boolean },
): Place | undefined {
  const { statement, follows, distance, at } = unit;
  // A scope is said once, and then holds for the whole line.
  const shared = follows || sharesScope(first, statement);
  const second = shared ? { ...statement, scope: [] } : statement;
  const into = (joint: string[], rest: Partial<Statement> = {}) =>
    spell(joint, opening(setting, { ...second, ...rest }, at, "clause"));
  const said = phrase(first.words, first.from);
  // Nothing can follow a quotation that brings its own full stop.
  if (/ [.!] ["”'] $/.test(said)) return undefined;
  if (!shared || (!follows && isLabelled(first) && first.subject?.key !== second.subject?.key)) {
    const spills = (isLabelled(first) || first.scope?.length) && !isLabelled(second) && !second.scope?.length;
    return smooth ? undefined : into(spills ? [";", " separately", ","] : [";"]);
  }
  const scoped =
    first.frame.at(-1)?.tag === "PUNCT" ||
    CONDITION.test(said) ||
    REPORTING.test(said) ||
    /^ (?:to|for|on|in|with) | (?:unless|until|because) /.test(said);
  const leans = follows && second.needs === "previous sentence";
  // What "it" stands for may lie in any part of the sentence before.
  if (leans && !whole) return undefined;
  const namesSomeone = [...first.frame, ...first.words].some(({ tag }) => tag === "PROPN");
  if (leans && !namesSomeone && /^(?:he|she|his|her)\b/.test(second.words[second.from]?.key ?? "")) return undefined;

  // In "if the lock is off, this does nothing", "this" would pass to the first statement.
  if (smooth && !follows && BARE_THIS.test(phrase(second.words, second.from))) return undefined;

  const adjacent = follows && whole;
  if (adjacent && second.link && second.link !== "and" && !said.includes(` ${second.link} `))
    return into([",", ` ${second.link}`]);
  const sameSubject =
    !leans && second.subject && first.subject?.key === second.subject.key && second.subject.key !== "there"
      ? second.subject
      : undefined;
  const length = size(first) + size(second);
  if (smooth && !leans && length > ROOM.related) return undefined;
  // Any two sentences may say "we" or give a command.
  const loosely = !follows && distance !== "next item" && /^(?:i|we|you|\(you\))$/.test(sameSubject?.key ?? "");
  // Between two steps that are not neighbours, there are others.
  if (smooth && loosely && sameSubject?.key === YOU) return undefined;
  if (sameSubject && !(smooth && loosely && (distance === "other section" || !topicShared(first, second)))) {
    const bare = { frame: [], from: sameSubject.end };
    // The first one's own label moves up beside the shared one, where it would cover the second too.
    if (first.frame.at(-1)?.key === ":")
      return LABEL.test(said) ? (smooth ? undefined : into([";"])) : into([";"], bare);
    // After "we vote, and the count follows", a bare verb would belong to the count.
    const changesSubject = first.words.some(
      ({ key }, at) =>
        at > first.subject!.end && /^(?:and|or|[,;:—–-])$/.test(key) && startsClause(first.words, at + 1),
    );
    // In "we may have paid and cut", the "may" would reach the second verb too.
    const helped =
      isAuxiliary(first.words[first.subject!.end]) &&
      !/^(?:is|are|was|were)$/.test(first.words[first.subject!.end]!.key) &&
      !isAuxiliary(second.words[sameSubject.end]) &&
      !second.words[sameSubject.end]?.key.endsWith("s");
    if (!scoped && !helped && !changesSubject && !NEGATION.test(said) && !OPENS_CLAUSE.test(said))
      return into(!last ? [","] : / (?:and|,) /.test(said) ? [",", " and"] : [" and"], bare);
    // Right after its own sentence before it, a pronoun is clearer than the name again.
    const pronoun = second.words[second.from - 1];
    if (adjacent && pronoun && /^(?:it|they|he|she)$/.test(pronoun.key)) return into([";"], { frame: [pronoun] });
  }
  const { words, from } = second;
  if (leans && words[from]?.key === "which") return into([","]);
  const comments =
    leans &&
    // After a sentence that itself leans on another, "that" may reach further back.
    !first.needs &&
    /^(?:this|that)$/.test(words[from]?.key ?? "") &&
    isFiniteVerb(words, from + 1) &&
    // "…the award to Ann, which is given yearly" would hang on the wrong noun.
    !/^(?:is|was|includes)$/.test(words[from + 1]?.key ?? "") &&
    (isAuxiliary(words[from + 1]) || !isAuxiliary(words[from + 2])) &&
    !leansOnContext(words, from + 1);
  if (comments && !/ (?:which|because) /.test(said)) return into([",", " which"], { from: from + 1 });
  const apart =
    scoped ||
    !last ||
    isLabelled(first) ||
    isLabelled(second) ||
    isCommand(first) !== isCommand(second) ||
    // A remark such as "Sadly" would spread to the second clause.
    first.words[first.from]!.key.endsWith("ly") ||
    mainVerb(first.words, first.from) < 0 ||
    /^ (?:instead|otherwise|or|alternatively) /.test(phrase(words, from));
  const crowded = said.includes(" , and ") || phrase(words, from).includes(" , and ");
  const joint = apart || crowded ? "semicolon" : "and";
  // A joint between strangers suggests a connection that the document does not make.
  const runsOn = length > roomFor(first, unit, joint) || / [;:] /.test(said + phrase(words, from));
  if (smooth && !leans && runsOn) return undefined;
  if (distance === "other section" && !sameSubject && !topicShared(first, second))
    return into([";", " separately", ","]);
  return into(joint === "and" ? [",", " and"] : [";"]);
}

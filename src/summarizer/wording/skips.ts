import {
  anyOf,
  CONDITION,
  EXCEPTION,
  isFiniteVerb,
  isImperative,
  isNoun,
  mainVerb,
  NEGATION,
  opensWith,
  REPORTING,
  startsClause,
  SWEEPING,
} from "./grammar.js";
import { shorterSeries } from "./series.js";
import { isDash, phrase, type Word } from "./words.js";

/** A stretch that a statement may leave out: where it goes on, and any words that take the stretch's place. */
export interface Skip {
  to: number;
  instead?: string[];
  /** Whether the stretch says nothing, so that no line keeps it. */
  always?: boolean;
  /** See `Place`. */
  trims?: boolean;
}

const FILLER =
  /^ (?:also|actually|really|very|simply|basically|essentially|unfortunately|therefore|ultimately|of course|in fact|quite|extremely|incredibly|obviously|indeed|definitely|certainly|easily|greatly|recently|finally|officially|successfully|significantly|dramatically|fully|truly|quickly|already|absolutely|strongly|clearly|closely|carefully|completely|totally|actively|seamlessly|thoroughly|constantly|continually|efficiently|rapidly|heavily|both(?= (?:the )?\S+ and )|various|(?<= )even(?= (?:more|\w+er) (?!than))|(?:lots|a lot) of|a (?:bunch|number|variety|range) of|that (?=(?:you|we|they) ))/;
const EMPTY =
  /^(?:also|actually|really|simply|basically|obviously|indeed|definitely|certainly|truly|incredibly|unfortunately|therefore|ultimately)$/;
const INTENSIFIER =
  /^(?:very|quite|extremely|greatly|easily|successfully|officially|essentially|absolutely|totally|seamlessly)$/;
const PRAISE =
  /^(?:great|incredible|amazing|exciting|wonderful|fantastic|handy|nice|powerful|whopping|awesome|neat|excellent|stunning|shocking)$/;
/** A thing that has one of these is still that thing without it, unless a rule asks for just such a one. */
const COLOUR =
  /^ (?:an? (?:useful|lightweight|comprehensive|robust|popular|dedicated|major|detailed|modern|flexible|unique|huge|massive|innovative|convenient|friendly|fun|cool)|the actual|(?:many|several|multiple|two|three|four|five|\d+) (?:different|separate|distinct)) \S+ (?!of |to )/;
const DEMANDS = anyOf("must|should|needs?|requires?|required|recommend\\w*|instead|rather|than|not|but");
/** An issue, a commit or a pointer to another place. */
const REFERENCE = /^ (?:(?:(?:pr ?)?#\d+|(?=\S*\d)[0-9a-f]{7,40}|@\S+|,) )+$|^ (?:see|via|thanks|pictured) /;
const DESCRIPTION = opensWith("which|who|such as|including|like|known as|called|pictured");
const QUALIFIER = anyOf(
  "or|optional\\w*|at (?:least|most)|up to|per|billed|rejected|withdrawn|cancell?ed|deprecated|experimental|unstable|" +
    "alpha|beta|preview|draft|planned|tentative\\w*|unconfirmed|untested|estimated?|probably|possibly|presumably|apparently|seems?|seemed|appears?|reportedly|note|in (?:conjunction|combination) with|combined with",
);
const LIMITS = [NEGATION, EXCEPTION, CONDITION, REPORTING, QUALIFIER];

const limitsNothing = (text: string): boolean => !LIMITS.some((limit) => limit.test(text));
const wordCount = (text: string): number => text.trim().split(" ").length;

/** What may be left out from each position on, without the statement saying anything that its sentence does not. */
export function skips(words: readonly Word[], from: number, cuts: readonly number[]): Skip[][] {
  const verb = mainVerb(words, from);
  return words.map((word, at) => {
    if (at <= from || (word.nested && words[at - 1]?.nested)) return [];
    if (word.nested) return [bracket(words, at) ?? []].flat();
    const marked = word.key === "," || isDash(word.key);
    return [
      (marked ? aside(words, from, verb, at) : padding(words, from, at)) ?? [],
      word.key === "," ? shorterSeries(words, from, at) : [],
      at === verb ? pastKind(words, from, verb) : [],
      cuts.includes(at) ? resumptions(words, cuts, at) : [],
    ].flat();
  });
}

/** "Kiln is a tool that sorts photos" also says that Kiln sorts photos. */
function pastKind(words: readonly Word[], from: number, verb: number): Skip[] {
  const [kind = ""] = /^ is an? (?:[^, ]+ ){1,3}?(?:that|which) /.exec(phrase(words, verb)) ?? [];
  const to = verb + wordCount(kind);
  const plain = words.slice(verb + 2, to - 1).every(({ tag }) => /^(?:ADJ|NOUN|PROPN)$/.test(tag));
  const acts =
    words[to]?.key.endsWith("s") &&
    (words[to].tag === "VERB" || (isNoun(words[to]) && /^(?:ADJ|DET)$/.test(words[to + 1]?.tag ?? "")));
  const named = !/^(?:there|here|this|that|it)$/.test(words[verb - 1]!.key) && verb - from < 5;
  return kind && plain && acts && named && limitsNothing(kind) ? [{ to }] : [];
}

/** Where a clause may end early, the sentence may also go on with its next clause. */
function resumptions(words: readonly Word[], cuts: readonly number[], at: number): Skip[] {
  const to = cuts.findLast((cut) => cut > at && /^ (?:;|, and) /.test(phrase(words, cut, cut + 2)));
  if (to === undefined) return [];
  const hasVerb = words.slice(at, to).some(({ tag }) => tag === "VERB" || tag === "AUX");
  const start = to + (words[to]?.key === ";" ? 1 : 2);
  // Without a subject of its own, the next verb could belong to a clause that was dropped.
  const clear = startsClause(words, start) ? !/ (?:that|which|who|so|because) /.test(phrase(words, at, to)) : !hasVerb;
  return clear && !/ (?:it|they|them|its|their|this|these|that|those|there|he|she|ones?) /.test(phrase(words, to))
    ? [{ to }]
    : [];
}

function bracket(words: readonly Word[], at: number): Skip | undefined {
  if (words[at]?.key !== "(" || !words[at].spaced) return undefined;
  let to = at;
  while (words[to]?.nested) to++;
  const inside = phrase(words, at + 1, to - 1);
  // The bracket is the object in "go with (a)", and holds the unit in "for 90 (seconds)".
  const needed = /^(?:ADP|DET|AUX|CCONJ|PART|NUM)$/.test(words[at - 1]?.tag ?? "") || /^ [a-z] $/.test(inside);
  // In "a new (interim) pass", it tells which kind.
  const qualifies =
    /^\p{Ll}+$/u.test(words[at + 1]?.text ?? "") && to - at <= 4 && /^(?:NOUN|PROPN|VERB)$/.test(words[to]?.tag ?? "");
  // In "data that is private (secret and harmful)", it tells what the adjective means.
  const defines = words[at - 1]?.tag === "ADJ" && to - at > 3;
  if ((needed || qualifies || defines) && !REFERENCE.test(inside)) return undefined;
  // An abbreviation stays if the sentence goes on to use it.
  return words[to - 1]?.key === ")" &&
    limitsNothing(inside) &&
    !/^ (?:with|for|on|in|from|of) /.test(inside) &&
    !phrase(words, to).includes(inside)
    ? { to, always: REFERENCE.test(inside), trims: !/\d/.test(inside) }
    : undefined;
}

function padding(words: readonly Word[], from: number, at: number): Skip | undefined {
  const [before, ahead] = [words[at - 1]?.key ?? "", phrase(words, at, at + 7)];
  const filler = FILLER.exec(ahead)?.[0];
  const praises =
    PRAISE.test(words[at]?.key ?? "") &&
    words[at]?.text === words[at]?.key &&
    /^(?:NOUN|ADJ)$/.test(words[at + 1]?.tag ?? "") &&
    // In "it makes a great gift", the praise is the claim.
    (!/^an?$/.test(before) || words[at + 1]?.tag === "ADJ") &&
    /^(?:DET|ADP|NUM)$/.test(words[at - 1]?.tag ?? "");
  const colours =
    COLOUR.test(phrase(words, at - 1, at + 3)) &&
    words[at]?.text === words[at]?.key &&
    /^(?:NOUN|ADJ)$/.test(words[at + 1]?.tag ?? "") &&
    !isImperative(words, from) &&
    !DEMANDS.test(phrase(words, from));
  const length = filler && ahead.startsWith(`${filler.trimEnd()} `) ? wordCount(filler) : Number(praises || colours);
  const next = words[at + length];
  if (!length || !words[at]?.spaced || !next?.spaced || next.nested) return undefined;
  if (filler?.startsWith(" that") && words[at - 1]?.tag !== "VERB") return undefined;
  // "Not very fast" is not "not fast", and "if a number of tests fail" is not "if tests fail".
  const head = phrase(words, from, at);
  if (
    NEGATION.test(head) ||
    CONDITION.test(head) ||
    head.startsWith(" only ") ||
    (length > 1 && (SWEEPING.test(head) || /^(?:the|these|our|your)$/.test(next.key))) ||
    /^(?:but|,|and|or|so|too|as|most|more|how|only|until|almost|nearly|less|very|quite|fairly|pretty|rather|extremely)$/.test(
      before,
    ) ||
    // "Quite a bit" is much, and "a bit" is little.
    (filler === " quite" && next.tag === "DET") ||
    /^(?:and|or|but|as|than|enough|many|deal)$/.test(next.key)
  )
    return undefined;
  const articleFits =
    !/^an?$/.test(before) ||
    (/^[a-z]/.test(next.text) && !/^[hu]/.test(next.key) && (before === "an") === /^[aeio]/.test(next.key));
  return articleFits
    ? { to: at + length, always: EMPTY.test(words[at].text), trims: praises || INTENSIFIER.test(words[at].text) }
    : undefined;
}

/** A stretch between two commas or two dashes. */
function aside(words: readonly Word[], from: number, verb: number, at: number): Skip | undefined {
  const mark = words[at]?.key;
  const end = words.findIndex((word, index) => index > at && word.key === mark && !word.nested);
  const after = words[end + 1];
  if (end < 0 || !after?.spaced) return undefined;
  const inside = phrase(words, at + 1, end);
  const past: Skip = { to: end + 1, trims: true };
  const beforeVerb = verb < 0 || verb > at;
  if (!limitsNothing(inside) || !(isNoun(words[at - 1]) || words[at - 1]?.nested)) return undefined;

  if (beforeVerb && !/^(?:ADP|SCONJ|ADV|PART|VERB)$/.test(words[from]?.tag ?? "")) {
    const listed =
      /^ (?:and|or) /.test(inside) ||
      (isNoun(words[at + 1]) && / and /.test(inside)) ||
      / , (?!\d+ )/.test(phrase(words, from, at));
    // "The product, called Kiln," would be left without its name.
    if (listed || /^ (?:i|we|you|he|she|they|it) /.test(inside) || /^ (?:called|named) /.test(inside)) return undefined;
    if (isFiniteVerb(words, end + 1)) return past;
    // After an age, the next aside still needs its comma.
    return /^ \d+ $/.test(inside) && /^(?:who|of|from|an?)$/.test(after.key) ? { to: end } : undefined;
  }
  const goesOn = /^(?:to|for|in|on|at|with|from|into|after|by)$/.test(after.key);
  return goesOn && (DESCRIPTION.test(inside) || /^ \d\d? $/.test(inside)) ? past : undefined;
}

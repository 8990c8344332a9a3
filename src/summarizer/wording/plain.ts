import {
  isAuxiliary,
  isFiniteVerb,
  isImperative,
  isNoun,
  isPastEvent,
  mainVerb,
  NEGATION,
  REPORTING,
} from "./grammar.js";
import { given } from "./statement.js";
import { phrase, retagged, type Word } from "./words.js";

/** Whether a phrase has the meaning that its shorter form has, going by the words around it. */
type Guard = (before: readonly Word[], after: readonly Word[]) => boolean;

const opensClause: Guard = (before) => !before.length || /^(?:[,;:]|please)$/.test(before.at(-1)!.key);
const affirmed: Guard = (before) => !NEGATION.test(phrase(before));
/** A second verb, as in "is able to read and to write", would be left without the words that it shares. */
const oneVerb: Guard = (_, after) =>
  !after.some(({ key }, at) => /^(?:and|or|but|,)$/.test(key) && /^(?:to|of|not)$/.test(after[at + 1]?.key ?? ""));
const beforeVerb: Guard = (before, after) =>
  /^(?:VERB|ADV|AUX)$/.test(after[0]?.tag ?? "") && !/^(?:not|never)$/.test(after[0]!.key) && oneVerb(before, after);
const asCommand: Guard = (before, after) =>
  opensClause(before, after) &&
  beforeVerb(before, after) &&
  !/^ (?:(?:already|also|still|\w+ly) )?(?:be|have|know) |^ do (?:, |$)/.test(phrase(after));
/** "To print, you need to log in" is "To print, log in". */
const afterPurpose: Guard = (before, after) =>
  /^ (?:in order )?to [^,]+, $/.test(phrase(before)) && asCommand(before, after) && !/ you /.test(phrase(after));
/** "Files that are kept on disk" are "files kept on disk", unless a second verb shares the "that". */
const beforeParticiple: Guard = (before, after) =>
  isNoun(before.at(-1)) &&
  before.some((_, at) => isFiniteVerb(before, at)) &&
  /^ (?:\w+ed|known|written|built|available|responsible) (?:by|in|on|to|for|with|from|at|as) /.test(phrase(after)) &&
  !/ (?:and|or|but) /.test(phrase(after));

const GLAD = "(?:\\w+ly |very |so )?(?:happy|pleased|excited|proud|thrilled|glad|delighted) to";
const RULES: [wordy: string, plain: string, guard?: Guard][] = [
  [
    "in order to|so as to|in an (?:effort|attempt) to(?=.* , )",
    "to",
    (before, after) =>
      !/^(?:DET|PRON|NUM|PROPN)$/.test(after[0]?.tag ?? "DET") && !/ (?:them|are|is) $/.test(phrase(before)),
  ],
  [
    "if you(?: want| need| wish| would like|'d like) to",
    "to",
    (before, after) => {
      const comma = after.findIndex(({ key }) => key === ",");
      const advises =
        isImperative(after, comma + 1) || /^ you (?:can|must|should|need) /.test(phrase(after, comma + 1));
      return !before.length && comma > 0 && advises && !/ (?:and|or|but|you|,) /.test(phrase(after, 0, comma));
    },
  ],
  [
    "at (?:this time|the moment|present)(?= , )",
    "currently",
    (before, after) => !before.length && !isPastEvent(after, mainVerb(after, 1)),
  ],
  ["an? (?:wide|broad|large) (?:range|variety|array) of", "many", (_, after) => /[^s]s$/.test(after[0]?.key ?? "")],
  ["(?:gives|provides) (you|us|users) (?:with )?the (?:ability|option) to", "lets $1", oneVerb],
  ["(?:enables|makes it possible for) (you|us|users|developers) to", "lets $1", oneVerb],
  ["should you", "if you", (before, after) => !before.length && / , (?:you|please|we) /.test(phrase(after))],
  [
    "here(?:'s| is) (?:the|a) (pattern|recipe|script|trick|solution|way) (i|we) (figured out|came up with|found|used|wrote)(?= (?:, )?(?:for|to) )",
    "$2 $3 a $1",
    (before) => !before.length,
  ],
  ["here(?= is | was | refers )", "", (before) => /^ the (?:\w+ ){1,2}$/.test(phrase(before)) && isNoun(before.at(-1))],
  ["for this(?= $)", "", (before) => /^ (?:i|we) (?:decided to use|used) /.test(phrase(before))],
  ["(?:due|owing) to the fact that", "because"],
  ["(?:despite|in spite of) the fact that", "although"],
  ["in the event that", "if"],
  ["in spite of", "despite"],
  ["prior to", "before", (_, after) => !after.slice(1, 5).some(({ key }) => key.endsWith("ing"))],
  ["until such time as", "until"],
  ["with the exception of", "except for"],
  ["(?:with|in) regards? to", "regarding"],
  ["at (?:the present time|this point in time)", "now"],
  ["from time to time", "sometimes"],
  ["on an? (daily|weekly|monthly|quarterly|yearly) basis", "$1"],
  ["on a regular basis", "regularly"],
  [
    "whether or not",
    "whether",
    (before) => / (?:\w*(?:check|decid|determin|know|indicat|ask|tell|control)\w*|of|on) $/.test(phrase(before)),
  ],
  ["the majority of(?= the | our )", "most of"],
  ["(all|both) of(?= (?:the|our|your|its|their|these) )", "$1"],
  ["each and every", "every"],
  ["a (?:large|great|huge) number of", "many", (before) => !/ (?:such|quite) $/.test(phrase(before))],
  ["(?:is|are|am) (?:not able|unable) to", "cannot", beforeVerb],
  [
    "(?:is|are|am) able to|(?:has|have) the ability to",
    "can",
    (before, after) =>
      beforeVerb(before, after) &&
      !/^(?:AUX|PART)$/.test(before.at(-1)?.tag ?? "AUX") &&
      !/ (?:to|will|must|should|can|may|do|does|\w+n't) /.test(phrase(before)),
  ],
  ["allows (you|us|them|users|developers|people|teams) to", "lets $1", oneVerb],
  ["allow (you|us|them|users|developers|people|teams) to", "let $1", oneVerb],
  ["(helps? (?:you|us|them)) to", "$1", beforeVerb],
  ["makes use of|utili[sz]es", "uses"],
  ["make use of|utili[sz]e", "use"],
  ["(?:provides|offers) support for(?= \\w+ing )", "supports"],
  ["made (?:the|a) decision to", "decided to"],
  ["take into (?:account|consideration)", "consider"],
  ["(?:have|take) a look at", "look at"],
  ["(is|are) in the process of(?= \\w+ing )", "$1"],
  ["(is|are) going to(?= be )", "will"],
  ["approximately(?= [$£€]?\\d)", "about"],
  ["such as , but not limited to ,|including ,? ?but not limited to(?: ,)?", "including"],
  [`(we|i)(?:'re|'m| are| am) ${GLAD} (present|introduce|welcome|release|launch)`, "$1 $2", affirmed],
  [`(we're|we are|i'm|i am) ${GLAD} announce(?! that)`, "$1 announcing"],
  [`is ${GLAD} announce`, "has announced"],
  [`are ${GLAD} announce(?! that)`, "have announced"],
  [`is ${GLAD} (present|introduce|welcome)`, "$1s", (_, after) => !/ and /.test(phrase(after, 0, 2))],
  [
    "it(?:'s| is) (?:very |also )?(?:important|essential|crucial|vital) to(?! note| remember)",
    "",
    (before, after) =>
      !before.length &&
      asCommand(before, after) &&
      !REPORTING.test(phrase(after)) &&
      !/ (?:but|it) /.test(phrase(after)),
  ],
  [
    "there (?:is|are) ((?:an?|many|several|some|two|three|four|five) (?:[\\w-]+ ){0,4}?[\\w-]+) (?:that|which|who)",
    "$1",
    (before, after) => !before.length && isFiniteVerb(after, 0) && !/ (?:[,;:]|and|but) /.test(phrase(after)),
  ],
  ["please(?! note)", "", asCommand],
  ["(?:be|make) sure to|remember to|don't forget to", "", asCommand],
  ["(?:you will|you'll|you) (?:first )?(?:need|have) to|you must", "", afterPurpose],
  ["(?:you will|you'll) need", "you need"],
  ["(?:that|which|who) (?:is|are)", "", beforeParticiple],
  [
    "(?:, )?(?:as well|too)(?= $)",
    "",
    (before) => !/ (?:as|work\w*|do|does|not|just|might|may) $| other /.test(phrase(before)) && affirmed(before, []),
  ],
  ["by @\\S+(?: in \\S+)?(?= $)", "", (before) => !before.some(isAuxiliary)],
  ["[:;]-?\\)", ""],
  [
    ":(?:white_check_mark|heavy_check_mark|warning|tada|rocket|bulb|memo|sparkles) :|(?:✅|👉|💡|⚠|ℹ|📝|🎉)\\uFE0F?",
    "",
    (before) => !before.length,
  ],
];
const PATTERNS = RULES.map(([wordy, plain, guard]) => ({
  pattern: new RegExp(`^ (?:${wordy})(?= )`, "u"),
  plain,
  guard,
}));
const ANY = new RegExp(RULES.map(([wordy]) => ` (?:${wordy})(?= )`).join("|"), "u");

/** The words with each wordy phrase in its plain form, which is shorter and means the same. */
export function inPlainWords(words: Word[]): Word[] {
  if (!ANY.test(phrase(words))) return words;
  const said: Word[] = [];
  for (let at = 0; at < words.length;) {
    const { length, instead } = plainForm(said, words.slice(at)) ?? { length: 1, instead: [words[at]!] };
    said.push(...instead);
    at += length;
  }
  return said.length > 2 ? retagged(said) : words;
}

function plainForm(before: readonly Word[], rest: readonly Word[]): { length: number; instead: Word[] } | undefined {
  const text = phrase(rest);
  for (const { pattern, plain, guard } of PATTERNS) {
    const [wordy] = pattern.exec(text) ?? [];
    if (!wordy) continue;
    const matched = rest.slice(0, wordy.trim().split(" ").length);
    const keys = text.replace(pattern, `${plain}\n`).split("\n")[0]!.match(/\S+/g) ?? [];
    const instead = keys.map((key) => matched.find((word) => word.key === key) ?? given(key === "i" ? "I" : key)[0]!);
    // Quotations, titles and code stay as they are.
    const isFixed = (word: Word, at: number) =>
      word.nested ||
      !word.key ||
      (!instead.includes(word) && before.length + at > 0 && /^(?!I')\p{Lu}/u.test(word.text));
    if (!matched.some(isFixed) && (guard?.(before, rest.slice(matched.length)) ?? true))
      return { length: matched.length, instead };
  }
  return undefined;
}

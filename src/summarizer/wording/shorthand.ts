import type { Sentence } from "../../text/document.js";
import { hasSecondCommand, isAuxiliary, mainVerb, thirdPerson } from "./grammar.js";
import { leadingLabel } from "./openings.js";
import { leansOnContext } from "./pronouns.js";
import type { Setting } from "./setting.js";
import { given, mark, type Statement, subjectKey } from "./statement.js";
import { canBeVerb, isCommonWord } from "./tagger.js";
import { phrase, retagged, type Word } from "./words.js";

/** In a changelog these tell what the version does. "Use" or "update" may tell the reader what to do. */
const CHANGES = /^(?:add|fix|drop|improve|support|allow|rename|deprecate|introduce|prevent|speed|implement|expose)$/;

const TIME =
  /^ (\d\d?:\d\d(?::\d\d)?(?:[ap]m| [ap]\.?m\.?)?(?: (?:utc|gmt|bst|cest|cet|[ecmp][sd]?t))?) (?:([:,—–-]|--) (?!\d\d?:)|(?![—–-]))/;

/** The whole sentence that the shorthand of minutes or of a changelog stands for, if it is such. */
export function spelledOut(setting: Setting, sentence: Sentence, plain: Statement): Statement | undefined {
  const { words, from } = plain;
  if (/^ (?:agreed|decided|resolved) (?:to|that|not to) /.test(phrase(words, from)))
    return { ...plain, frame: given("It was") };
  const owner = Math.max(from, (leadingLabel(words)?.length ?? -1) + 1);
  if (assignsTask(setting, words.slice(owner))) {
    const subject = owner === from ? { key: subjectKey([words[from]!]), end: from + 1 } : undefined;
    return { ...plain, words: retagged(words.toSpliced(owner + 1, 0, ...given("is"))), subject };
  }

  const [version, verb] = [setting.version(sentence), words[from]!];
  if (!version || !CHANGES.test(verb.key) || hasSecondCommand(words) || mainVerb(words, from + 1, from + 5) >= 0)
    return undefined;
  if (/^(?::|for|of)$/.test(words[from + 1]?.key ?? ":") || !setting.opensBlock(sentence)) return undefined;
  const [frame, key] = [given(`Version ${version}`), thirdPerson(verb.key)];
  const said = words.with(from, { ...verb, text: key, key, tag: "VERB" });
  return { ...plain, frame, words: said, subject: { key: subjectKey(frame), end: from } };
}

/** "14:02 A deploy starts" says that a deploy starts at 14:02. */
export function timelineEntry(plain: Statement): Statement | undefined {
  const { words } = plain;
  const [, time, dash = ""] = TIME.exec(phrase(words)) ?? [];
  const end = time?.split(" ").length ?? 0;
  const from = end + Number(dash !== "");
  // In "10:30 is too late", the time is the subject.
  if (
    !time ||
    !words[from] ||
    (!dash &&
      (isAuxiliary(words[from]) ||
        (/^(?:ADP|CCONJ|VERB)$/.test(words[from].tag) && words[from].text === words[from].key)))
  )
    return undefined;
  const frame = [...given("At"), ...words.slice(0, end), mark(mainVerb(words, from) > from ? "," : ":")];
  return { frame, words, from, needs: leansOnContext(words, from) ? "previous sentence" : undefined };
}

/** "Ann to book a room", and no second task for someone else. */
function assignsTask(setting: Setting, words: readonly Word[]): boolean {
  const [name, to, verb] = words;
  if (!name || to?.key !== "to" || !verb || verb.text !== verb.key || !canBeVerb(verb.key)) return false;
  const isPerson = name.tag === "PROPN" || !isCommonWord(name.key) || setting.isName(name.text);
  const hasObject = words.slice(3, 5).some(({ tag }) => /^(?:DET|ADP|PRON|PROPN|SCONJ)$/.test(tag));
  return isPerson && hasObject && !words.slice(3, 7).some(isAuxiliary) && !/ (?:,|;|and) \S+ to /.test(phrase(words));
}

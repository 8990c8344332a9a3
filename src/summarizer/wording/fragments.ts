import type { Sentence } from "../../text/document.js";
import {
  hasSecondCommand,
  isAuxiliary,
  isFiniteVerb,
  isGerund,
  isImperative,
  isNoun,
  mainVerb,
  opensWith,
  startsClause,
  thirdPerson,
} from "./grammar.js";
import { changeVerb, DESCRIBING, DISOWNING, DISTANCING, FIXES, headingName, isSignature, stems } from "./headings.js";
import { leadingLabel, pastConnectives } from "./openings.js";
import { inScope } from "./scope.js";
import type { Setting } from "./setting.js";
import { given, labelled, type Statement, subjectKey, verbatim } from "./statement.js";
import { canBeVerb } from "./tagger.js";
import { phrase, type Word } from "./words.js";

const LONGEST_LABEL = 6;
const MODAL = /^(?:can|will|would|should|may|must|might)$/;
const KIND_OF_SOFTWARE =
  /^(?:library|module|package|tool|toolkit|utility|util|plugin|extension|framework|client|server|implementation|polyfill|ponyfill|shim|expression|function|helper|wrapper|parser|compiler|generator|loader|formatter|linter|validator|logger|adapter|driver|engine|interface|api|cli|binding|component|preset|collection|set|list|structure)$/;
/** What a function does. "Use", "call" and "pass" tell its reader what to do. */
const DOES =
  /^(?:return|get|set|create|check|test|add|remove|delete|save|find|parse|convert|read|write|load|clear|build|generate|compute|turn|append|send|emit|close|open|start|stop|register|resolve|format|compare|print|serialize|encode|decode|validate|update|run|sign)s?$/;
const NOT_A_TAGLINE = opensWith("do|don't|never|always|please|use|try|note|welcome|this|these");

/** Whether a sentence lacks a subject or a verb, as list items and taglines do. */
export function isFragment(setting: Setting, sentence: Sentence, { words, from }: Statement): boolean {
  if (openingVerb(setting, sentence) ?? isTagline(setting, sentence)) return true;
  const verb = mainVerb(words, from);
  // "Tentatively moved to May" does not say what moved.
  if (verb >= 0) return verb === from + 1 && /^ \w+ly \w+ed (?:to|from|for|until) /.test(phrase(words, from));
  const closed = /[.!?:]["”’')]*$/.test(sentence.text);
  const verbLike = words.some(
    ({ tag, key }, at) =>
      (tag === "VERB" && !key.endsWith("ing") && words[at - 1]?.key !== "to") ||
      tag === "AUX" ||
      (words[0]!.key === "the" && at > 1 && at < 4 && key.endsWith("s") && canBeVerb(key.slice(0, -1))) ||
      (sentence.block.kind === "paragraph" &&
        at < words.length - 2 &&
        (at === from ? canBeVerb(key) : isNoun(words[at - 1]) && canBeVerb(key.replace(/s$/, "")))),
  );
  // The tagger misses some verbs, so a sentence with a full stop gets the benefit of the doubt.
  return !closed || !verbLike;
}

/** Whether a README opens with "A parser for dates" or "Parse any date", which describe what its title names. */
function isTagline(setting: Setting, sentence: Sentence): boolean {
  if (sentence.number > 1 || !setting.topic || setting.heading(sentence)) return false;
  const { words } = setting.wordsOf(sentence);
  const text = phrase(words);
  if (text.startsWith(` ${setting.topic.toLowerCase()} `) || NOT_A_TAGLINE.test(text)) return false;
  const head = words.slice(0, words.findIndex(({ key }) => /^(?:that|which|to|for|with)$/.test(key)) + 1);
  const named =
    head.length > 2 &&
    !head.some((word, at) => isAuxiliary(word) || (isFiniteVerb(words, at) && word.key.endsWith("s")));
  return (
    isImperative(words, 0) ||
    ((named || mainVerb(words, 0) < 0) && !words.some(isAuxiliary) && !/^(?:PRON|ADP|SCONJ)$/.test(words[0]!.tag))
  );
}

/** The verb of "Reads JPEG files" or "Fixed a crash", whose subject is left out. */
function openingVerb(setting: Setting, sentence: Sentence): string | undefined {
  const all = setting.wordsOf(sentence).words;
  // "Note: skips links" lacks its subject as much as "Skips links" does.
  const words = all.slice(all[1]?.key === ":" ? pastConnectives(all).from : 0);
  const [word, next] = words;
  if (!word || !next) return undefined;
  if (MODAL.test(word.key) && /^(?:VERB|AUX|ADV)$/.test(next.tag)) return word.key;
  // "United Airlines wrote…" and "Controlled studies of the kind are…" have their subject.
  const hasClause =
    sentence.block.kind === "paragraph" && word.key.endsWith("ed") && mainVerb(words, 1, words.length - 1) > 1;
  if (!lacksSubject(words) || (hasClause && !setting.version(sentence)) || pastConnectives(words).from)
    return undefined;
  if (word.tag === "VERB") return word.key;
  // The tagger takes "Sorts" for a noun. An object after it, or a verb at the head of the item before, says otherwise.
  const before = setting.wordsOf(setting.itemBefore(sentence) ?? sentence).words;
  const likeNeighbour =
    before[0]?.tag === "VERB" && before[0].key.endsWith("s") && lacksSubject(before) && mainVerb(words, 0) < 0;
  const underCode = namesCode(setting, setting.heading(sentence)?.text ?? "") && setting.opensBlock(sentence);
  if (
    underCode &&
    word.key.endsWith("s") &&
    [1, 2].some((cut) => canBeVerb(word.key.slice(0, -cut))) &&
    mainVerb(words, 1, 3) < 0 &&
    next.tag !== "ADP" &&
    next.key !== "to"
  )
    return word.key;
  return word.tag === "NOUN" && (/^(?:an?|the|all|true|false|if|whether)$/.test(next.key) || likeNeighbour)
    ? word.key
    : undefined;
}

function lacksSubject(words: readonly Word[]): boolean {
  const key = words[0]?.key ?? "";
  const comma = words.findIndex(({ key, nested }) => key === "," && !nested);
  if (!/(?:[^s']s|[^e]ed)$/.test(key) || (key.endsWith("ed") && comma > 0 && startsClause(words, comma + 1)))
    return false;
  const later = mainVerb(words, 1, 7);
  return words[1]?.key !== "of" && !isAuxiliary(words[later]) && !isFiniteVerb(words, 1);
}

/** A fragment takes its subject from its heading or the title. */
export function fragmentStatement(setting: Setting, sentence: Sentence, plain: Statement): Statement {
  const { words, from } = plain;
  const heading = (setting.disowning(sentence) ?? setting.heading(sentence))?.text ?? "";
  const [{ topic }, version, verb] = [setting, setting.version(sentence), openingVerb(setting, sentence)];
  const framed = (frame: Word[]): Statement => ({ ...plain, frame, subject: { key: subjectKey(frame), end: from } });
  const previous = setting.opensBlock(sentence) ? undefined : setting.previous(sentence);
  // Above a list of its own, "Too costly" is said of those items.
  const judgesItems = setting.hasItems(sentence) && /^(?:ADJ|ADP|ADV)$/.test(words[from]?.tag ?? "");
  if (judgesItems || (previous && !(verb && openingVerb(setting, previous))))
    return { ...plain, needs: "what a line cannot show" };

  if (version) {
    const change = changeVerb(heading);
    if (verb) return framed(given(`Version ${version}`));
    if (change) return framed(given(`Version ${version} ${change}`));
    return framed(
      labelled(
        heading.includes(version) ? `Version ${version}` : `${FIXES.test(heading) ? "Fixed" : heading} in ${version}`,
      ),
    );
  }
  const top = sentence.block.depth <= 1;
  const describesTopic = topic && top && (!heading || DESCRIBING.test(heading)) && !DISTANCING.test(heading);
  const describes = verb !== undefined && !verb.endsWith("ed");
  if (describes && describesTopic) return framed(verbatim(topic));
  if (describes && top && namesCode(setting, heading)) return framed(verbatim(headingName(heading)));
  // Under the title "brace-expansion", "Brace expansion" is no command.
  const repeatsTitle = stems(sentence.text).slice(0, 2).join() === stems(topic ?? "").join();
  if (topic && isTagline(setting, sentence) && isImperative(words, from) && !repeatsTitle)
    return framed([...verbatim(topic), ...given("lets you")]);
  if (
    verb?.endsWith("ed") &&
    words.length > LONGEST_LABEL &&
    !DISOWNING.test(heading) &&
    /^(?:DET|NOUN|PROPN|PART|SCONJ)$/.test(words[from + 1]?.tag ?? "")
  )
    return inScope(setting, sentence, plain);
  const link = describesTopic && !heading ? linkToTagline(words.slice(from)) : undefined;
  if (topic && link) return framed([...verbatim(topic), ...given(link)]);

  const label = headingName(heading) || (topic ?? setting.document.title);
  // One of several steps is not what the heading names, and a list in running text is not what the title does.
  const belongs =
    (sentence.block.marker !== "number" || !/\b(?:steps|stages|phases)$/i.test(heading)) &&
    (heading || (topic && !leadingLabel(words)) || !setting.parent(sentence));
  const listed = sentence.block.kind === "item" ? top && belongs : describesTopic && !heading;
  return listed && label && label.split(" ").length <= LONGEST_LABEL
    ? { ...framed(labelled(label)), scope: inScope(setting, sentence, { ...plain, frame: verbatim(label) }).scope }
    : { ...plain, needs: "what a line cannot show" };
}

/** The words that make a sentence of a name and "A parser for dates", "Parser for dates" or "Tools for dates". */
function linkToTagline(words: readonly Word[]): string | undefined {
  const end = words.findIndex(
    (word, at) =>
      word.tag === "ADP" ||
      (isGerund(word) && KIND_OF_SOFTWARE.test(words[at - 1]?.key ?? "")) ||
      /^(?:that|which|to|for|\()$/.test(word.key),
  );
  const head = end < 0 ? words : words.slice(0, end);
  const [first = "", noun = ""] = [head[0]?.text.toLowerCase(), head.at(-1)?.key];
  // The tagger may have missed the verb of "The council met to vote", which a label leaves true.
  if (head.slice(0, 4).some(({ tag, key }) => tag === "VERB" && !key.endsWith("ing"))) return undefined;
  if (/^(?:an?|the)$/.test(first)) return "is";
  if (head.some(({ tag }) => /^(?:DET|PRON)$/.test(tag))) return undefined;
  if (noun.endsWith("s") && KIND_OF_SOFTWARE.test(noun.replace(/ies$/, "y").replace(/s$/, ""))) return "provides";
  // Whether "a" or "an" goes before "HTTP" or "universal" is a matter of sound.
  const spoken = /^(?!u|eu|one|ho)(?:[aeio]|.[aeiouyhlrt]|s[cmp])/.test(first) && /^.\p{Ll}/u.test(head[0]?.text ?? "");
  return KIND_OF_SOFTWARE.test(noun) && spoken ? (/^[aeio]/.test(first) ? "is an" : "is a") : undefined;
}

/** Whether a heading is the name of a function, an option or the like. */
const namesCode = (setting: Setting, heading: string): boolean =>
  isSignature(heading) || (/^[.\p{Ll}]/u.test(heading) && setting.isProperName(heading));

/** Right under a function's name, "Return a stream" tells what the function does. */
export function describingCode(setting: Setting, sentence: Sentence, plain: Statement): Statement | undefined {
  const { words, from } = plain;
  const [heading, verb] = [setting.heading(sentence)?.text ?? "", words[from]!];
  const opens = !setting.earlierInSection(sentence).some(({ text }) => text.endsWith("."));
  if (!opens || sentence.block.kind !== "paragraph" || !isSignature(heading) || !DOES.test(verb.key)) return undefined;
  if (hasSecondCommand(words) || isAuxiliary(words[from + 1]) || /^(?:of|this|it)$/.test(words[from + 1]?.key ?? ""))
    return undefined;
  const [frame, key] = [verbatim(headingName(heading)), thirdPerson(verb.key.replace(/(?<!s)s$/, ""))];
  const said = words.with(from, { ...verb, text: key, key, tag: "VERB" });
  return { ...plain, frame, words: said, subject: { key: subjectKey(frame), end: from } };
}

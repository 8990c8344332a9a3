import { isQuoted, type Sentence } from "../../text/document.js";
import { cutPoints } from "./cuts.js";
import { anyOf, CONDITION, mainVerb } from "./grammar.js";
import {
  areParallel,
  DISTANCING,
  FIXES,
  headingName,
  isAgendaItem,
  isSignature,
  isSituation,
  isSpecific,
  LIMITING,
  stems,
} from "./headings.js";
import { blockLabel } from "./labels.js";
import { leadingLabel } from "./openings.js";
import { hasVagueSubject } from "./pronouns.js";
import type { Setting } from "./setting.js";
import { given, labelled, mark, type Statement, verbatim, YOU } from "./statement.js";
import { phrase, textOf, type Word } from "./words.js";

const [LONGEST_PARENT, LONGEST_PROCEDURE] = [7, 12];
const SUPPOSES =
  /^(?:for (?:example|instance), )?(?:suppose|imagine|assume|pretend|say (?:you|we|that)|let['’]s (?:say|suppose|imagine|assume))\b/i;
/** A former belief, whose correction stands in another sentence. */
const MISTAKEN =
  /^(?:at first,? |initially,? )?(?:I|we) (?:had |first |initially |always )?(?:thought|assumed|believed) (?!about |it (?:would|might) be |I'd )(?!.*\bbut\b)/i;
const NAMES_THE_FIX = anyOf("now|no longer|anymore|fix\\w*|resolved|correctly|properly");
const PERSONAL = anyOf("(?:it|they|he|she)(?:'\\w+)?|this is an?");
const UNREAL = anyOf("will|would|could|should|may|might|\\w+'(?:ll|d)|wants?|plans?|hopes?");
/** "The steps below are only for staff" limits the rest of its section. */
const LIMITS_WHAT_FOLLOWS =
  /\b(?:below|following)\b.{0,40}\b(?:specific to|only (?:for|to|appl)|appl(?:y|ies) (?:only )?(?:to|if|when))|\bunder the following (?:\S+ )?conditions?\b/i;
const OPEN_QUOTE = /(?:^|[\s(])["“]\p{L}[^"“”]*$/u;
const INTRODUCES_QUOTE =
  /:$|\b(?:said|says|wrote|writes|puts? it|quot\w+|according to|replied|asked|(?:cover|news) story|article|essay|interview|excerpt)\b/i;
/** After a block of code, these speak of a part of that code, or of what running it does. */
const EXPLAINS_CODE =
  /^ (?:the (?:\S+ ){1,2}(?:variable|line|call|loop|block|argument|operator|statement|part|bit) |(?:i|we) (?:add|us|set|pass)\w* code |replace code |when i )/;
/** In minutes, what these label is about the topic in the heading. */
const OUTCOME = /^(?:meeting )?(?:consensus|decision|conclusion|outcome|resolution|verdict)\b/i;

/** A statement with what its place in the document adds to it: a heading, a version, a speaker, a supposition. */
export function inScope(setting: Setting, sentence: Sentence, statement: Statement): Statement {
  const { words, from } = statement;
  const limited = setting.earlierInSection(sentence).some(({ text }) => LIMITS_WHAT_FOLLOWS.test(text));
  const explains =
    setting.followsCode(sentence) &&
    (EXPLAINS_CODE.test(phrase(words, from, from + 4)) || /^(?:and|or|but) /.test(sentence.text));
  const parent = setting.parent(sentence);
  const answers = parent?.block.kind === "item" && parent.text.endsWith("?") && /^\p{Ll}/u.test(sentence.text);
  const oneWay = /\b(?:either|one of.*):$/.test(setting.heading(sentence)?.text ?? "");
  const trailsOff = sentence.block.kind === "item" && /(?:\.{3}|…)$/.test(setting.heading(sentence)?.text ?? "");
  const mistaken = MISTAKEN.test(sentence.text);
  // Under "What to avoid", a "should" is the advice, and the heading would turn it around.
  const advises =
    /avoid|mistakes/i.test(setting.disowning(sentence)?.text ?? "") && / should (?!not |never )/.test(phrase(words));
  if (advises || limited || explains || answers || oneWay || trailsOff || mistaken || isOthersWords(setting, sentence))
    return { ...statement, needs: "what a line cannot show" };
  const supposition = setting.earlierInBlock(sentence).findLast(({ text }) => SUPPOSES.test(text));
  const previous = setting.previous(sentence);
  if (supposition && supposition !== previous) return { ...statement, needs: "what a line cannot show" };
  if (sentence.block.marker === "open-task")
    return { ...statement, scope: phrase(words, from, from + 3).includes(" : ") ? [] : labelled("To do") };
  if (sentence.block.marker === "done-task" && statement.subject?.key === YOU)
    return { ...statement, scope: labelled("Done") };

  const speaker = blockLabel(setting, sentence);
  const limits = [...sectionScope(setting, sentence, statement), ...(speaker ? labelled(speaker) : [])];
  const vague = !statement.frame.length && hasVagueSubject(words, from, setting.document.title);
  const bare = vague || OUTCOME.test(sentence.text) || statement.subject?.key === YOU || sentence.block.kind === "item";
  const scope = limits.length || !bare ? limits : subjectMatter(setting, sentence, statement);
  const leans =
    supposition ??
    (followsCondition(previous, sentence, statement) ||
      namesAnotherText(previous, sentence) ||
      (vague && previous && !scope.length && !isSpecific(nameOfSection(setting, sentence))));
  const needs = leans ? "previous sentence" : statement.needs;
  // At the head of a paragraph, "it" may stand for anything in the paragraph before, or for all of it.
  const unclear =
    needs === "previous sentence" &&
    previous &&
    setting.opensBlock(sentence) &&
    !setting.opensBlock(previous) &&
    PERSONAL.test(phrase(words, from, from + 4));
  return { ...statement, scope, needs: unclear ? "what a line cannot show" : needs };
}

/** Words in quotation marks are. A block quotation is the author's own note, unless it is introduced, signed or says "I". */
function isOthersWords(setting: Setting, sentence: Sentence): boolean {
  const earlier = setting.earlierInSection(sentence).filter(({ block }) => block === sentence.block);
  if (OPEN_QUOTE.test(earlier.map(({ text }) => text).join(" "))) return true;
  if (!isQuoted(sentence.block) || sentence.block.callout) return false;
  const { before, last } = setting.quotation(sentence);
  if (!before || /^\W*(?:note|warning|tip|important|caution)\b/i.test(setting.blockOf(sentence)[0]!.text)) return false;
  return (
    (/^(?:prose|list)$/.test(before.block.next) && INTRODUCES_QUOTE.test(before.text)) ||
    // After a command, it is what the command printed.
    (before.block.next === "code" && before.text.endsWith(":")) ||
    /\b(?:I|[Ww]e|[Mm]y)\b/.test(
      setting
        .blockOf(sentence)
        .map(({ text }) => text)
        .join(" "),
    ) ||
    /^["“—–-]|[—–] ?\p{Lu}[^.]*$/u.test(last.text)
  );
}

/** In "If the disk fills, the job stops. The log will be lost.", the condition holds for both. */
function followsCondition(previous: Sentence | undefined, sentence: Sentence, { words }: Statement): boolean {
  const said = phrase(words);
  if (/^ (?:instead|alternatively|(?:more )?specifically|in other words|(?:this|that) means) /.test(said))
    return /\b(?:if|when|while|unless)\b|^\S+(?: \S+){0,3}$/i.test(previous?.text ?? "");
  return (
    previous?.block === sentence.block &&
    /^(?:if|unless|otherwise|without)\b/i.test(previous.text) &&
    / (?:will|would|then|\w+'ll) /.test(said) &&
    !CONDITION.test(said)
  );
}

/** After "RFC 2 was accepted", "this RFC" is no longer the document itself. */
function namesAnotherText(previous: Sentence | undefined, { text, block }: Sentence): boolean {
  const kind = /\bthis (\p{L}+)/iu.exec(text)?.[1];
  return previous?.block === block && kind !== undefined && new RegExp(`\\b${kind} #?\\d`, "i").test(previous.text);
}

/** What the headings make of a sentence: "Non-goals", "Windows", a version in a changelog. */
function sectionScope(setting: Setting, sentence: Sentence, statement: Statement): Word[] {
  const { words, from, frame } = statement;
  const disowning = setting.disowning(sentence);
  if (disowning) return textOf(frame) === headingName(disowning.text) ? [] : labelled(headingName(disowning.text));
  const [version, heading] = [setting.version(sentence), setting.heading(sentence)?.text ?? ""];
  const listed = sentence.block.kind === "item";
  // Under "Fixed", "the app crashes" is what it no longer does.
  if (listed && FIXES.test(heading) && !frame.length && !NAMES_THE_FIX.test(phrase(words)))
    return labelled(version ? `Fixed in ${version}` : "Fixed");
  // Only what no line can leave out counts as said.
  const kept = textOf([...frame, ...words.slice(from, cutPoints(words, from).at(-1))]);
  if (version) {
    if (kept.includes(version)) return [];
    const apart =
      statement.subject?.key === YOU ||
      leadingLabel(words.slice(from)) !== undefined ||
      describesOldFault(words, mainVerb(words, from));
    return apart ? labelled(`Version ${version}`) : [...given(`In ${version}`), mark(",")];
  }
  const titled = stems(setting.document.title);
  const limits = setting.headings(sentence).filter((above, depth) => {
    const name = headingName(above.text);
    if (isAgendaItem(above.text)) return !kept.includes(name);
    if (!depth && isSignature(above.text)) return !kept.includes(name);
    const distances =
      !depth &&
      DISTANCING.test(name) &&
      name.split(" ").length <= LONGEST_PARENT &&
      (listed || !UNREAL.test(phrase(words)));
    if (distances) return !DISTANCING.test(kept);
    if (setting.isProperName(name) && isSpecific(name))
      return !`${kept} ${setting.document.title}`.toLowerCase().includes(name.toLowerCase());
    const [twin, limit] = [setting.siblings(above).find(({ text }) => areParallel(name, text)), LIMITING.exec(name)];
    const shared = limit ? [] : stems(twin?.text ?? "");
    const own = stems(limit?.[0] ?? name).filter((stem) => !shared.includes(stem));
    // A title that names both cases says nothing about which one this is.
    const namesBoth = twin && stems(twin.text).every((stem) => titled.includes(stem));
    const said = [...stems(kept), ...(namesBoth ? [] : titled)];
    return (limit ?? (twin && isSpecific(name))) && own.some((stem) => !said.includes(stem));
  });
  const names = limits.reverse().map(({ text }) => headingName(text));
  const [name = "", ...others] = names;
  // The paragraph right under "If the card is lost" finishes that sentence.
  const finishes =
    /^(?:if|when|unless|on|during|after) [^,]+$/i.test(name) &&
    !others.length &&
    !frame.length &&
    !/ [,:] /.test(phrase(words, from, mainVerb(words, from) + 1)) &&
    !CONDITION.test(phrase(words, from)) &&
    !leadingLabel(words);
  if (finishes && !listed && setting.earlierInSection(sentence).every(({ block }) => block === sentence.block))
    return [...verbatim(name), mark(",")];
  return names.length ? labelled(names.join(": ")) : [];
}

const nameOfSection = (setting: Setting, sentence: Sentence): string =>
  headingName(setting.heading(sentence)?.text ?? "");

/** The heading that says what a command, an item or "the script" is about, unless the sentence says so itself. */
function subjectMatter(setting: Setting, sentence: Sentence, { frame, words, from }: Statement): Word[] {
  const name = nameOfSection(setting, sentence);
  const purposeful = /^ (?:to|if|when) (?:[^, ]+ ){5,}, /.test(phrase(words, from));
  const ownTopic = purposeful || (leadingLabel(words) && !OUTCOME.test(sentence.text));
  // One step is nothing without the name of its procedure, even a long one.
  const namesSteps = sentence.block.marker === "number" && isSpecific(name, LONGEST_PROCEDURE);
  if (!(isSpecific(name) || isSituation(name) || namesSteps) || ownTopic || setting.version(sentence)) return [];
  const [said, known] = [stems(textOf([...frame, ...words.slice(from)])), stems(setting.document.title)];
  const own = stems(name).filter((stem) => !known.includes(stem));
  // A part of a name such as "pond-team" does not name it.
  const named = name.includes(" ") ? own.some((stem) => said.includes(stem)) : own.every((stem) => said.includes(stem));
  return own.length && !named ? labelled(name) : [];
}

/** In a changelog, the past tense tells how things were before the version, unless it names the change itself. */
const describesOldFault = (words: readonly Word[], verb: number): boolean =>
  /^ (?:previously|before|formerly) /.test(phrase(words)) ||
  (/^(?:was|were|could|would|did|had)(?:n't)?$|ed$/.test(words[verb]?.key ?? "") &&
    !/ (?:added|removed|fixed|renamed|changed|updated|replaced|moved|deprecated|improved) /.test(
      phrase(words, verb, verb + 3),
    ));

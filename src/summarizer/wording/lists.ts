import type { Sentence } from "../../text/document.js";
import {
  anyOf,
  CONDITION,
  hasSecondCommand,
  isFiniteVerb,
  isImperative,
  mainVerb,
  NEGATION,
  startsClause,
} from "./grammar.js";
import { headingName } from "./headings.js";
import { either, finish, spell } from "./lattice.js";
import { leansOnContext } from "./pronouns.js";
import { inScope } from "./scope.js";
import type { Setting } from "./setting.js";
import { body, hasOwnStop, opening } from "./spelling.js";
import { type Statement, verbatim } from "./statement.js";
import { canBeVerb } from "./tagger.js";
import type { Wording } from "./wording.js";
import { isDash, phrase, pieceOf, type Word } from "./words.js";

const MOST_ITEMS = 6;
const ROOM_FOR_ITEMS = 30;
/** After one of these, a part of the list does not read as all of it. */
const SAMPLES = anyOf("includ\\w+|such as|like|some|examples?|e\\.g\\.|among|can");
const COUNTS = anyOf("\\d+|two|three|four|five|six|seven|eight|nine|ten|both|all|following|either|one of");
const ALTERNATIVES = anyOf("either|(?:one|any) of");

/** A list with the words that introduce it: a lead-in sentence, or else a heading. */
interface List {
  lead: Statement;
  leadIn?: Sentence;
  all: Sentence[];
}

/** A lead-in is never written without its items, nor such an item without its lead-in. */
export function listWording(
  setting: Setting,
  chosen: readonly Sentence[],
  statementsOf: (sentence: Sentence) => Statement[],
): Wording | undefined {
  const list = introduced(setting, chosen, statementsOf) ?? jotted(setting, chosen);
  const holdsAll = list && chosen.every((sentence) => sentence === list.leadIn || list.all.includes(sentence));
  return holdsAll ? spellList(setting, list, chosen) : undefined;
}

function introduced(
  setting: Setting,
  chosen: readonly Sentence[],
  statementsOf: (sentence: Sentence) => Statement[],
): List | undefined {
  const needs = (sentence: Sentence) => statementsOf(sentence)[0]?.needs;
  const orphan = chosen.find((sentence) => needs(sentence) === "lead-in");
  const leadIn = orphan ? setting.leadIn(orphan) : chosen.find((sentence) => needs(sentence) === "list");
  const lead = leadIn && statementsOf(leadIn)[0];
  if (!leadIn || lead?.needs !== "list") return undefined;
  // "Here are the fees for guests:" leaves a label for its list.
  const from = lead.from + (/^ (?:here|below) are (?:\S+ ){3}/.test(phrase(lead.words, lead.from)) ? 2 : 0);
  const words = lead.words.filter(
    ({ key }, at, all) => key !== "these" && !(key === "that" && at === all.length - 1 && all[at - 1]?.tag !== "ADP"),
  );
  if (/^ (?:here|below)/.test(phrase(lead.words, from)) || leansOnContext(words, from)) return undefined;
  return { lead: { ...lead, from }, leadIn, all: setting.items(leadIn) };
}

/** Items of a few words say little one by one, so they share a line under their heading. */
function jotted(setting: Setting, [first]: readonly Sentence[]): List | undefined {
  const all = first ? setting.jottings(first) : [];
  if (!first || !all.length) return undefined;
  const words = verbatim(headingName(setting.document.headings[first.block.heading]!.text));
  const { scope } = inScope(setting, first, { frame: words, words: [], from: 0 });
  return { lead: { scope, frame: [], words, from: 0 }, all };
}

function spellList(setting: Setting, { lead, leadIn, all }: List, chosen: readonly Sentence[]): Wording | undefined {
  const said = phrase(lead.words, lead.from);
  // A condition with a part of its list is another condition.
  const governing = said.replace(/^ (?:if|when|once|before) [^,]+,(?= \S+ \S+)/, "");
  const conditional = CONDITION.test(governing) || / (?:unless|only|except|all of|until) /.test(said);
  // "Two plans: a pond, among others" would contradict itself.
  const items = all.length === 2 && / (?:two|both|2) /.test(said) ? all : chooseItems(setting, all, chosen);
  const partial = items.length < all.length;
  // Nor does the first item alone stand for its list.
  if (partial && (conditional || (items.length < 2 && !chosen.includes(items[0]!)))) return undefined;
  if (items.length < 2 && ALTERNATIVES.test(said)) return undefined;
  const texts = asCommands(items.map((item) => itemWords(setting, item)));
  if (items.some((item, index) => /[:?]$/.test(item.text) || !texts[index]?.length || !setting.wordsOf(item).balanced))
    return undefined;

  const or = ALTERNATIVES.test(said) || all.some(({ text }) => /\bor$/.test(text));
  const stated = or || all.some(({ text }) => /\band$/.test(text)) || / (?:all|both) /.test(said);
  const admitsMore = partial && (!SAMPLES.test(said) || COUNTS.test(said) || all[0]?.block.marker === "number");
  const clauses = texts.filter((words) => startsClause(words, 0)).length;
  const conjunction =
    (admitsMore && (clauses < texts.length || conditional || NEGATION.test(said))) ||
    !leadIn ||
    ((conditional || NEGATION.test(said)) && !stated)
      ? []
      : [or ? " or" : " and"];
  const separator =
    texts.some((words) => / [,;:—–-] /.test(phrase(words))) ||
    // After a comma, an item with no subject would borrow that of the clause before it.
    (clauses > 0 && texts.some(([first]) => first?.tag === "VERB")) ||
    (leadIn && !conjunction.length && !admitsMore)
      ? ";"
      : ",";

  const steps = all[0]?.block.marker === "number" && texts.some((words) => isImperative(words, 0));
  let rest = spell(
    admitsMore
      ? [",", " among", ...(steps ? [" other", " steps"] : clauses ? [" other", " things"] : [" others"]), "."]
      : hasOwnStop(texts.at(-1) ?? [])
        ? []
        : ["."],
    finish(),
  );
  for (const [index, words] of [...texts.entries()].reverse()) {
    const item: Statement = { frame: [], words, from: 0 };
    // A step that loses its second half is another step.
    const cut = conditional || hasSecondCommand(words) ? undefined : rest;
    const ways = [opening(setting, item, body(item, rest, cut), "clause")];
    const label = conditional || !leadIn ? undefined : labelOf(words);
    if (label)
      ways.push(opening(setting, { ...item, words: label }, () => spell(label.slice(1).map(pieceOf), rest), "clause"));
    const last = index === texts.length - 1 && conjunction.length > 0;
    const joiner =
      index === 0
        ? []
        : [...(last && texts.length === 2 && separator === "," ? [] : [separator]), ...(last ? conjunction : [])];
    rest = spell(joiner, either(ways));
  }
  const runsOn =
    (/^(?:ADP|AUX|PART|SCONJ)$/.test(lead.words.at(-1)?.tag ?? "") ||
      / (?:include[sd]?|including|that|we) $/.test(said)) &&
    !(/ (?:is|are|include[sd]?) $/.test(said) && texts.some((words) => mainVerb(words, 0) >= 0));
  const start = opening(setting, lead, body(lead, spell(runsOn ? [] : [":"], rest)), "line");
  return { sources: leadIn ? [leadIn, ...items] : items, start, incomplete: admitsMore };
}

/** The chosen items, and then the list's first ones while there is room. */
function chooseItems(setting: Setting, all: readonly Sentence[], chosen: readonly Sentence[]): Sentence[] {
  const size = (item: Sentence) => {
    const words = itemWords(setting, item);
    return (labelOf(words) ?? words).length;
  };
  const items = new Set(chosen.filter((sentence) => all.includes(sentence)));
  let room = ROOM_FOR_ITEMS - [...items].reduce((sum, item) => sum + size(item), 0);
  for (const item of all) {
    if (items.has(item)) continue;
    if (items.size >= MOST_ITEMS || (room -= size(item)) < 0) break;
    items.add(item);
  }
  return all.filter((item) => items.has(item));
}

function itemWords(setting: Setting, item: Sentence): Word[] {
  const { words } = setting.wordsOf(item);
  return words.slice(0, words.findLastIndex(({ key }) => !/^(?:and|or|[,;])$/.test(key)) + 1);
}

/** Among steps, "Click Continue" opens with a verb, whatever the tagger makes of its capitals. */
function asCommands(items: Word[][]): Word[][] {
  if (items.filter((words) => isImperative(words, 0)).length < items.length / 3) return items;
  return items.map((words) => {
    const [first, next] = words;
    const isVerb = first && (canBeVerb(first.key) || /^(?:log(?:in|out)|setup)$/.test(first.key));
    const isSubject =
      words.slice(0, 4).some(({ text, key }, at) => at > 0 && text === key && isFiniteVerb(words, at)) ||
      (next?.key === "to" && words[2]?.tag === "VERB");
    if (!isVerb || isSubject || labelOf(words) || !/^.\p{Ll}+$/u.test(first.text)) return words;
    return words.with(0, { ...first, text: first.key });
  });
}

/** The name in an item such as "Team charter: helps teams to document their roles". */
function labelOf(words: readonly Word[]): Word[] | undefined {
  const end = words.findIndex(({ key, nested }) => !nested && (key === ":" || isDash(key)));
  const limited = NEGATION.test(phrase(words, end)) || CONDITION.test(phrase(words, end, end + 3));
  // A date or a number names nothing.
  const dated = /^\d/.test(words[end - 1]?.key ?? "");
  const unfinished = words[end - 2]?.key === "," || /^(?:ADP|SCONJ|AUX)$/.test(words[end - 1]?.tag ?? "");
  return end > 0 &&
    end <= 6 &&
    end < words.length - 3 &&
    !limited &&
    !dated &&
    !unfinished &&
    mainVerb(words, 0, end) <= 0
    ? words.slice(0, end)
    : undefined;
}

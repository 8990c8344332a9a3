import type { Sentence } from "../../text/document.js";
import { mainVerb } from "./grammar.js";
import { DISOWNING, headingName, isAgendaItem, isSpecific, stems } from "./headings.js";
import { leadingLabel, pastConnectives } from "./openings.js";
import type { Setting } from "./setting.js";
import { isDash, textOf, type Word } from "./words.js";

const LONGEST_LABEL = 7;
/** The "Ann Lee" of "Ann Lee, head gardener", with no full stop after it. */
const SIGNED = /^[—–-]? ?((?:\p{Lu}[\p{L}.'’-]* ){1,3}\p{Lu}[\p{L}'’-]+)(?:,| \((?=[^)]*\)$)).*[^.!?:]$/u;

/** Who says a sentence or what it is about, as its paragraph or a parent item gives it: "Ann", "On phones", "Water". */
export function blockLabel(setting: Setting, sentence: Sentence): string | undefined {
  const label =
    openingLabel(setting, sentence) ??
    signatory(setting, sentence) ??
    parentLabel(setting, sentence) ??
    agendaItem(setting, sentence);
  return label && !sentence.text.toLowerCase().includes(label.toLowerCase()) ? label : undefined;
}

function openingLabel(setting: Setting, sentence: Sentence): string | undefined {
  const earlier = setting.earlierInBlock(sentence);
  const labelOf = (one: Sentence) => leadingLabel(setting.wordsOf(one).words);
  // A paragraph may be a run of labelled lines.
  const first = earlier[0] && labelOf(earlier[0]) ? earlier.findLast(labelOf) : earlier[0];
  if (!first) return undefined;
  const { words } = setting.wordsOf(first);
  const own = labelOf(first);
  // ":warning:" is a picture.
  if (own) return own[0]!.text.startsWith(":") || leadsIntoOneSentence(own) ? undefined : textOf(own);
  // A few words in bold, as in "**Water.** The bill has doubled", are a heading.
  const [bold] = first.strong;
  const name = bold?.start === 0 && bold.end >= first.text.length - 1 ? headingName(first.text) : "";
  const said = stems(sentence.text);
  return name && isSpecific(name) && mainVerb(words, 0) < 0 && !stems(name).every((stem) => said.includes(stem))
    ? name
    : undefined;
}

/** "Just one problem:" announces the words after it, and names nothing that the whole paragraph is about. */
const leadsIntoOneSentence = (label: readonly Word[]): boolean =>
  /^(?:DET|PRON|ADV|NUM)$/.test(label[0]!.tag) &&
  !/\d/.test(label[0]!.key) &&
  label.length > 1 &&
  label.slice(1).every(({ text, key }) => text === key) &&
  !DISOWNING.test(textOf(label));

function signatory(setting: Setting, sentence: Sentence): string | undefined {
  const last = setting.blockOf(sentence).at(-1)!;
  const signs = last !== sentence && last.block.kind === "paragraph" && mainVerb(setting.wordsOf(last).words, 0) < 0;
  return signs ? SIGNED.exec(last.text)?.[1] : undefined;
}

/** In minutes, the title of an issue heads the paragraphs below it. */
function agendaItem(setting: Setting, sentence: Sentence): string | undefined {
  const title = setting
    .earlierInSection(sentence)
    .findLast(({ text, block }) => block.kind === "paragraph" && isAgendaItem(text));
  return title && headingName(title.text);
}

function parentLabel(setting: Setting, sentence: Sentence): string | undefined {
  const last = setting.parent(sentence);
  if (last?.block.kind !== "item" || setting.version(sentence)) return undefined;
  const parent = setting.blockOf(last)[0]!;
  if (isAgendaItem(parent.text)) return headingName(parent.text);
  const { words, ending } = setting.wordsOf(parent);
  const end = words.findIndex(({ key, nested }) => !nested && (key === ":" || isDash(key)));
  const name = end > 0 ? words.slice(0, end) : words;
  const names = (end > 0 || /^:?$/.test(ending)) && name.length <= LONGEST_LABEL && mainVerb(name, 0) < 0;
  return names && name.length > pastConnectives(words).from ? textOf(name) : parentLabel(setting, parent);
}

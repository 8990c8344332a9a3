import type { Block, Document, Heading, Range, Sentence, SourceSentence } from "../text/document.js";
import { lastAtMost } from "../text/sorted.js";
import { LEADING_LABEL, WHOLE_LABEL } from "./labels.js";

export interface FoundSummary {
  /** The summary's sentences in the order of the file, without a label such as "TL;DR:". */
  lines: SourceSentence[];
  /** The table rows among `lines`. */
  rows: Sentence[];
  /** The document's other sentences. */
  rest: Sentence[];
  /** Summary headings over content that has no sentence or table row, such as code or an image. */
  unreadableSections: Heading[];
}

interface Paragraph {
  block: Block;
  sentences: [Sentence, ...Sentence[]];
}

/** Whether a summary goes on into the paragraph that lies `distance` after its first. */
type Continuation = (next: Paragraph, distance: number) => boolean;

/** A label in the source, with the markup that closes after it. */
const TYPED_LABEL = /^[^]*?(?:summary|abstract|dr)(?:[*_)]|<\/\w+>)*(?:\s*[:;—–]|\s+--?)?(?:[*_]|<\/\w+>)*\s*/i;
const DIVIDER = /^ {0,3}(?:-{3,}|\*{3,}|_{3,}|={3,}|(?:[-*] ){2,}[-*])\s*?$/m;

/** Finds the summaries that a document has: under a heading, after a label, in a callout, or outside its sentences. */
export function findSummary(source: string, document: Document): FoundSummary {
  const sections = findSummarySections(source, document);
  const sectionStarts = sections.map(({ start }) => start);
  const findSection = ({ start }: Range) => {
    const section = sections[lastAtMost(sectionStarts, start)];
    return section && section.start <= start && start < section.end ? section : undefined;
  };
  const paragraphs = paragraphsOf(document.sentences);
  const isDivided = (i: number) =>
    DIVIDER.test(source.slice(paragraphs[i - 1]?.sentences.at(-1)?.end, paragraphs[i]?.sentences[0].start));

  const parts: Paragraph[][] = [];
  for (let i = 0, end = 1; i < paragraphs.length; i = end++) {
    const section = findSection(paragraphs[i]!.sentences[0]);
    const continues: Continuation | undefined = section
      ? (next) => next.sentences[0].start < section.end
      : findOpening(paragraphs[i]!);
    if (!continues) continue;
    while (end < paragraphs.length && continues(paragraphs[end]!, end - i) && (section ?? !isDivided(end))) end++;
    parts.push(paragraphs.slice(i, end));
  }

  const taken = new Set(parts.flat().map(({ block }) => block));
  const rows = document.tableRows.filter(findSection);
  const sentences = parts
    .map((part) => part.flatMap((paragraph) => paragraph.sentences))
    .filter((part) => !isTableOfContents(part))
    .flatMap(([first, ...others]) => {
      const opening = first && !WHOLE_LABEL.test(first.text) ? withoutLabel(first, source) : undefined;
      return opening && /[\p{L}\p{N}]/u.test(opening.text) ? [opening, ...others] : others;
    });
  const readSections = new Set([...parts.map(([first]) => first!.sentences[0]), ...rows].map(findSection));
  const hasContent = ({ start, end }: Range) =>
    /[\p{L}\p{N}]/u.test(source.slice(start, end).replace(/<!--[^]*?(?:-->|$)|(?<=\n)#+ .*/g, ""));
  return {
    lines: [...(document.ownSummary ?? []), ...sentences, ...rows].sort((a, b) => a.start - b.start),
    rows,
    rest: document.sentences.filter(({ block }) => !taken.has(block)),
    unreadableSections: sections
      .filter((section) => !readSections.has(section) && hasContent(section))
      .map(({ heading }) => heading),
  };
}

/** The source range under each summary heading, in order and without overlap. */
function findSummarySections(source: string, { headings, sentences }: Document): (Range & { heading: Heading })[] {
  const sentenceStarts = [-1, ...sentences.map(({ start }) => start)];
  const countSentences = (start: number, end: number) =>
    lastAtMost(sentenceStarts, end - 1) - lastAtMost(sentenceStarts, start - 1);
  const headingCounts = new Map<number, number>();
  for (const { level } of headings) headingCounts.set(level, (headingCounts.get(level) ?? 0) + 1);

  const sections: (Range & { heading: Heading })[] = [];
  for (const [index, heading] of headings.entries()) {
    const start = heading.end;
    if (!WHOLE_LABEL.test(heading.text) || start <= (sections.at(-1)?.end ?? 0)) continue;
    let nextIndex = index + 1;
    while ((headings[nextIndex]?.level ?? 0) > heading.level) nextIndex++;
    const directEnd = headings[index + 1]?.start ?? source.length;
    const fullEnd = headings[nextIndex]?.start ?? source.length;
    const insideCount = countSentences(start, fullEnd);
    const outsideCount = sentences.length - insideCount;
    // A summary heading may be the only one of its level, with the whole document in its subsections.
    const hasSibling = nextIndex < headings.length || headingCounts.get(heading.level)! > 1;
    const includesSubsections =
      !countSentences(start, directEnd) || outsideCount >= insideCount || (hasSibling && outsideCount > 0);
    const end = includesSubsections ? fullEnd : directEnd;
    sections.push({ heading, start, end: findDivider(source, { start, end }, sentences, sentenceStarts) ?? end });
  }
  return sections;
}

/** The offset of a divider that ends the summary in `range`: one between two sentences under the same heading. */
function findDivider(source: string, range: Range, sentences: Sentence[], starts: number[]): number | undefined {
  for (let i = lastAtMost(starts, range.start - 1) + 1; (sentences[i]?.start ?? Infinity) < range.end; i++) {
    const [previous, next] = [sentences[i - 1]!, sentences[i]!];
    if (previous.block === next.block || previous.block.heading !== next.block.heading) continue;
    const divider = DIVIDER.exec(source.slice(previous.end, next.start));
    if (divider) return previous.end + divider.index;
  }
  return undefined;
}

/** mdBook and GitBook have a list of links under the heading "Summary". */
function isTableOfContents(sentences: Sentence[]): boolean {
  return sentences.every(({ text, links: [link] }) => link?.start === 0 && link.end === text.length);
}

/** How far the summary extends that `paragraph` opens with a label or as a callout. Undefined if it opens none. */
function findOpening({ block, sentences }: Paragraph): Continuation | undefined {
  if (block.callout && WHOLE_LABEL.test(block.callout)) return (next) => next.block.callout === block.callout;
  const [first] = sentences;
  const standsAlone = WHOLE_LABEL.test(first.text);
  if (!standsAlone && !labelLength(first)) return undefined;
  const leadsIn = standsAlone && sentences.length === 1;
  return (next, distance) =>
    next.block.heading === block.heading && (next.block.depth > block.depth || (leadsIn && distance === 1));
}

/** "Abstract classes are slow" has no label: one needs a separator or bold type, unless it is "TL;DR". */
function labelLength({ text, strong }: Sentence): number {
  const [label = "", name = "", separator] = LEADING_LABEL.exec(text) ?? [];
  const isBold = strong[0]?.end === name.length && !/^\p{Ll}/u.test(text.slice(label.length));
  return separator || isBold || /dr$/i.test(name) ? label.length : 0;
}

function withoutLabel(sentence: Sentence, source: string): SourceSentence {
  const length = labelLength(sentence);
  if (!length) return sentence;
  const skipped = TYPED_LABEL.exec(source.slice(sentence.start, sentence.start + length + 40))?.[0].length ?? 0;
  return {
    ...sentence,
    text: sentence.text.slice(length),
    start: Math.min(sentence.start + skipped, sentence.end - 1),
  };
}

function paragraphsOf(sentences: Sentence[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const sentence of sentences) {
    const last = paragraphs.at(-1);
    if (last?.block === sentence.block) last.sentences.push(sentence);
    else paragraphs.push({ block: sentence.block, sentences: [sentence] });
  }
  return paragraphs;
}

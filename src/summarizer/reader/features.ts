import type { Document, Range, Sentence } from "../../text/document.js";
import { isFunctionWord, stemsOf } from "../stems.js";

/** The reader has a weight for each of this many hashed words. */
export const WORD_BUCKETS = 8192;

export interface SentenceFeatures {
  /** Place, shape and centrality. A model is trained on these very columns, so new ones need a new model format. */
  dense: number[];
  /** Hashed words of the sentence, of its opening and of its heading. */
  words: number[];
}

const CUES = [
  /[.!。]["'”)]?$/,
  /:$/,
  /\?$/,
  /\d/,
  /["“]/,
  /^(?:it|this|that|these|those|they|he|she)\b/i,
  /^(?:but|however|and|so|also|for example|then)\b/i,
  /\b(?:is|are) (?:an?|the)\b/,
  /\b(?:must|should|needs?|requires?)\b/i,
  /https?:|www\.|@\w/,
];

/** A section under such a heading counts as standing near the opening, wherever it is. */
const ANNOUNCES =
  /^[\d.\s]*(?:the |our |final |key |main |executive )?(?:decisions?|outcomes?|recommendations?|conclusions?|findings|summary|verdict|resolution|root causes?|takeaways)(?:$|[:,]| and | made| taken| [-–—] )/i;
/** Past the opening of a document of this many sentences, one place is as good as another. */
const [LONG_DOCUMENT, OPENING] = [150, 30];

/** FNV-1a. */
function bucket(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0) % WORD_BUCKETS;
}

const share = (ranges: readonly Range[], text: string): number =>
  ranges.reduce((sum, { start, end }) => sum + end - start, 0) / text.length;

/** What the reader knows of each sentence, in time linear in the document. */
export function readerFeatures(document: Document): SentenceFeatures[] {
  const { sentences, headings } = document;
  const stems = sentences.map(({ text }) => stemsOf(text));
  const headingStems = headings.map(({ text }) => stemsOf(text).slice(0, 8));
  const topical = topicFeatures(document, stems, headingStems);
  const placed = placeFeatures(document, stems);
  return sentences.map((sentence, index) => {
    const own = stems[index] ?? [];
    const heading = headingStems[sentence.block.heading] ?? [];
    return {
      dense: [...(placed[index] ?? []), ...(topical[index] ?? []), ...shapeFeatures(sentence, own.length)],
      words: [
        ...new Set(own),
        `^${own[0] ?? ""}`,
        `^${own.slice(0, 2).join(" ")}`,
        ...heading.map((stem) => `#${stem}`),
      ].map(bucket),
    };
  });
}

function placeFeatures({ sentences, headings }: Document, stems: readonly string[][]): number[][] {
  const sectionSizes = new Map<number, number>();
  for (const { block } of sentences) sectionSizes.set(block.heading, (sectionSizes.get(block.heading) ?? 0) + 1);
  let [prose, inSection, inBlock, sections, sectionStart] = [0, 0, 0, -1, 0];
  return sentences.map(({ block }, index) => {
    const before = sentences[index - 1]?.block;
    inBlock = before === block ? inBlock + 1 : 0;
    if (before?.heading === block.heading) inSection++;
    else [inSection, sections, sectionStart] = [0, sections + 1, block.index];
    const last = sentences[index + 1]?.block !== block;
    const announced = ANNOUNCES.test(headings[block.heading]?.text ?? "");
    const furthest = announced ? inSection + 1 : sentences.length > LONG_DOCUMENT ? OPENING : Infinity;
    const [place, proseBefore] = [Math.min(index, furthest), Math.min(prose, furthest)];
    const row = [
      1 / (1 + proseBefore),
      1 / Math.sqrt(1 + proseBefore),
      Math.log(1 + place) / 4,
      place / Math.min(sentences.length, LONG_DOCUMENT),
      Math.log(Math.min(sentences.length, 300)) / 4,
      1 / (1 + inBlock),
      1 / (1 + inSection),
      1 / (1 + Math.min(sections, announced ? 1 : furthest / 10)),
      Math.log(sectionSizes.get(block.heading) ?? 1) / 3,
      Math.min(headings[block.heading]?.level ?? 0, 4) / 4,
      ...[
        inBlock === 0,
        last,
        block.index === sectionStart,
        last && block.next === "list",
        last && block.next === "code",
      ].map(Number),
    ];
    if ((stems[index]?.length ?? 0) >= 7) prose++;
    return row;
  });
}

function topicFeatures(document: Document, stems: readonly string[][], headingStems: string[][]): number[][] {
  const bags = stems.map((own) => new Set(own));
  const counts = new Map<string, number>();
  for (const bag of bags) for (const stem of bag) counts.set(stem, (counts.get(stem) ?? 0) + 1);
  const isContent = (stem: string) => !isFunctionWord(stem) && (counts.get(stem) ?? 0) < 4 + bags.length / 2;
  const title = new Set(stemsOf(document.title).filter(isContent));
  const inHeadings = new Set(headingStems.flat());
  const opening = new Set(stems.find((own) => own.length >= 7));
  const seen = new Set<string>();
  const scale = Math.log(2 + bags.length);

  const rows = bags.map((bag, index) => {
    const content = [...bag].filter(isContent);
    const heading = headingStems[document.sentences[index]?.block.heading ?? -1] ?? [];
    const weight = (words: string[]) => words.reduce((sum, stem) => sum + Math.log(counts.get(stem) ?? 1), 0) / scale;
    const part = (test: (stem: string) => boolean) => content.filter(test).length / (1 + content.length);
    const fresh = content.filter((stem) => !seen.has(stem));
    for (const stem of fresh) seen.add(stem);
    return [
      weight(content) / Math.sqrt(1 + content.length),
      weight(content) / (1 + content.length),
      Math.log1p(weight(fresh)),
      fresh.length / (1 + content.length),
      content.filter((stem) => title.has(stem)).length / (1 + title.size),
      heading.filter((stem) => bag.has(stem)).length / (1 + heading.length),
      part((stem) => inHeadings.has(stem)),
      part((stem) => opening.has(stem)),
    ];
  });
  const mostCentral = rows.reduce((most, [centrality = 0]) => Math.max(most, centrality), 1e-6);
  return rows.map((row) => [...row, (row[0] ?? 0) / mostCentral]);
}

function shapeFeatures({ text, block, code, links, strong }: Sentence, words: number): number[] {
  return [
    Math.log(1 + words) / 3,
    Math.min(words, 30) / 30,
    share(code, text),
    share(links, text),
    share(strong, text),
    (text.match(/ \p{Lu}/gu)?.length ?? 0) / (1 + words),
    ...[
      words < 7,
      block.kind === "item",
      block.kind === "quote" || block.kind === "footnote",
      block.depth > 1,
      block.marker === "number",
      ...CUES.map((cue) => cue.test(text)),
    ].map(Number),
  ];
}

/** A sentence's number, block and heading, from which the pointer tells how two sentences stand to each other. */
export const placeOf = ({ number, block }: Sentence): number[] => [number, block.index, block.heading];

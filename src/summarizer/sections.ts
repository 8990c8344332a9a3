import type { Document, Sentence } from "../text/document.js";
import { exactly, type Length, sectionLength, summaryLength } from "./length.js";
import type { SummarizeOptions } from "./summary.js";

/** A stretch of a document that gets lines of its own. */
export interface Section {
  heading: string | null;
  sentences: Sentence[];
  length: Length;
}

/** The whole document as one section, or with `sections`, one for each main heading that has prose under it. */
export function sectionsOf(document: Document, options: Pick<SummarizeOptions, "sections" | "sentences">): Section[] {
  const byWords = options.sections ? sectionLength : summaryLength;
  const section = (heading: string | null, sentences: Sentence[]): Section => ({
    heading,
    sentences,
    length: options.sentences ? exactly(options.sentences) : byWords(sentences),
  });
  if (!options.sections) return [section(null, document.sentences)];

  const { headings, title } = document;
  // The main headings are at the highest level that has several, as a single one is the title.
  const levels = headings.map(({ level }) => level);
  const main = [1, 2, 3, 4, 5].find((level) => levels.indexOf(level) !== levels.lastIndexOf(level)) ?? 6;
  let owner = -1;
  const owners = headings.map(({ level }, index) => (level <= main ? (owner = index) : owner));
  const parts = new Map<number, Sentence[]>();
  for (const one of document.sentences) {
    const key = owners[one.block.heading] ?? -1;
    if (!parts.get(key)?.push(one)) parts.set(key, [one]);
  }
  return [...parts].map(([key, part]) => section(headings[key]?.text ?? (title || null), part));
}

/** The sentences under a heading of a summary by section, or with no heading, all of them. */
export function sentencesUnder(document: Document, heading?: string | null): Sentence[] {
  const sections = heading ? sectionsOf(document, { sections: true }) : [];
  return (sections.find((section) => section.heading === heading) ?? document).sentences;
}

import type { Link } from "./openings.js";
import { splitWords, textOf, type Word } from "./words.js";

/** One way to begin saying what a sentence says. */
export interface Statement {
  /** What it holds under, said before it: "Windows:", "In 2.1,". */
  scope?: Word[];
  /** Words from elsewhere in the document that take the place of a subject that it lacks. */
  frame: Word[];
  /** The sentence's words, and the first of them that it uses. */
  words: Word[];
  from: number;
  /** What it needs around it, if it cannot be a line by itself. */
  needs?: "previous sentence" | "lead-in" | "list" | "what a line cannot show";
  /** Its subject, and where the rest starts, so that a second statement on the same subject need not repeat it. */
  subject?: { key: string; end: number };
  link?: Link;
  /** What it leaves out of the sentence's start, if anything. */
  partial?: "background" | "claim";
}

/** The subject of a command. */
export const YOU = "(you)";
export const subjectKey = (words: readonly Word[]): string => textOf(words).toLowerCase();

export const given = (text: string): Word[] => splitWords(text).words;
export const mark = (text: string): Word => ({ text, spaced: false, key: text, tag: "PUNCT", nested: false });
/** A name or a heading stays exactly as it is written. */
export const verbatim = (text: string): Word[] => [{ text, spaced: true, key: "", tag: "PROPN", nested: false }];
export const labelled = (text: string): Word[] => [...verbatim(text.replace(/[:.?]+$/, "")), mark(":")];

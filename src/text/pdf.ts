// Repairs text that was exported from a PDF, in Markdown and in plain text.
import type { Range } from "./document.js";
import { type Mask, MASK } from "./mask.js";
import { leadsOn } from "./sentences.js";
import { COMPOUND_PREFIXES, COMPOUND_SUFFIXES } from "./words.js";

const PAGE_NUMBER = /^(?:(?:page )?\d{1,4}(?: ?(?:of|\/) ?\d{1,4})?|[-–—] ?\d{1,4} ?[-–—])$/i;
const LOWERCASE_WORD = /^(?!\(?\p{Ll}[.)] )\(?\p{Ll}+(?=[,;.)]?(?:\s|$)|[-'’]\p{Ll})/u;
/** Notes that are typed in lowercase have no capital after a full stop. */
const FULL_STOP = /[\p{L}\d%)][.!?]["”’)]?(?:\s(?!\s*\p{Ll})|$)/u;
const ENDS_IN_DETERMINER = /\s(?:the|a|an|of|its|their)$/;
const FIVE_WORDS = /(?:[\p{L},]\s+\S*){4}$/u;

/** Whether `before` stops in the middle of a sentence that `after` continues. */
function isSentenceSplit(before: string, after: string): boolean {
  const ending = before.slice(-80);
  if (!/[\p{L}\d,\u00AD]$|\p{L}-$/u.test(ending) || /[/=|\\]\S*$/.test(ending) || !FIVE_WORDS.test(ending))
    return false;
  if (!LOWERCASE_WORD.test(after)) return ENDS_IN_DETERMINER.test(ending) && /^[\p{L}\d]+[ ,]/u.test(after);
  return leadsOn(ending) || (before.length >= 40 && /^\P{Ll}|[.!?] /u.test(before));
}

/** A line of a PDF is rarely shorter than this. */
const MIN_PDF_LINE_LENGTH = 60;

/** Whether `text` may be a complete note or title that has no full stop. */
const isShortNote = (text: string) =>
  text.length < MIN_PDF_LINE_LENGTH && /^[^\n.!?]*[\p{L}\d]$/u.test(text) && !leadsOn(text);

/** Masks that reduce the gap between two `paragraphs` of one sentence, with any page number in it, to a line end. */
export function findSentenceGaps(source: string, paragraphs: Range[]): Mask[] {
  const masks: Mask[] = [];
  let pending: Mask[] = [];
  let previous: { text: string; end: number } | undefined;
  let previousEnd = 0;
  let isAmbiguous = false;
  for (const range of paragraphs) {
    if (source.slice(previousEnd, range.start).trim()) previous = undefined;
    previousEnd = range.end;
    const raw = source.slice(range.start, range.end);
    const text = raw.trim();
    if (!text || PAGE_NUMBER.test(text)) continue;
    const start = range.start + raw.indexOf(text);
    if (
      previous &&
      (isSentenceSplit(previous.text, text) || (pending.length && isSentenceSplit(`A ${previous.text}`, text)))
    ) {
      // One blank line after a short note is no evidence of an export, unlike a second gap or a page number.
      const isPlainGap = /^[ \t\n]*$/.test(source.slice(previous.end, start));
      isAmbiguous = !pending.length && isPlainGap && isShortNote(previous.text);
      pending.push({ start: previous.end, end: start - 1, fill: "\t" }, { start: start - 1, end: start, fill: "\n" });
    } else pending = [];
    // Fragments that never reach a full stop are notes or commands.
    if (FULL_STOP.test(text)) for (const mask of pending.splice(0)) if (!isAmbiguous) masks.push(mask);
    previous = { text, end: start + text.length };
  }
  return masks;
}

const LINE_END_HYPHEN = /[-\u2010\u00AD](?<=(-?)(\p{L}{1,40}).)[ \t]*\n[ \t]*(?=(\p{L}{1,40})(-?))/gu;
/** "pre- and post-war" keeps its space. */
const CONJUNCTION = /^(?:and|or|nor|to|und|oder)$/;

/** Joins the words of one document that are hyphenated at a line end. */
export class Dehyphenator {
  private vocabulary?: Set<string>;

  constructor(private readonly source: string) {}

  /** Masks each line end inside a word, and its hyphen unless the word is a compound. */
  joinWords(text: string): string {
    if (!/[-\u2010\u00AD][ \t]*\n/.test(text)) return text;
    return text.replace(
      LINE_END_HYPHEN,
      (gap, hyphenBefore: string, head: string, tail: string, hyphenAfter: string) => {
        if (CONJUNCTION.test(tail) && !this.hasWord(head + tail)) return gap;
        const keepsHyphen = !gap.startsWith("\u00AD") && this.isCompound(head, tail, hyphenBefore + hyphenAfter !== "");
        return (keepsHyphen ? gap.charAt(0) : "").padEnd(gap.length, MASK);
      },
    );
  }

  private isCompound(head: string, tail: string, hasOtherHyphen: boolean): boolean {
    if (this.hasWord(head + tail)) return false;
    if (hasOtherHyphen || head.length === 1 || this.hasWord(`${head}-${tail}`)) return true;
    if (/\p{Lu}$/u.test(head) !== /^\p{Lu}/u.test(tail)) return true;
    return COMPOUND_PREFIXES.has(head.toLowerCase()) || COMPOUND_SUFFIXES.has(tail);
  }

  private hasWord(word: string): boolean {
    this.vocabulary ??= new Set(this.source.toLowerCase().match(/\p{L}{1,80}(?:-\p{L}{1,40})?/gu));
    return this.vocabulary.has(word.toLowerCase());
  }
}

import type { Range } from "../text/document.js";
import { isCommonWord } from "./common-words.js";
import { amountsIn, IMPLIED_NUMBERS, type Amount } from "./numbers.js";
import { stem } from "./stem.js";

export interface UnsupportedWord extends Range {
  word: string;
}

/** Scripts without capitals are left out: nothing in them marks a name. */
const LETTERS = String.raw`[\p{LC}\p{M}\d_]+`;
/** A date, a command-line flag, a code such as GPT-4, or a word. Dots hold a file's name together. */
const WORD = new RegExp(
  String.raw`\d{4}-\d\d-\d\d(?!\d)|(?<![\w\-])--[a-z][\w\-]*|\b[A-Z]{2,10}(?:-\d+(?:\.\d+)*)+\b|${LETTERS}(?:\.${LETTERS})*`,
  "gu",
);
const HYPHENATED_WORD = /(?<!\p{L})(\p{L}+)(?:[-\u2010]\s|\u00AD)\s*(\p{L}+)/gu;
const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;
const IDENTIFIER = /[\d_]|^--|.\p{Lu}|\w\w\.\w\w/u;
const OPENS_SENTENCE = /(?:^|[.!?:"“‘([—–•*>]|(?:^| )['-])\s*$/;
/** What turns a place into its people or language. */
const PEOPLE_ENDING = /(?<=.{4})(?:i?an|ian|ese|ish|ia|ain|[aeiy])$/;

const MONTHS = "january february march april may june july august september october november december".split(" ");
const CALENDAR = [...MONTHS, ..."monday tuesday wednesday thursday friday saturday sunday".split(" ")];

/** The words of a document, for finding the numbers, dates, names and identifiers that a summary line adds to them. */
export class Vocabulary {
  private readonly words = new Set<string>();
  private readonly values = new Set<string>();
  private readonly acronyms = new Set<string>();
  private stems: Set<string> | undefined;
  private readonly isEnglish: boolean;

  constructor(text: string) {
    for (const word of new Set(text.match(WORD))) this.learn(word);
    // Text from a PDF has words that were hyphenated at a line end.
    for (const [, head, tail] of text.matchAll(HYPHENATED_WORD)) this.learn(`${head}${tail}`);
    for (const { values, impliedValues, unit } of amountsIn(text)) {
      for (const value of [...values, ...impliedValues]) this.values.add(value);
      this.words.add(fold(unit));
    }
    // "RFC 12" bears out RFC-12, and "National Health Service" NHS.
    for (const [code] of text.matchAll(/\b[A-Z]{2,10} \d+(?:\.\d+)*/g)) this.words.add(fold(code));
    for (const { initials } of longNames(text)) this.words.add(initials.toLowerCase());
    if (!/(?:May|MAY)(?![a-z])|\b(?:in|\d\d?) may\b|\bmay \d|\d{4}-05-\d\d/.test(text)) this.words.delete("may");
    this.isEnglish = /\b(?:the|and|with)\b/i.test(text);
  }

  /** In the order of the line. */
  unsupported(line: string): UnsupportedWord[] {
    const words = Array.from(line.matchAll(WORD), ({ 0: word, index }) => ({
      word,
      start: index,
      end: index + word.length,
    }));
    const amounts = amountsIn(line).filter(
      (amount) => !words.some((word) => covers(word, amount) && !covers(amount, word)),
    );
    const inTitleCase =
      words.length > 3 && !words.some(({ word }) => /^\p{Ll}{4}/u.test(word)) && !/[.!?]\W*$/.test(line);

    const numbers = amounts
      .map((amount) => ({ ...amount, word: line.slice(amount.start, amount.end) }))
      .filter((amount) => !/^one$/i.test(amount.word) && !this.hasAmount(amount));
    const settled = [...amounts, ...longNames(line).filter(({ initials }) => this.acronyms.has(initials))];
    const names = words.filter(({ word, start, end }) => {
      if (settled.some((range) => range.start < end && start < range.end) || this.has(word)) return false;
      if (IDENTIFIER.test(word) || line.startsWith("()", end)) return !/^(?:OK|TL|DR|[AP]M)$/.test(word);
      if (!/^\p{Lu}./u.test(word) || /^n['’]t/.test(line.slice(end - 1, end + 2))) return false;
      const anyWordHasCapital = inTitleCase || OPENS_SENTENCE.test(line.slice(Math.max(0, start - 4), start));
      return anyWordHasCapital ? this.isSurelyName(word) : !this.hasInflected(word);
    });
    return [...numbers, ...names]
      .map(({ word, start, end }) => ({ word, start, end }))
      .sort((a, b) => a.start - b.start);
  }

  private learn(word: string): void {
    const parts = word.split(/[_.-]|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d+$)/u);
    for (const key of [word, ...parts].map(fold)) this.words.add(key).add(key.replace(PEOPLE_ENDING, ""));
    // `client.fetch` is part of `api.client.fetch`.
    for (const [, pair = ""] of word.matchAll(/(?=\b([a-z]\w*\.\w+))/gi)) this.words.add(fold(pair));
    const number = IMPLIED_NUMBERS.get(word.toLowerCase()) ?? /^\p{L}{3,}(\d+(?:\.\d+)*)$/u.exec(word)?.[1];
    if (number) this.values.add(String(number));
    if (/^[A-Z]{2,}s?$/.test(word)) this.acronyms.add(word.replace(/s$/, ""));
    const month = ISO_DATE.exec(word)?.[2];
    if (month) this.words.add(MONTHS[Number(month) - 1] ?? "");
  }

  private has(word: string): boolean {
    const key = fold(word);
    const forms = [
      key,
      `${key}s`,
      `${key}es`,
      key.replace(/s$/, ""),
      key.replace(/es$/, ""),
      key.replace(/s$/, "").replace(PEOPLE_ENDING, ""),
    ];
    if (/\d$/.test(key) ? this.words.has(key) : forms.some((form) => this.words.has(form))) return true;
    const [, year, month, day] = ISO_DATE.exec(word) ?? [];
    if (!year) return false;
    return (
      this.values.has(year) && this.values.has(String(Number(day))) && this.words.has(MONTHS[Number(month) - 1] ?? "?")
    );
  }

  private hasAmount({ values, unit }: Amount): boolean {
    // A small unit is often spelled out in the document; one in capitals, such as GB, is not.
    const unitFits = !/[A-Z]{2}/.test(unit) || this.words.has(fold(unit));
    return unitFits && values.some((value) => this.values.has(value));
  }

  /** Only for everyday words: stemming would let Danielle bear out Daniel. */
  private hasInflected(word: string): boolean {
    if (!isCommonWord(fold(word))) return false;
    this.stems ??= new Set(Array.from(this.words, stem));
    return this.stems.has(stem(fold(word)));
  }

  private isSurelyName(word: string): boolean {
    const key = fold(word);
    return this.isEnglish && (CALENDAR.includes(key) ? key !== "may" : !isCommonWord(key));
  }
}

/** The names of several words, which may also go by their initials. */
function longNames(text: string): (Range & { initials: string })[] {
  return Array.from(
    text.matchAll(/\b[A-Z][a-z]+(?:[ -](?:of |and |for )?[A-Z][a-z]+){1,5}/g),
    ({ 0: name, index }) => ({
      start: index,
      end: index + name.length,
      initials: name.replace(/^The |[^A-Z]/g, ""),
    }),
  );
}

function covers(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** Drops case, accents, leading underscores and the dots of U.S., and spells out Sept and Tue. */
function fold(word: string): string {
  const key = word
    .normalize("NFKD")
    .replace(/\p{M}|^_+|(?<=^|\.)(\p{L})\.|(?<=\p{L})[ -](?=\d)/gu, "$1")
    .toLowerCase();
  return (/^[A-Z]\w{2,4}$/.test(word) && CALENDAR.find((name) => name.startsWith(key))) || key;
}

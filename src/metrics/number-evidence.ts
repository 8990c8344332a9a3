import { group } from "d3-array";
import type { Document } from "../text/document.js";
import { Lexicon } from "./lexicon.js";
import { type Amount, amountsIn, IMPLIED_NUMBERS } from "./numbers.js";

/** An amount with what it measures. */
interface Quantity extends Amount {
  /** A unit of measure in canonical spelling, such as "%" or "minute". Empty if there is none. */
  measure: string;
  /** The terms of the noun phrase after the amount: what it counts. */
  nouns: number[];
  /** The term of the word before the amount, as in "port 8080". */
  label?: number;
}

/** A sentence, a table row, or a line of other text. */
interface Passage {
  terms: Set<number>;
  /** The terms of its heading and of the lead-in of its list. */
  contextTerms: Set<number>[];
  quantities: Quantity[];
  values: Set<string>;
  /** Keyed by `getKind`. */
  byKind: Map<string | number, Quantity[]>;
}

interface Occurrence extends Quantity {
  passage: Passage;
}

const MEASURES = new Map(
  [
    "% percent per pct percentage",
    "$ dollar dollars usd",
    "€ euro euros eur",
    "£ pound pounds gbp",
    "millisecond milliseconds ms",
    "second seconds sec secs s",
    "minute minutes min mins",
    "hour hours hr hrs h",
    ...["day", "week", "month", "year"].map((name) => `${name} ${name}s`),
    ...["kilo", "mega", "giga", "tera"].map((prefix) => `${prefix[0]}b ${prefix[0]}ib ${prefix}byte ${prefix}bytes`),
    "km kilometre kilometres kilometer kilometers",
    "mile miles",
    "kg kilogram kilograms kilo kilos",
  ].flatMap((names) => names.split(" ").map((name, _, [canonical]) => [name, canonical!] as const)),
);
/** In "10 to 20%", the first number has the measure of the second. */
const RANGE_TAIL = /^(?: ?[-–—] ?| to | and | or )[\d.,]+/;
const WORD = /\p{L}{2,}/gu;
/** How many content words on each side of a summary's number are its claim. */
const CLAIM_RADIUS = 4;
/** The characters on each side of the number in which those words are looked for. */
const CLAIM_LENGTH = 120;
/** Bounds the time for each number in a summary. A value or term that is more frequent says little about a claim. */
const MAX_OCCURRENCE_COUNT = 100;

/** Finds the numbers of a summary that its document has only in statements about something else. */
export class NumberEvidence {
  private readonly lexicon = Lexicon.shared();
  private readonly byValue = new Map<string, Occurrence[]>();
  private readonly byTerm = new Map<number, Passage[]>();

  constructor({ sentences, tableRows, headings, otherText }: Document) {
    const headingTerms = headings.map(({ text }) => new Set(this.getTerms(text)));
    const lastPassageOfBlock = new Map<number | undefined, Passage>();
    for (const { text, block } of [...sentences, ...tableRows]) {
      const contextTerms = [headingTerms[block.heading], lastPassageOfBlock.get(block.parent)?.terms];
      lastPassageOfBlock.set(
        block.index,
        this.addPassage(
          text,
          contextTerms.filter((terms) => terms !== undefined),
        ),
      );
    }
    for (const line of otherText.split("\n")) this.addPassage(line, []);
  }

  /** The numbers in `line`, as written, that the document has but does not give for the claim around them. */
  findUnrelated(line: string): string[] {
    const summary = this.readPassage(line, []);
    // Digits with a suffix that is no measure are a name or an ordinal, as in 3D or 7th.
    return summary.quantities
      .filter(({ unit, measure, values }) => !unit || measure || values.length > 1)
      .filter((quantity) => !this.isSupported(quantity, line, summary))
      .map(({ start, end }) => line.slice(start, end))
      .filter((word) => !/^one$/i.test(word));
  }

  private isSupported(claim: Quantity, line: string, summary: Passage): boolean {
    const occurrences = claim.values.flatMap((value) => this.byValue.get(value) ?? []);
    // `Vocabulary` reports a number that is absent.
    if (!occurrences.length || occurrences.length >= MAX_OCCURRENCE_COUNT) return true;
    const compatible = occurrences.filter((occurrence) => !haveConflictingMeasures(claim, occurrence));
    if (!compatible.length) return false;

    const before = this.getTerms(line.slice(Math.max(0, claim.start - CLAIM_LENGTH), claim.start));
    const after = this.getTerms(line.slice(claim.end, claim.end + CLAIM_LENGTH));
    const claimTerms = [...new Set([...before.slice(-CLAIM_RADIUS), ...after.slice(0, CLAIM_RADIUS)])];
    const getSharedTerms = ({ terms, contextTerms }: Passage) =>
      claimTerms.filter((term) => terms.has(term) || contextTerms.some((context) => context.has(term)));
    const bestTerms = compatible
      .map(({ passage }) => getSharedTerms(passage))
      .reduce((a, b) => (b.length > a.length ? b : a));
    const isOtherKind = compatible.every((occurrence) => haveDifferentKinds(claim, occurrence));
    if (!isOtherKind && bestTerms.length === claimTerms.length) return true;

    // A paraphrase may share no term with its source, so a finding needs a passage that contradicts the claim.
    const isOffTopic = !bestTerms.length && compatible.every(({ passage }) => passage.terms.size > 1);
    const isSwapped = isOtherKind && compatible.some(({ nouns }) => summary.terms.has(nouns[0]!));
    const hasConflictingValue = ({ values }: Quantity) =>
      !values.some((value) => (isSwapped ? claim.values.includes(value) : summary.values.has(value)));
    const contradictsClaim = (passage: Passage) => {
      const terms = getSharedTerms(passage);
      if (terms.length < bestTerms.length) return false;
      const margin = isOtherKind ? 0 : bestTerms.every((term) => terms.includes(term)) ? 1 : 2;
      if (terms.length >= bestTerms.length + margin && passage.byKind.get(getKind(claim))?.some(hasConflictingValue))
        return true;
      if (!isOffTopic) return false;
      // The document uses the claim's noun, so the noun that it gives the number is no synonym.
      if (isOtherKind && !claim.measure && terms.includes(claim.nouns[0]!)) return true;
      const matchesClaim = ({ measure, label }: Quantity) =>
        measure === claim.measure && (terms.length > 1 || (label !== undefined && label === claim.label));
      return passage.quantities.some((other) => matchesClaim(other) && hasConflictingValue(other));
    };
    return ![...new Set(claimTerms.flatMap((term) => this.byTerm.get(term) ?? []))].some(contradictsClaim);
  }

  private readPassage(text: string, contextTerms: Set<number>[]): Passage {
    const quantities = this.readQuantities(text);
    return {
      terms: new Set(this.getTerms(text)),
      contextTerms,
      quantities,
      values: new Set(quantities.flatMap(({ values }) => values)),
      byKind: group(
        quantities.filter((quantity) => getKind(quantity) !== ""),
        getKind,
      ),
    };
  }

  private addPassage(text: string, contextTerms: Set<number>[]): Passage {
    const passage = this.readPassage(text, contextTerms);
    for (const term of passage.terms) appendToIndex(this.byTerm, term, passage);
    for (const quantity of passage.quantities) {
      const occurrence = { ...quantity, passage };
      for (const value of [...quantity.values, ...quantity.impliedValues])
        appendToIndex(this.byValue, value, occurrence);
    }
    for (const { 0: word, index: start } of text.matchAll(WORD)) {
      const value = IMPLIED_NUMBERS.get(word.toLowerCase())?.toString();
      if (value === undefined) continue;
      const amount = { start, end: start + word.length, values: [value], impliedValues: [], unit: "" };
      appendToIndex(this.byValue, value, { ...amount, measure: "", nouns: [], passage });
    }
    return passage;
  }

  private readQuantities(text: string): Quantity[] {
    return amountsIn(text).map((amount) => {
      const after = text.slice(amount.end, amount.end + 60).replace(RANGE_TAIL, "");
      const [, symbol, word = ""] = /^[ -]?(?:([%$€£])|(per(?= cent)|(?!per\b)\p{L}+))/u.exec(after) ?? [];
      const name = /[$€£]/.exec(text.charAt(amount.start - 1))?.[0] ?? symbol ?? (amount.unit || word);
      const isTime = amount.values.some((value) => value.startsWith("T"));
      const measure = isTime ? "time" : (MEASURES.get(name.toLowerCase()) ?? "");
      const phrase = /^(?:[ -]\p{L}{2,}){1,3}/u.exec(after)?.[0].match(WORD) ?? [];
      const words = phrase.map((token) => this.lexicon.word(token));
      const phraseEnd = words.findIndex(({ kind }) => kind !== "content");
      const [label] = this.getTerms(
        /\p{L}+ $/u.exec(text.slice(Math.max(0, amount.start - 30), amount.start))?.[0] ?? "",
      );
      return {
        ...amount,
        measure,
        label,
        nouns: words.slice(0, phraseEnd < 0 ? undefined : phraseEnd).map(({ term }) => term),
      };
    });
  }

  private getTerms(text: string): number[] {
    const words = (text.match(WORD) ?? []).map((token) => this.lexicon.word(token));
    return words.filter(({ kind }) => kind === "content").map(({ term }) => term);
  }
}

const getKind = ({ measure, nouns, label }: Quantity): string | number => measure || (nouns[0] ?? label ?? "");

/** "20%" is never supported by "20 minutes" or "20 connections", but may be by a bare 20 in a table. */
function haveConflictingMeasures(a: Quantity, b: Quantity): boolean {
  if (a.measure && b.measure) return a.measure !== b.measure;
  // "5 percentage points" supports "5 points".
  if (a.nouns.some((term) => b.nouns.includes(term))) return false;
  return (a.measure === "%" && b.nouns.length > 0) || (b.measure === "%" && a.nouns.length > 0);
}

/** Both name what they measure or count, and the names have nothing in common. */
function haveDifferentKinds(a: Quantity, b: Quantity): boolean {
  if ([a, b].some(({ measure, nouns }) => !measure && !nouns.length) || (a.measure && a.measure === b.measure))
    return false;
  return !a.nouns.some((term) => b.nouns.includes(term));
}

function appendToIndex<Key, Item>(index: Map<Key, Item[]>, key: Key, item: Item): void {
  const items = index.get(key);
  if (!items) index.set(key, [item]);
  else if (items.length < MAX_OCCURRENCE_COUNT) items.push(item);
}

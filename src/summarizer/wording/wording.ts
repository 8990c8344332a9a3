import type { Document, Sentence } from "../../text/document.js";
import { isEnglishSentence } from "../language.js";
import { countWords } from "../length.js";
import { isChatter, isLinkOnly, isRemark } from "./chatter.js";
import { mainVerb } from "./grammar.js";
import { HOUSEKEEPING } from "./headings.js";
import { join, type Unit } from "./joins.js";
import { draftOf, either, finish, type Place, spell, offDraft } from "./lattice.js";
import { listWording } from "./lists.js";
import { Setting } from "./setting.js";
import { body, hasOwnStop, opening } from "./spelling.js";
import type { Statement } from "./statement.js";
import { statementsOf } from "./statements.js";

/** From so many words on, a sentence may be made shorter, and from so many it always loses its asides. */
const [FEWEST_TO_SHORTEN, FEWEST_TO_TRIM] = [9, 14];
/** A line that cannot be said in fewer words is passed over while there are others. */
export const LONGEST_LINE = 45;

/** Every line that the search may write from some sentences. Each says only what those sentences say. */
export interface Wording {
  /** In document order, with any that the chosen ones cannot be understood without. */
  sources: Sentence[];
  start: Place;
  /** Whether it joins sentences that were not neighbours and have little to do with each other. */
  abrupt?: boolean;
  /** Whether it gives only a part of a list, and has to say so. */
  incomplete?: boolean;
}

export class Wordings {
  private readonly setting: Setting;
  private readonly statements = new Map<Sentence, Statement[]>();
  private readonly built = new Map<string, Wording | undefined>();

  constructor(document: Document) {
    this.setting = new Setting(document);
  }

  /** Whether a summary should use this sentence unasked: it is whole, and is no thanks, link or install command. */
  isWorthSaying(sentence: Sentence): boolean {
    const { words } = this.setting.wordsOf(sentence);
    const brokenOff =
      /^(?:the|an?|and|or|of|to)$/.test(words.at(-1)?.key ?? "") &&
      !/(?::|to\.)$/.test(sentence.text) &&
      sentence.block.kind !== "item";
    return (
      this.mayAccompany(sentence) &&
      !brokenOff &&
      !words.every(({ nested }) => nested) &&
      (words.length >= 3 || this.setting.jottings(sentence).length > 0) &&
      !(isLinkOnly(sentence) && mainVerb(words, 0) < 0) &&
      !HOUSEKEEPING.test(this.setting.heading(sentence)?.text ?? "")
    );
  }

  /** Whether a sentence may come along as another's lead-in, item or context. */
  mayAccompany(sentence: Sentence): boolean {
    return (
      this.setting.wordsOf(sentence).balanced &&
      !isChatter(sentence.text) &&
      !isRemark(this.setting, sentence) &&
      isEnglishSentence(sentence)
    );
  }

  /** The lines that draw on these sentences and stand alone, if there are any. */
  standalone(chosen: readonly Sentence[]): Wording | undefined {
    const key = chosen.map(({ number }) => number).join();
    if (!this.built.has(key)) this.built.set(key, this.build(chosen));
    return this.built.get(key);
  }

  private build(chosen: readonly Sentence[]): Wording | undefined {
    const list = listWording(this.setting, chosen, (sentence) => this.statementsOf(sentence));
    if (list) return list;
    const sources = [...new Set(chosen.flatMap((sentence) => this.withContext(sentence)))].sort(inOrder);
    const smooth = this.chain(sources, "smooth");
    const start = smooth ?? this.chain(sources, "whole");
    const wording = start && { sources, start, abrupt: !smooth };
    return wording && countWords(sources) >= FEWEST_TO_TRIM
      ? shortened(wording, ({ trims = false }) => trims)
      : wording;
  }

  /** The lines that draw on exactly these sentences, even where one has to keep an "it" or a colon. */
  exactly(chosen: readonly Sentence[]): Wording {
    const sources = chosen.toSorted(inOrder);
    const quoted = sources.map(
      ({ text }, index) => ` ${index < sources.length - 1 ? text.replace(/[.:;,]*$/, ";") : text}`,
    );
    const parsed = sources.every((one) => this.setting.wordsOf(one).balanced && isEnglishSentence(one));
    return { sources, start: (parsed ? this.chain(sources, "any") : undefined) ?? spell(quoted, finish()) };
  }

  private statementsOf(sentence: Sentence): Statement[] {
    let statements = this.statements.get(sentence);
    if (!statements) this.statements.set(sentence, (statements = statementsOf(this.setting, sentence)));
    return statements;
  }

  private withContext(sentence: Sentence): Sentence[] {
    const previous = this.setting.previous(sentence);
    const statements = this.statementsOf(sentence);
    return previous && statements.every(({ needs }) => needs === "previous sentence")
      ? [previous, sentence]
      : [sentence];
  }

  private distance(before: Sentence | undefined, sentence: Sentence): Unit["distance"] {
    if (before?.block.heading !== sentence.block.heading) return "other section";
    if (before.block === sentence.block) return "same paragraph";
    return this.setting.itemBefore(sentence) === before ? "next item" : "same section";
  }

  /** Builds the lattice from the last sentence back to the first, of lines that are at least as good as demanded. */
  private chain(sources: readonly Sentence[], demand: "smooth" | "whole" | "any"): Place | undefined {
    let later: Unit[] = [];
    for (const [index, sentence] of [...sources.entries()].reverse()) {
      const follows = index > 0 && this.setting.previous(sentence) === sources[index - 1];
      const distance = this.distance(sources[index - 1], sentence);
      const all = this.statementsOf(sentence);
      const usable = all.filter(({ needs }) => !needs || (follows && needs === "previous sentence"));
      const next = later;
      later = (usable.length || demand !== "any" ? usable : all).flatMap((statement) => {
        const exit = (whole: boolean) => {
          if (index === sources.length - 1)
            return spell(
              whole && hasOwnStop(statement.words) ? [] : [sentence.text.endsWith("?") ? "?" : "."],
              finish(),
            );
          const joins = next.flatMap(
            (second) =>
              join(this.setting, statement, second, {
                whole: whole && !statement.partial,
                last: index === sources.length - 2,
                smooth: demand === "smooth",
              }) ?? [],
          );
          return joins.length ? either(joins) : undefined;
        };
        const [whole, cut] = [exit(true), sentence.text.endsWith("?") ? undefined : exit(false)];
        return whole ? [{ statement, follows, distance, at: body(statement, whole, cut) }] : [];
      });
      if (!later.length) return undefined;
    }
    return either(
      later.map(({ statement, at }) => ({
        ...opening(this.setting, statement, at, "line"),
        trims: statement.partial === "background",
      })),
    );
  }
}

/** The lines that are shorter than their one source, if it leaves room for any. */
export function shortened(wording: Wording, counts: (turning: Place) => boolean = () => true): Wording {
  const [source, ...others] = wording.sources;
  if (!source || others.length || countWords([source]) < FEWEST_TO_SHORTEN) return wording;
  const full = draftOf(wording.start).length >= source.text.length;
  return { ...wording, start: (full ? offDraft(wording.start, counts) : undefined) ?? wording.start };
}

const inOrder = (one: Sentence, other: Sentence): number => one.number - other.number;

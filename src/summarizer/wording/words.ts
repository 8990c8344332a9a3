import type { Range } from "../../text/document.js";
import { tag } from "./tagger.js";

/** The smallest thing that a line can copy. Code, versions, numbers and addresses are one word each. */
export interface Word {
  text: string;
  /** Whether a space stands before it. */
  spaced: boolean;
  /** Lower case with plain apostrophes; empty for code, which is never grammar. */
  key: string;
  tag: string;
  /** Whether it lies between brackets or quotation marks, those included. */
  nested: boolean;
}

export interface SplitSentence {
  words: Word[];
  /** The marks that close it, if any: a full stop, a colon. */
  ending: string;
  /** False when a quotation or a bracket opens or closes in another sentence. */
  balanced: boolean;
}

const CLOSER_OF: Record<string, string> = { "(": ")", "[": "]", '"': '"', "“": "”", "‘": "’", "'": "'" };
const CHUNK = /—|(?<=\p{L})--(?=\p{L})|(?:(?!(?<=\p{L})--\p{L})[^\s—])+/gu;

export function splitWords(text: string, code: readonly Range[] = []): SplitSentence {
  let masked = text;
  for (const { start, end } of code) masked = masked.slice(0, start) + "\0".repeat(end - start) + masked.slice(end);
  // A sentence in brackets says the same without them.
  if (/^\([^()]*(?:\(\)[^()]*)*[.!]\)$/.test(masked)) masked = ` ${masked.slice(1, -1)}`;
  const ending = /,?[.!?…]+$|[:;,]$/.exec(masked.slice(-8))?.[0] ?? "";
  if (!/(?:\b\p{L}\.\p{L}|\betc|\bInc|\bLtd)\.$/u.test(masked.slice(-8)))
    masked = masked.slice(0, masked.length - ending.length);

  const words: Word[] = [];
  const open: string[] = [];
  let stray = false;
  const add = (start: number, end: number) => {
    const key = masked.slice(start, end).toLowerCase().replaceAll("’", "'");
    const spaced = start === 0 || masked[start - 1] === " ";
    words.push({
      text: text.slice(start, end),
      spaced,
      key: key.includes("\0") ? "" : key,
      tag: "",
      nested: open.length > 0,
    });
  };
  for (const { 0: chunk, index } of masked.matchAll(CHUNK)) {
    let [start, end] = [index, index + chunk.length];
    for (let closer; end - start > 1 && (closer = CLOSER_OF[masked.charAt(start)]);) {
      open.push(closer);
      add(start, ++start);
    }
    if (chunk === "(") open.push(")");
    const pending = [...open];
    const isMark = (at: number) => {
      const mark = masked.charAt(at);
      if (",;:".includes(mark)) return true;
      if (".!?".includes(mark)) return pending.length < open.length;
      const closes = pending.includes(mark) && !(mark === ")" && opensCall(masked.slice(start, at)));
      if (closes) pending.splice(pending.indexOf(mark), 1);
      else stray ||= '"”'.includes(mark) || (mark === "'" && ".,!?".includes(masked.charAt(at - 1)));
      return closes;
    };
    while (end - start > 1 && isMark(end - 1)) end--;
    add(start, end);
    if (masked.slice(start, end) === ")" && open.at(-1) === ")") open.pop();
    for (; end < index + chunk.length; end++) {
      add(end, end + 1);
      if (open.includes(masked.charAt(end))) open.length = open.lastIndexOf(masked.charAt(end));
    }
  }
  return { words: retagged(words), ending, balanced: !open.length && !stray };
}

const opensCall = (text: string): boolean => text.split("(").length > text.split(")").length;

const IRREGULAR: Record<string, string> = { "can't": "can", cannot: "can", "won't": "will" };

/** The tagger would split identifiers and contractions, so it is shown a plain word in the place of each. */
function standIn({ text, key }: Word, index: number): string {
  if (/^[$£€]?\d/.test(key)) return "7";
  if (/^[,;:().]$/.test(key)) return key;
  if (isDash(key)) return ",";
  if (/^\W$/.test(key)) return '"';
  const base = IRREGULAR[key] ?? key.replace(/n't$|'(?:s|re|ve|ll|d|m)?$/, "");
  if (!/^[a-z]+$/.test(base)) return /^[a-z-]+$/.test(base) ? "thing" : "Python";
  return index === 0 || key in IRREGULAR ? base : text.slice(0, base.length);
}

export function retagged(words: readonly Word[]): Word[] {
  const tags = tag(words.map(standIn));
  return words.map((word, index) => {
    const tag = tags[index] ?? "X";
    // The tagger takes a verb that it does not know, as in "we rebase", for a noun.
    const acts = /^(?:NOUN|PROPN)$/.test(tag) && /^(?:we|they)$/.test(words[index - 1]?.key ?? "");
    return { ...word, tag: acts && word.text === word.key ? "VERB" : tag };
  });
}

export const isDash = (key: string): boolean => /^(?:[—–-]|--)$/.test(key);

/** The words' keys as one string with a space on both sides of each, for phrases to be matched in. */
export const phrase = (words: readonly Word[], from = 0, to = words.length): string =>
  ` ${words
    .slice(from, to)
    .map(({ key }) => key || "code")
    .join(" ")} `;

/** A word as the search writes it, with its space. */
export const pieceOf = ({ text, spaced }: Word): string => (spaced ? " " : "") + text;

export const textOf = (words: readonly Word[]): string => words.map(pieceOf).join("").trim();

import type { Range } from "./document.js";
import type { Prose } from "./prose.js";
import * as words from "./words.js";

/** Text with no stop for this long is cut at a space, so that any sentence fits a model's window. */
export const MAX_SENTENCE_LENGTH = 1500;

/** A run of stops, then what closes over it: quotes, brackets and bracketed notes. Asian stops need no space after. */
const STOP = /([.!?…؟।。！？]+)((?:["'”’“»«)\]」』）*_]| »|\[(?![A-Z][a-z]*\])[^[\]]{1,40}\]){0,8})/g;
const ASIAN_STOP = /[。！？]/;
const NEXT_WORD = /[\s"'“‘„«([¿¡]{0,4}([\p{L}\p{N}]{0,30})(\.?)/uy;
const SPEECH_TAG = / (?:\p{Lu}[\p{L}.]{0,20} ){1,3}(?:said|says|asked|asks|replied|shouted|cried|wrote|added)[.,]/uy;
const ENUMERATOR = /^(?:(?:Step |Q)?\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|[ivx]{1,4}|[IVX]{1,4})$/;
const DOTTED = /^(?:\p{L}{1,2}\.)+\p{L}$/u;
const SMALL = /^\p{Ll}/u;
const CAPITAL = /^\p{Lu}/u;

/** The ranges of a paragraph's text that are its sentences. */
export function findSentences(prose: Prose): Range[] {
  const { text } = prose;
  const inCode = new Uint8Array(prose.spans.length && text.length);
  for (const span of prose.spans) if (span.kind === "code") inCode.fill(1, span.start, span.end);

  const ends = prose.breaks.filter((at) => at < text.length && breakEndsSentence(text, at));
  let start = 0;
  for (const { 0: whole, 1: stops = "", 2: closers = "", index } of text.matchAll(STOP)) {
    const end = index + whole.length;
    if (inCode[index + stops.length - 1]) continue;
    const stop = { text, start, index, end, stops, closers, codeFollows: inCode[end + 1] === 1 };
    if (ASIAN_STOP.test(stops) ? asianStopEndsSentence(stop) : text[end] === " " && endsSentence(stop)) {
      ends.push(end);
      start = end + 1;
    }
  }
  ends.sort((a, b) => a - b).push(text.length);
  return cutAt(text, ends).filter((range) => /[\p{L}\p{N}]/u.test(text.slice(range.start, range.end)));
}

/** Whether a line cannot be the end of its sentence. */
export function leadsOn(line: string): boolean {
  const word = wordBefore(line, line.length);
  return /[,;(&/–-]$/.test(line) || words.JOINERS.has(word) || (word.endsWith(".") && neverEnds(word.slice(0, -1)));
}

interface Stop {
  text: string;
  /** Where the sentence began, and where the stop and its closers begin and end. */
  start: number;
  index: number;
  end: number;
  stops: string;
  closers: string;
  codeFollows: boolean;
}

function endsSentence(stop: Stop): boolean {
  const { text, index, end, stops, closers } = stop;
  if (/[,;:.)\]]/.test(text.charAt(end + 1)) && !stop.codeFollows && !/\p{L}/u.test(text.charAt(end + 2))) return false;
  NEXT_WORD.lastIndex = end;
  const [, next = "", dot] = NEXT_WORD.exec(text) ?? [];
  const goesOn = SMALL.test(next) && !stop.codeFollows;

  if (stops.endsWith("..") || stops.endsWith("…") || text.startsWith(". .", index - 2)) {
    return CAPITAL.test(next) && next !== "I";
  }
  if (stops !== ".") {
    // "the ? operator" goes on.
    if (goesOn && text[index - 1] === " " && words.JOINERS.has(wordBefore(text, index - 1))) return false;
    // Names such as "Yahoo!" and "println!" outnumber sentences that open with a small letter.
    if (!closers) return !goesOn || stops !== "!" || /\p{Lu}/u.test(next) || text[index - 1] === " ";
    SPEECH_TAG.lastIndex = end;
    return !goesOn && !/^ [—–(-]/.test(text.slice(end, end + 2)) && !SPEECH_TAG.test(text);
  }
  if (closers && goesOn && !closers.startsWith("[")) return false;
  const word = wordBefore(text, index);
  if (closers && !DOTTED.test(word)) return true;
  return dotEndsSentence(stop, word, next, dot === "." && next.length === 1);
}

function dotEndsSentence({ text, start, index }: Stop, word: string, next: string, nextIsInitial: boolean): boolean {
  const lower = word.toLowerCase();
  const opens = words.OPENERS.has(next) && !nextIsInitial;
  if (neverEnds(word)) return false;
  if (index - start < 12 && ENUMERATOR.test(text.slice(start, index))) return false;
  if (words.BEFORE_NUMBERS.has(lower) && /^(?:\d|[A-Z]\d*$|[IVX]+$)/.test(next) && !opens) return false;
  if (words.TRAILING_ABBREVIATIONS.has(lower)) return CAPITAL.test(next);
  if (/^[ap]\.m$/.test(lower))
    return CAPITAL.test(next) && !/^(?:[A-Z]{2,4}|\w+day|Eastern|Pacific|Central)$/.test(next);
  if (words.ABBREVIATIONS.has(lower) || DOTTED.test(word)) return opens;
  if (/^\p{Lu}$/u.test(word)) {
    return (
      opens ||
      (!nextIsInitial && words.LABELLED.has(wordBefore(text, index - 2).toLowerCase()) && /^\p{Lu}/u.test(next))
    );
  }
  if (/^\p{Ll}$/u.test(word)) return CAPITAL.test(next) && !nextIsInitial;
  if (/^\d\d?$/.test(word) && words.ORDINAL_NOUNS.has(next)) {
    return !/^(?:am|vom|zum|dem|den|der|des|im|bis|ab|und)$/i.test(wordBefore(text, index - word.length - 1));
  }
  return true;
}

/** A closed quotation goes on into the particle that reports it. */
function asianStopEndsSentence({ text, end, closers }: Stop): boolean {
  return !closers || !/[とっの、，]/.test(text.charAt(end));
}

function breakEndsSentence(text: string, at: number): boolean {
  const line = text.slice(Math.max(0, at - 40), at);
  return /^[^\p{Ll}]/u.test(text.slice(at + 1, at + 3)) && !leadsOn(line);
}

function neverEnds(word: string): boolean {
  return words.TITLES.has(word) || (words.LEAD_INS.has(word.toLowerCase()) && !/^[A-Z]{2,3}$/.test(word));
}

/** The letters, digits and dots that end at an offset. */
function wordBefore(text: string, end: number): string {
  let start = end;
  while (start > 0 && end - start < 20 && !/[\s"“‘([/—–,-]/.test(text.charAt(start - 1))) start--;
  return text.slice(start, end).replace(/^'/, "");
}

function cutAt(text: string, ends: number[]): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  for (const end of ends) {
    while (start < end) {
      const cut =
        end - start > MAX_SENTENCE_LENGTH ? start + lastGap(text.slice(start, start + MAX_SENTENCE_LENGTH)) : end;
      ranges.push({ start, end: cut });
      start = text[cut] === " " ? cut + 1 : cut;
    }
  }
  return ranges;
}

/** The last space, or failing that the last place that is not inside a surrogate pair. */
function lastGap(text: string): number {
  const space = text.lastIndexOf(" ");
  return space > 0 ? space : text.length - (/[\uD800-\uDBFF]$/.test(text) ? 1 : 0);
}

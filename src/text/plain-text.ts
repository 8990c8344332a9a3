import { type DocumentBuilder, TOP_LEVEL } from "./builder.js";
import type { Range } from "./document.js";
import { applyMasks, MASK } from "./mask.js";
import { Dehyphenator, findSentenceGaps } from "./pdf.js";
import { Prose } from "./prose.js";
import { leadsOn } from "./sentences.js";
import { findTimestamps } from "./transcript.js";

interface Line {
  /** Without its indentation. */
  text: string;
  start: number;
  /** In columns, with its indentation. */
  width: number;
}

/** Nobody wraps lines at a width outside these. */
const NARROWEST_WRAP = 40;
const WIDEST_WRAP = 135;
/** Up to this width, one full line that breaks before a name is enough to show wrapping. */
const USUAL_WRAP = 100;

const ENDS_IN_STOP = /[.!?…:。！？]["'”’»)\]」]{0,3}$/;
const LIST_MARKER = /^(?:[-*+•‣◦]|\d{1,3}[.)]) /;

export function readPlainText(source: string, builder: DocumentBuilder): void {
  const timestamps = findTimestamps(source);
  for (const { otherText = "" } of timestamps) builder.addOtherText(otherText);
  const runs = Array.from(findRuns(source), (lines) => ({ start: lines[0]!.start, end: getEnd(lines.at(-1)!) }));
  const masked = applyMasks(source, timestamps.length ? timestamps : findSentenceGaps(source, runs));
  const dehyphenator = new Dehyphenator(masked);
  for (const lines of findRuns(masked)) {
    for (const { start, end } of findParagraphs(lines)) {
      const prose = new Prose();
      prose.addLiteral(dehyphenator.joinWords(masked.slice(start, end)), start);
      builder.addParagraph(prose, LIST_MARKER.test(prose.text) ? { kind: "item", depth: 1 } : TOP_LEVEL);
    }
  }
}

const getEnd = ({ start, text }: Line) => start + text.length;

/** The runs of lines between blank lines and dividers. */
function* findRuns(source: string): Generator<Line[]> {
  let run: Line[] = [];
  for (let start = 0; start <= source.length;) {
    const newline = source.indexOf("\n", start);
    const end = newline < 0 ? source.length : newline;
    const indented = source.slice(start, end).trimEnd();
    const text = indented.trimStart();
    if (/[\p{L}\p{N}]/u.test(text)) {
      run.push({ text, start: start + indented.length - text.length, width: indented.replaceAll(MASK, "").length });
    } else if (run.length) {
      yield run;
      run = [];
    }
    start = end + 1;
  }
  if (run.length) yield run;
}

/** Any line end closes a paragraph, unless the text was wrapped there. */
function* findParagraphs(lines: Line[]): Generator<Range> {
  const width = wrapWidth(lines);
  let start: number | undefined;
  for (const [index, line] of lines.entries()) {
    start ??= line.start;
    const next = lines[index + 1];
    if (next && continues(line, next, width)) continue;
    yield { start, end: getEnd(line) };
    start = undefined;
  }
}

function continues(line: Line, next: Line, width: number | undefined): boolean {
  if (LIST_MARKER.test(next.text) && !(/^\d/.test(next.text) && leadsOn(line.text))) return false;
  if (breaksMidSentence(line, next)) return true;
  return width !== undefined && isFull(line, next, width);
}

/** The width that the lines were wrapped at, if they were. Headlines and highlights have no stop even at the end. */
function wrapWidth(lines: Line[]): number | undefined {
  const width = lines.reduce((widest, line) => Math.max(widest, line.width <= WIDEST_WRAP ? line.width : 0), 0);
  if (width < NARROWEST_WRAP) return undefined;
  let wraps = 0;
  let unstopped = 0;
  let ragged = 0;
  lines.forEach((line, i) => {
    const next = lines[i + 1];
    if (!next) return;
    if (breaksMidSentence(line, next)) wraps++;
    else if (/[\p{L}\p{N}]$/u.test(line.text.slice(-2))) unstopped++;
    if (!isFull(line, next, width)) ragged++;
  });
  const closed = ENDS_IN_STOP.test(lines.at(-1)?.text.slice(-4) ?? "");
  return wraps * 5 >= lines.length || (unstopped === 1 && ragged === 0 && closed && width <= USUAL_WRAP)
    ? width
    : undefined;
}

function breaksMidSentence(line: Line, next: Line): boolean {
  return (
    leadsOn(line.text) ||
    (/^\(?\p{Ll}+(?![\p{L}\d])/u.test(next.text.replaceAll(MASK, "")) && !ENDS_IN_STOP.test(line.text.slice(-4)))
  );
}

/** Whether the next word would hardly have fitted on the line. People who wrap by hand leave some slack. */
function isFull(line: Line, next: Line, width: number): boolean {
  const space = next.text.indexOf(" ");
  return line.width <= width && line.width + 1 + (space < 0 ? next.text.length : space) > width * 0.8;
}

import type { Position } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { liveSources, type TracedLine } from "./traced-line.js";

/** In lines. A hint that is further from its source would not be read as belonging to it. */
const MAX_DISTANCE = 8;

/** A line that is blank, or opens a list item, heading, fence, table row, rule or HTML block. */
const BLOCK_BOUNDARY = /^[\s>]*(?:$|(?:[-+*]|\d{1,9}[.)]|#{1,6})\s|```|~~~|:::|[|<]|[-=*_]{3})/;

/** Undefined for a line that repeats its source, and so needs only its badge. */
export function getTextHintPosition(text: TextDocument, line: TracedLine): Position | undefined {
  const [source] = liveSources(line);
  const isVerbatim = line.quoted || line.text === source?.text;
  return source && !isVerbatim ? findParagraphEnd(text, source.end) : undefined;
}

/** The end of the paragraph or list item that contains `offset`: a hint there splits no sentence and fills no blank line. */
export function findParagraphEnd(text: TextDocument, offset: number): Position {
  const firstLine = text.positionAt(offset).line;
  for (let line = firstLine; line <= firstLine + MAX_DISTANCE; line++) {
    if (BLOCK_BOUNDARY.test(text.getText(text.getLineRange(line + 1)))) return text.getLineRange(line).end;
  }
  return text.getLineRange(firstLine).end;
}

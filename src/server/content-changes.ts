import type { Position, Range as LspRange, TextDocumentContentChangeEvent } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import type { Range } from "../text/document.js";
import { smallestEdit, type Edit } from "./revision.js";

interface Replacement extends Range {
  text: string;
}

/**
 * Applies the changes of one notification, and returns them as sequential edits. `TextDocument.update` copies the text
 * for each change, so a run of ascending or descending changes, as from Replace All, is passed to it as one.
 */
export function applyContentChanges(
  document: TextDocument,
  changes: TextDocumentContentChangeEvent[],
  version: number,
): Edit[] {
  const edits: Edit[] = [];
  let run = new ChangeRun(document);
  for (const change of changes) {
    let edit = run.addChange(change);
    if (!edit) {
      run.applyChanges(version);
      run = new ChangeRun(document);
      edit = run.addChange(change)!;
    }
    edits.push(edit);
  }
  run.applyChanges(version);
  return edits;
}

/** The ends of `range` may be reversed, or lie past the end of a line or of the text. */
export function getOffsets(document: TextDocument, range: LspRange): Range {
  const ends = [document.offsetAt(range.start), document.offsetAt(range.end)];
  return { start: Math.min(...ends), end: Math.max(...ends) };
}

/** Changes that each lie before or after all earlier ones. `document` keeps its text until `applyChanges`. */
class ChangeRun {
  /** The replacements before the first one, in descending order. */
  private readonly leading: Replacement[] = [];
  /** The first replacement and those after it, in ascending order. */
  private readonly trailing: Replacement[] = [];
  /** The range of the unchanged text that encloses all replacements. */
  private bounds?: { oldStart: Position; oldEnd: Position };
  /** The position of `bounds.oldEnd` in the changed text. */
  private newEnd: Position = { line: 0, character: 0 };
  private lengthDelta = 0;
  private isClosed = false;

  constructor(private readonly document: TextDocument) {}

  /** Returns undefined if `change` cannot join this run. The first change always can. */
  addChange(change: TextDocumentContentChangeEvent): Edit | undefined {
    if (this.isClosed) return undefined;
    const { document, bounds } = this;
    const content = document.getText();
    const range = "range" in change ? change.range : undefined;
    const ends = range ? [range.start, range.end] : [];
    const isBefore = bounds && range && ends.every((end) => comparePositions(end, bounds.oldStart) <= 0);
    const isAfter = !isBefore && bounds && range && ends.every((end) => comparePositions(end, this.newEnd) >= 0);
    if (bounds && !isBefore && !isAfter) return undefined;

    const oldRange = isAfter
      ? {
          start: shiftPosition(range.start, this.newEnd, bounds.oldEnd),
          end: shiftPosition(range.end, this.newEnd, bounds.oldEnd),
        }
      : range;
    const { start, end } = oldRange ? getOffsets(document, oldRange) : { start: 0, end: content.length };
    // A carriage return and a line feed that become adjacent are one line break, which the positions here ignore.
    const mayJoinLineBreak = content[start - 1] === "\r" || change.text.endsWith("\r");
    if (bounds && mayJoinLineBreak) return undefined;
    this.isClosed = mayJoinLineBreak;

    const [oldStart, oldEnd] = [document.positionAt(start), document.positionAt(end)];
    const edit = smallestEdit(start + (isAfter ? this.lengthDelta : 0), content.slice(start, end), change.text);
    if (isBefore) {
      this.newEnd = shiftPosition(this.newEnd, oldEnd, advancePosition(oldStart, change.text));
      bounds.oldStart = oldStart;
    } else {
      const newStart = bounds ? shiftPosition(oldStart, bounds.oldEnd, this.newEnd) : oldStart;
      this.newEnd = advancePosition(newStart, change.text);
      this.bounds = { oldStart: bounds?.oldStart ?? oldStart, oldEnd };
    }
    this.lengthDelta += change.text.length - (end - start);
    (isBefore ? this.leading : this.trailing).push({ start, end, text: change.text });
    return edit;
  }

  applyChanges(version: number): void {
    const { document, bounds } = this;
    const content = document.getText();
    const text = [...this.leading.toReversed(), ...this.trailing]
      .map(({ start, text }, index, all) => content.slice(all[index - 1]?.end ?? start, start) + text)
      .join("");
    TextDocument.update(
      document,
      bounds ? [{ range: { start: bounds.oldStart, end: bounds.oldEnd }, text }] : [],
      version,
    );
  }
}

function comparePositions(a: Position, b: Position): number {
  return a.line - b.line || a.character - b.character;
}

/** Where `position` lies after `from`, which is not after it, has moved to `to`. */
function shiftPosition({ line, character }: Position, from: Position, to: Position): Position {
  return {
    line: line - from.line + to.line,
    character: line === from.line ? character - from.character + to.character : character,
  };
}

/** The end of `text` when it is inserted at `position`. */
function advancePosition(position: Position, text: string): Position {
  const lines = text.split(/\r\n?|\n/);
  const end = { line: lines.length - 1, character: lines.at(-1)!.length };
  return shiftPosition(end, { line: 0, character: 0 }, position);
}

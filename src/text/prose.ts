import type { Range } from "./document.js";
import { MASK } from "./mask.js";
import { lastAtMost } from "./sorted.js";

export type SpanKind = "code" | "links" | "strong" | "struck" | "other";

/** A range of the visible text that markup wraps. */
export interface Span extends Range {
  kind: SpanKind;
}

/** Masked markup, and whitespace that is not already one plain space. */
const GAP = new RegExp(String.raw`${MASK}+|\s{2,}|[^\S ]`, "g");

/** The text of one paragraph as a reader sees it, with the way back from each character to the source. */
export class Prose {
  text = "";
  readonly spans: Span[] = [];
  /** Offsets in `text` at which the author began a new line on purpose. */
  readonly breaks: number[] = [];

  /** Each piece starts at an offset of `text`. A literal one maps to the source character by character. */
  private readonly pieces: (Range & { at: number; literal: boolean })[] = [];
  private readonly pieceOffsets: number[] = [];
  private readonly markupStarts = new Map<number, number>();
  private readonly markupEnds = new Map<number, number>();
  private spaceIsDue = false;
  private followsOmission = false;
  private lastCharacter = "";

  /** Adds text that stands at `start` in the source just as it is shown. */
  addLiteral(text: string, start: number): void {
    let done = 0;
    for (const { 0: gap, index } of text.matchAll(GAP)) {
      this.addWords(text.slice(done, index), start + done);
      if (gap.startsWith(MASK)) this.addOmission();
      else this.addSpace();
      done = index + gap.length;
    }
    this.addWords(text.slice(done), start + done);
  }

  /** Adds what an entity or an escape stands for. */
  addDecoded(text: string, start: number, end: number): void {
    if (/^[\s\0]+$/.test(text)) this.addSpace();
    else this.addPiece(text, start, end, false);
  }

  /** Call where text is left out, so that no space remains before the punctuation after it. */
  addOmission(): void {
    this.followsOmission = true;
  }

  /** The character that the next text would touch, or "" after a space. */
  getLastCharacter(): string {
    return this.spaceIsDue ? "" : this.lastCharacter;
  }

  addSpace(): void {
    this.followsOmission = false;
    this.spaceIsDue = this.text !== "";
  }

  addBreak(): void {
    this.addSpace();
    this.breaks.push(this.text.length);
  }

  /** Call where markup opens; call the result where it closes, with the source offset after it. */
  open(kind: SpanKind, sourceStart: number): (sourceEnd: number) => void {
    const firstPiece = this.pieces.length;
    return (sourceEnd) => {
      const start = this.pieces[firstPiece]?.at;
      if (start === undefined) return;
      this.spans.push({ kind, start, end: this.text.length });
      this.markupStarts.set(start, sourceStart);
      this.markupEnds.set(this.text.length, sourceEnd);
    };
  }

  /** Where a range of `text` lies in the source, with the markup that wraps its ends. */
  sourceRange({ start, end }: Range): Range {
    return {
      start: this.markupStarts.get(start) ?? this.sourceOf(start).start,
      end: this.markupEnds.get(end) ?? this.sourceOf(end - 1).end,
    };
  }

  private sourceOf(offset: number): Range {
    const piece = this.pieces[lastAtMost(this.pieceOffsets, offset)];
    if (!piece) throw new RangeError("Empty prose has no source.");
    const start = piece.start + offset - piece.at;
    return piece.literal ? { start, end: start + 1 } : piece;
  }

  private addWords(text: string, start: number): void {
    const indent = text.startsWith(" ") ? 1 : 0;
    const words = text.trim();
    if (indent) this.addSpace();
    if (words) this.addPiece(words, start + indent, start + indent + words.length, true);
    if (text.endsWith(" ")) this.addSpace();
  }

  private addPiece(text: string, start: number, end: number, literal: boolean): void {
    if (this.spaceIsDue && !(this.followsOmission && /^[.,;:!?)](?!\w)/.test(text))) this.text += " ";
    this.spaceIsDue = this.followsOmission = false;
    this.lastCharacter = text.slice(-1);
    this.pieces.push({ at: this.text.length, start, end, literal });
    this.pieceOffsets.push(this.text.length);
    this.text += text;
  }
}

import type { Block, Document, Heading, Range, Sentence } from "./document.js";
import { refuseCount } from "./limits.js";
import type { Prose, Span } from "./prose.js";
import { findSentences } from "./sentences.js";

/** Where a paragraph stands among lists and quotes. */
export type Placement = Pick<Block, "kind" | "depth" | "parent" | "marker" | "quotedItem" | "callout">;

export const TOP_LEVEL: Placement = { kind: "paragraph", depth: 0 };

/** Collects the parts of a document as a reader comes upon them. */
export class DocumentBuilder {
  readonly sentences: Sentence[] = [];
  /** The last block, until something else follows it. */
  openBlock: Block | undefined;

  private readonly headings: Heading[] = [];
  private readonly tableRows: Omit<Sentence, "number">[] = [];
  private readonly otherText: string[] = [];
  private blockCount = 0;

  /** Returns the paragraph's block, unless it has no sentence. */
  addParagraph(prose: Prose, placement: Placement): Block | undefined {
    const ranges = findSentences(prose);
    if (ranges.length === 0) return undefined;
    refuseCount(this.sentences.length + ranges.length, "sentences");
    this.note(placement.kind === "item" && placement.marker ? "list" : "prose");
    const block: Block = { index: this.blockCount++, heading: this.headings.length - 1, next: "end", ...placement };
    const sentences = ranges.map((range, i): Sentence => {
      const { start, end } = prose.sourceRange(range);
      const text = prose.text.slice(range.start, range.end);
      return {
        number: this.sentences.length + i + 1,
        text,
        start,
        end,
        block,
        code: [],
        links: [],
        strong: [],
        struck: [],
      };
    });
    shareOut(prose.spans, ranges, sentences);
    for (const sentence of sentences) this.sentences.push(sentence);
    return (this.openBlock = block);
  }

  addTableRow(text: string, range: Range): void {
    const block: Block = { index: -1, kind: "row", depth: 0, heading: this.headings.length - 1, next: "table" };
    this.tableRows.push({ text, ...range, block, code: [], links: [], strong: [], struck: [] });
  }

  addHeading(heading: Heading): void {
    if (!heading.text) return;
    this.headings.push(heading);
    this.note("heading", heading.text);
  }

  /** Records what follows the last block, and any text that it shows outside sentences. */
  note(kind: Block["next"], text = ""): void {
    if (this.openBlock) this.openBlock.next = kind;
    this.openBlock = undefined;
    this.addOtherText(text);
  }

  addOtherText(text: string): void {
    if (text) this.otherText.push(text);
  }

  finish(frontMatterTitle = ""): Document {
    const { headings, sentences } = this;
    const [first] = headings;
    const opening = first && first.start < (sentences[0]?.start ?? Infinity) ? first.text : "";
    // A sole H1 is the title that a reader sees. Under another title it would count as a section of the document.
    const hasTitleHeading = opening !== "" && headings.findLastIndex(({ level }) => level === 1) === 0;
    const givenTitle = hasTitleHeading ? "" : frontMatterTitle;
    const otherText = (givenTitle ? [givenTitle, ...this.otherText] : this.otherText).join("\n");
    const tableRows = this.tableRows.map((row, index) => ({ number: sentences.length + index + 1, ...row }));
    return { title: givenTitle || opening, headings, sentences, tableRows, otherText };
  }
}

/** Gives each sentence its part of each span. */
function shareOut(spans: Span[], ranges: Range[], sentences: Sentence[]): void {
  let first = 0;
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    if (span.kind === "other") continue;
    while ((ranges[first]?.end ?? Infinity) <= span.start) first++;
    for (let i = first, range = ranges[i]; range && range.start < span.end; range = ranges[++i]) {
      const start = Math.max(span.start, range.start) - range.start;
      sentences[i]?.[span.kind].push({ start, end: Math.min(span.end, range.end) - range.start });
    }
  }
}

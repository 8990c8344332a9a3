export type Format = "markdown" | "mdx" | "text";

/** A stretch of a text in UTF-16 code units. In a file's text, a byte-order mark is not counted. */
export interface Range {
  start: number;
  end: number;
}

/** A sentence as a reader sees it, with its place in the file. */
export interface SourceSentence extends Range {
  /** Counted from 1. */
  number: number;
  text: string;
}

/** A paragraph, the text of a list item, or a table row. Its sentences share one object. */
export interface Block {
  /** Counted from 0, in document order. A table row has -1. */
  index: number;
  kind: "paragraph" | "item" | "quote" | "footnote" | "row";
  /** How many lists enclose it. */
  depth: number;
  /** Index in `Document.headings` of the nearest heading above, or -1. */
  heading: number;
  /** For a list item, the block that its list hangs from: the parent item, or the paragraph just before the list. */
  parent?: number;
  /** For a list item, the marker that it has. */
  marker?: "bullet" | "number" | "open-task" | "done-task";
  /** Set for a list item inside a block quotation. */
  quotedItem?: true;
  /** The title, or else the type, of the callout or admonition that holds it. */
  callout?: string;
  /** What comes right after it. */
  next: "prose" | "list" | "code" | "table" | "image" | "heading" | "end";
}

export const isQuoted = ({ kind, quotedItem }: Pick<Block, "kind" | "quotedItem">): boolean =>
  kind === "quote" || quotedItem === true;

export interface Sentence extends SourceSentence {
  block: Block;
  /** Ranges of `text` that were inline code or math, link labels, strong emphasis, and struck out. */
  code: Range[];
  links: Range[];
  strong: Range[];
  struck: Range[];
}

export interface Heading extends Range {
  text: string;
  level: number;
}

export interface Document {
  /** The only H1 if it opens the document, or else the front matter's title, an opening heading, or empty. */
  title: string;
  headings: Heading[];
  sentences: Sentence[];
  /** Each row reads `Header: cell; Header: cell`. Row numbers continue after the last sentence's. */
  tableRows: Sentence[];
  /** What the document shows besides its sentences: title, headings, tables and code. */
  otherText: string;
  /** The front matter's summary fields and the block that the editor inserts, if any. They are not part of the document. */
  ownSummary?: Sentence[];
}

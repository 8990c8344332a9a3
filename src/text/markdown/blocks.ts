import type { SyntaxNode, Tree } from "@lezer/common";
import { type DocumentBuilder, type Placement, TOP_LEVEL } from "../builder.js";
import { type Block, isQuoted } from "../document.js";
import { applyMasks } from "../mask.js";
import { Dehyphenator } from "../pdf.js";
import { parseBlocks } from "./block-syntax.js";
import { TagClassifier } from "./html-tags.js";
import { HtmlReader } from "./html.js";
import { InlineReader, labelKey } from "./inline.js";
import { findMasks } from "./masks.js";
import { TableReader } from "./table.js";

const CALLOUT = /^(?:> *\[!|[!?]{3}\+? +)([\w-]+)\]?[+-]?(.*)/;
const DIRECTIVE = /^[`~:]+ ?\{(?:(admonition|topic|dropdown|card|sidebar)\}(.*)|([\w:-]+))/;
const TASK_BOX = /^\[([ xX])\]\s/;

/** Hands the blocks of a Markdown text without front matter to a builder. */
export function readMarkdown(source: string, builder: DocumentBuilder, isMdx = false): void {
  const tree = parseBlocks(source, isMdx);
  const masks = findMasks(source, tree);
  const masked = applyMasks(source, masks);
  for (const { otherText = "" } of masks) builder.addOtherText(otherText);
  new BlockReader(masked, builder).readAll(masks.length ? parseBlocks(masked, isMdx) : tree);
}

function* childrenOf(node: SyntaxNode): Generator<SyntaxNode> {
  for (let child = node.firstChild; child; child = child.nextSibling) yield child;
}

class BlockReader {
  private readonly html: HtmlReader;
  private readonly tagClassifier: TagClassifier;
  private readonly dehyphenator: Dehyphenator;
  private readonly tables = new TableReader();
  private readonly definitions = new Set<string>();

  constructor(
    private readonly source: string,
    private readonly builder: DocumentBuilder,
  ) {
    this.tagClassifier = new TagClassifier(source);
    this.html = new HtmlReader(this.tagClassifier);
    this.dehyphenator = new Dehyphenator(source);
  }

  readAll(tree: Tree): void {
    tree.iterate({
      enter: ({ name, from, to }) => {
        if (name === "LinkLabel") this.definitions.add(labelKey(this.source.slice(from + 1, to - 1)));
        return name !== "Table";
      },
    });
    for (const node of childrenOf(tree.topNode)) this.read(node, TOP_LEVEL);
  }

  private inline(content: string, offset: number): InlineReader {
    return new InlineReader(content, offset, this.definitions, this.tagClassifier);
  }

  private read(node: SyntaxNode, placement: Placement): void {
    switch (node.name) {
      case "Paragraph":
        this.paragraph(this.contentOf(node), node.from, placement);
        return;
      case "BulletList":
      case "OrderedList":
        return this.list(node, placement);
      case "Blockquote":
      case "Admonition":
      case "Footnote": {
        const kind = node.name === "Footnote" ? "footnote" : "quote";
        const [, type, title] = CALLOUT.exec(this.source.slice(node.from, node.from + 200)) ?? [];
        const callout = title?.replace(/["*]/g, "").trim() || (type ?? placement.callout);
        for (const child of childrenOf(node)) this.read(child, { kind, depth: placement.depth, callout });
        return;
      }
      case "Directive": {
        const [, titledType, title, type] = DIRECTIVE.exec(this.source.slice(node.from, node.from + 200)) ?? [];
        const callout = title?.trim() || (titledType ?? type);
        for (const child of childrenOf(node)) this.read(child, { kind: "quote", depth: placement.depth, callout });
        return;
      }
      case "Indented":
        for (const child of childrenOf(node)) this.read(child, placement);
        return;
      case "Metadata":
        return this.builder.addOtherText(this.source.slice(node.from, node.to));
      case "TextTable":
        return this.builder.note("table", this.source.slice(node.from, node.to).replace(/[-=+:]{3,}|\|/g, " "));
      case "FencedCode":
      case "CodeBlock": {
        const lines = node.getChildren("CodeText");
        const code = (lines.length || node.firstChild ? lines : [node]).map(({ from, to }) =>
          this.source.slice(from, to),
        );
        return this.builder.note("code", code.join(""));
      }
      case "Table":
        return this.table(node);
      case "CommentBlock":
      case "HTMLBlock":
        return this.html.read(this.contentOf(node), node.from, this.builder, placement);
      default:
        if (/Heading\d$/.test(node.name)) this.heading(node);
    }
  }

  private paragraph(content: string, offset: number, placement: Placement): Block | undefined {
    const { prose, hasImage } = this.inline(this.dehyphenator.joinWords(content), offset);
    // Rows that lack a table's header rule are a table to their author all the same.
    if (this.html.openTables || /^\|.*\|[ \t]*(?:\n|$)/.test(content)) {
      this.builder.note("table", prose.text);
      return undefined;
    }
    const block = this.builder.addParagraph(prose, placement);
    if (!block && hasImage) this.builder.note("image");
    return block;
  }

  private list(list: SyntaxNode, outer: Placement): void {
    const parent = outer.kind === "item" ? outer.parent : this.builder.openBlock?.index;
    const quotedItem = isQuoted(outer) || undefined;
    const inList = { kind: "item", depth: outer.depth + 1, callout: outer.callout, quotedItem } as const;
    for (const item of list.getChildren("ListItem")) {
      let marker: Block["marker"] = list.name === "OrderedList" ? "number" : "bullet";
      let first: Block | undefined;
      for (const child of childrenOf(item)) {
        if (child.name !== "Paragraph") {
          const hangsFrom = child.name.endsWith("List") ? (first?.index ?? parent) : parent;
          this.read(child, { ...inList, parent: hangsFrom, marker });
          continue;
        }
        const content = this.contentOf(child);
        const box = first ? null : TASK_BOX.exec(content);
        if (box) marker = box[1] === " " ? "open-task" : "done-task";
        const skip = box ? box[0].length : 0;
        const block = this.paragraph(content.slice(skip), child.from + skip, { ...inList, parent, marker });
        first ??= block;
      }
    }
  }

  private heading(node: SyntaxNode): void {
    const { text } = this.inline(this.contentOf(node), node.from).prose;
    const end = node.from + this.source.slice(node.from, node.to).trimEnd().length;
    this.html.openTables = 0;
    this.builder.addHeading({ text, level: Number(node.name.at(-1)), start: node.from, end });
  }

  private table(table: SyntaxNode): void {
    for (const row of childrenOf(table)) {
      if (row.name !== "TableRow" && row.name !== "TableHeader") continue;
      this.builder.note("table", this.inline(this.source.slice(row.from, row.to), row.from).prose.text);
    }
    const readCell = ({ from, to }: SyntaxNode) => this.inline(this.source.slice(from, to), from).prose;
    for (const { text, row } of this.tables.readRows(table, readCell)) {
      const end = row.from + this.source.slice(row.from, row.to).trimEnd().length;
      this.builder.addTableRow(text, { start: row.from, end });
    }
  }

  /** A block's source, with spaces in place of the marks of quotes and headings. */
  private contentOf(node: SyntaxNode): string {
    let content = "";
    let done = node.from;
    for (const { from, to } of childrenOf(node)) {
      if (from < done || to > node.to) continue;
      content += this.source.slice(done, from) + " ".repeat(to - from);
      done = to;
    }
    return content + this.source.slice(done, node.to);
  }
}

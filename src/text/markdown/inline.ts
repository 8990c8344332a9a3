import { decodeHTMLStrict } from "entities/decode";
import { Prose, type SpanKind } from "../prose.js";
import { TagClassifier } from "./html-tags.js";
import { InlineTags, SCRIPT_LOOKAHEAD } from "./html.js";
import { type InlineNode, parseInline } from "./inline-syntax.js";

/** Link labels match whatever their case and spacing. */
export function labelKey(label: string): string {
  return label.trim().replace(/\s+/g, " ").toLowerCase();
}

function shiftNode({ name, from, to, children }: InlineNode, offset: number): InlineNode {
  return { name, from: from + offset, to: to + offset, children: children.map((child) => shiftNode(child, offset)) };
}

/** Turns the inline Markdown at `offset` of a source into what a reader sees. */
export class InlineReader {
  readonly prose = new Prose();
  hasImage = false;
  private readonly tags = new InlineTags(this.prose);

  constructor(
    private readonly content: string,
    private readonly offset: number,
    private readonly definitions: ReadonlySet<string>,
    private readonly tagClassifier = new TagClassifier(content, offset),
  ) {
    this.readBetween(0, content.length, parseInline(content));
  }

  private readBetween(from: number, to: number, nodes: InlineNode[]): void {
    let done = from;
    for (const node of nodes) {
      if (node.from < from || node.to > to) continue;
      this.literal(done, node.from);
      this.read(node);
      done = node.to;
    }
    this.literal(done, to);
  }

  private read(node: InlineNode): void {
    const { from, to, children } = node;
    const typed = this.content.slice(from, to);
    const inside = [children[0]?.to ?? from, children.at(-1)?.from ?? to] as const;
    switch (node.name) {
      case "Emphasis":
      case "Highlight":
        return this.wrap("other", node, ...inside, children);
      case "Strikethrough":
        return this.wrap("struck", node, ...inside, children);
      case "StrongEmphasis":
        return this.wrap("strong", node, ...inside, children);
      case "InlineCode":
        return this.wrap("code", node, ...inside);
      case "Autolink":
        return this.wrap("links", node, ...inside);
      case "Math":
        return this.wrap("code", node, from, to);
      case "Variable":
        // Alone on its line it stands for a block; inside a sentence, for a word.
        if (typed.length < this.content.trim().length) this.wrap("code", node, from, to);
        return;
      case "Shown":
      case "Reference":
      case "Superscript":
      case "Subscript":
        return this.readContent(node);
      case "Citation":
        // With a definition, it is a link.
        if (this.definitions.has(labelKey(typed.slice(1, -1)))) return this.wrap("links", node, from + 1, to - 1);
        return this.prose.addOmission();
      case "Omitted":
        return this.prose.addOmission();
      case "Space":
        return this.prose.addSpace();
      case "Brackets":
        return this.literal(from, to);
      case "Wikilink":
        return this.wrap("links", node, from + Math.max(2, typed.indexOf("|") + 1), to - 2);
      case "Link":
        return this.link(node);
      case "Escape":
        return this.prose.addDecoded(typed.slice(1), this.offset + from, this.offset + to);
      case "Entity":
        return this.prose.addDecoded(decodeHTMLStrict(typed), this.offset + from, this.offset + to);
      case "Break":
        return this.prose.addBreak();
      case "Image":
        this.hasImage = true;
        return;
      case "HTMLTag":
        return this.tag(typed, node);
    }
  }

  /** Shows the Content child of a dialect's token. */
  private readContent(node: InlineNode): void {
    const { from, to } = node.children[0]!;
    const content = this.content.slice(from, to);
    if (node.name === "Superscript") this.tags.openScript("sup", content, this.offset + node.from);
    if (node.name === "Subscript") this.tags.openScript("sub", content, this.offset + node.from);
    const children = node.name === "Shown" ? parseInline(content).map((child) => shiftNode(child, from)) : [];
    this.wrap(node.name === "Reference" ? "code" : "other", node, from, to, children);
    if (node.name.endsWith("script")) this.tags.closeScript(this.offset + node.to);
  }

  /** Brackets with no target and no definition are shown as typed. */
  private link(node: InlineNode): void {
    const { from, to, children } = node;
    const close = children.filter((child) => child.name === "LinkMark")[1]?.from ?? to;
    const target = this.content.slice(close + 1, to);
    const label = target.length > 2 ? target.slice(1, -1) : this.content.slice(from + 1, close);
    if (target.startsWith("(") || this.definitions.has(labelKey(label))) {
      this.wrap("links", node, from + 1, close, children);
    } else {
      const inner = children.filter((child) => child.from > from && child.to <= close);
      this.readBetween(from, to, inner);
    }
  }

  private tag(typed: string, { from, to }: InlineNode): void {
    if (!this.tagClassifier.isMarkup(typed, this.offset + from)) return this.literal(from, to);
    const [, slash, name = ""] = /^<(\/?)([\w-]*)/.exec(typed.toLowerCase()) ?? [];
    if (name === "img") this.hasImage = true;
    if (slash) this.tags.close(name, this.offset + to);
    else this.tags.open(name, this.offset + from, this.content.slice(to, to + SCRIPT_LOOKAHEAD));
  }

  private wrap(kind: SpanKind, node: InlineNode, from: number, to: number, children: InlineNode[] = []): void {
    const close = this.prose.open(kind, this.offset + node.from);
    this.readBetween(from, to, children);
    close(this.offset + node.to);
  }

  private literal(from: number, to: number): void {
    if (from < to) this.prose.addLiteral(this.content.slice(from, to), this.offset + from);
  }
}

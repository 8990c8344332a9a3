import type { Tree } from "@lezer/common";
import { type BlockContext, type BlockParser, type Line, parser, Table } from "@lezer/markdown";
import { refuseCount, refuseNesting } from "../limits.js";
import { DIALECTS } from "./dialects/index.js";
import { continueDirective } from "./dialects/myst.js";
import { getLineContent } from "./extension.js";
import { normalizeDelimiterRows } from "./table.js";

const ADMONITION = /^(?:(?:!!!|\?\?\?\+?) +[\w-]+|=== +")/;
const FOOTNOTE = /^\[\^[^\]\s]{1,100}\]:[ \t]*/;
/** Lines that only mark something: a directive's fence, a callout's title, a table of contents. */
const MARKER_LINE = /^(?::::|\[![\w-]+\](?!\()|\[TOC\]\s*$|\[\[_?TOC_?\]\]\s*$)/i;

/** Continues a block whose body is indented by `width` columns. */
function continueIndented(_: BlockContext, line: Line, width: number): boolean {
  if (line.next >= 0 && line.indent < line.baseIndent + width) return false;
  line.moveBaseColumn(line.baseIndent + width);
  return true;
}

const limits: BlockParser = {
  name: "Limits",
  before: "LinkReference",
  parse(cx) {
    let depth = 0;
    for (let i = 1; i < cx.depth; i++) if (cx.parentType(i).name !== "ListItem") depth++;
    refuseNesting(depth);
    const count = (blockCounts.get(cx) ?? 0) + 1;
    blockCounts.set(cx, count);
    refuseCount(count, "blocks");
    return false;
  },
  // A paragraph that may yet be a link definition is scanned again at each line.
  endLeaf: (_cx, _line, leaf) => leaf.content.length > 20_000 && mayBeDefinition.has(leaf),
  leaf(_cx, leaf) {
    if (leaf.content.startsWith("[")) mayBeDefinition.add(leaf);
    return null;
  },
};
const blockCounts = new WeakMap<BlockContext, number>();
const mayBeDefinition = new WeakSet<object>();

const indentedBodies: BlockParser = {
  name: "IndentedBodies",
  before: "HTMLBlock",
  parse(cx, line) {
    const label = FOOTNOTE.exec(getLineContent(line))?.[0];
    if (!label && !ADMONITION.test(getLineContent(line))) return false;
    cx.startComposite(label ? "Footnote" : "Admonition", line.pos, 4);
    line.moveBase(label ? line.pos + label.length : line.text.length);
    return null;
  },
  endLeaf: (_, line) => FOOTNOTE.test(getLineContent(line)) || ADMONITION.test(getLineContent(line)),
};

const markerLines: BlockParser = {
  name: "MarkerLines",
  before: "HTMLBlock",
  parse(cx, line) {
    if (!MARKER_LINE.test(getLineContent(line))) return false;
    cx.nextLine();
    return true;
  },
  endLeaf: (_, line) => getLineContent(line).startsWith(":::"),
};

const baseParser = parser.configure([
  Table,
  {
    defineNodes: [
      ...["Admonition", "Footnote", "Indented"].map((name) => ({ name, block: true, composite: continueIndented })),
      { name: "Directive", block: true, composite: continueDirective },
      ...["Hidden", "Metadata", "TextTable"].map((name) => ({ name, block: true })),
    ],
    parseBlock: [limits, indentedBodies, markerLines],
  },
]);

/** Parses CommonMark's blocks, with tables and the dialects' blocks. */
export function parseBlocks(source: string, isMdx: boolean): Tree {
  const parseBlock = DIALECTS.flatMap((dialect) => dialect.createBlockParsers?.(source, isMdx) ?? []);
  const blockParser = baseParser.configure({ parseBlock });
  // Inline markup is parsed afterwards, when link definitions are known, and in pieces of bounded cost.
  blockParser.parseInline = () => [];
  return blockParser.parse(normalizeDelimiterRows(source));
}

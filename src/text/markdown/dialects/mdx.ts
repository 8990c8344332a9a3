import type { BlockContext, BlockParser, Line } from "@lezer/markdown";
import { consumeBlock, createFencePattern, defineBlock, defineToken, type Dialect, matchAt } from "../extension.js";
import { TagClassifier } from "../html-tags.js";

const COMMENT = createFencePattern(/\{ ?\/\*/, /\*\/ ?\}/);
/** One that ends on its first line, before more text, is inline. */
const COMMENT_BLOCK = new RegExp(String.raw`(?!\{ ?/\*.*\*/ ?\}.*\S)${COMMENT.source}`, "y");

/** Braces, nested up to five deep. */
const EXPRESSION = [1, 2, 3, 4].reduce(
  (inner) => String.raw`\{[^{}]*(?:${inner}[^{}]*){0,1000}\}`,
  String.raw`\{[^{}]*\}`,
);
const ATTRIBUTES = String.raw`(?:\s(?:[^<>{}"']|"[^"]{0,2000}"|'[^'\n]{0,2000}'|${EXPRESSION}){0,2000})?`;
/** Components have names in mixed case. A table is left to the HTML reader. */
const COMPONENT_TAG = String.raw`</?(?:(?!Table\b)[A-Z]+[a-z][\w.]*${ATTRIBUTES}/?)?>`;
const TAG_LINE = new RegExp(String.raw`(?:${COMPONENT_TAG}[ \t]*){1,10}$`, "my");
const CONTAINER_TAG_LINE = new RegExp(String.raw`</?(?:div|section|span)${ATTRIBUTES}/?>[ \t]*$`, "my");
const EXPRESSION_BLOCK = new RegExp(String.raw`(?!\{[%{])${EXPRESSION}[ \t]*$`, "my");

const STATEMENT_START =
  /import\s+(?:["']|(?:type\s+)?(?:[\w$]+\s*,?\s*)?(?:\{[^{}]{0,2000}\}\s*|\*\s+as\s+\w+\s+)?from\s+["'])|export\s+(?:(?:const|let|var)\s+[\w${[]|(?:async\s+)?function\b|class \w+ (?:\{|extends)|default\s|[{*])/y;

const STATEMENT_TOKEN = /`[^`]*`|[{[(]|[}\])]|\n[ \t]*\n|$/g;

/** A statement ends at a blank line, unless a bracket is open and the next line is indented or closes it. */
function findStatementEnd(source: string, start: number): number {
  let depth = 0;
  for (STATEMENT_TOKEN.lastIndex = start; ;) {
    const { 0: token, index } = STATEMENT_TOKEN.exec(source)!;
    if (!token) return index;
    if ("{[(".includes(token)) depth++;
    else if ("}])".includes(token)) depth--;
    else if (token.startsWith("\n") && (depth <= 0 || !/[\s}\])]/.test(source.charAt(index + token.length))))
      return index;
  }
}

/** In a file that is not known to be MDX, indented text is prose only inside a component or after an import or export. */
function createMdxParser(source: string, isMdx: boolean): BlockParser {
  const tags = new TagClassifier(source);
  let hasStatement = false;
  let openTagCount = 0;
  const matchTags = (cx: BlockContext, line: Line) => {
    const start = cx.lineStart + line.pos;
    const text = (matchAt(TAG_LINE, source, start) ?? (isMdx ? matchAt(CONTAINER_TAG_LINE, source, start) : null))?.[0];
    return text && tags.isMarkup(text.trimEnd(), start) ? text : undefined;
  };
  return {
    name: "Mdx",
    before: "IndentedCode",
    parse(cx, line) {
      const start = cx.lineStart + line.pos;
      if (line.next < 0) return false;
      if (line.indent >= line.baseIndent + 4) {
        if (!isMdx && !hasStatement && openTagCount === 0) return false;
        cx.startComposite("Indented", line.pos, line.indent - line.baseIndent);
        line.moveBase(line.pos);
        return null;
      }
      if (cx.depth === 1 && matchAt(STATEMENT_START, source, start)) {
        hasStatement = true;
        return consumeBlock(cx, line, "Hidden", findStatementEnd(source, start));
      }
      const text = matchTags(cx, line) ?? (isMdx ? matchAt(EXPRESSION_BLOCK, source, start)?.[0] : undefined);
      if (!text) return false;
      const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
      openTagCount = Math.max(0, openTagCount + count(/<[A-Za-z>]/g) - count(/<\/|(?<!<)\/>/g));
      return consumeBlock(cx, line, "Hidden", start + text.length);
    },
    endLeaf: (cx, line) => matchTags(cx, line) !== undefined,
  };
}

export const mdx: Dialect = {
  createBlockParsers: (source, isMdx) => [createMdxParser(source, isMdx), defineBlock(source, "Hidden", COMMENT_BLOCK)],
  inlineParsers: [
    defineToken("Unseen", "{", COMMENT),
    defineToken("Space", "{", /\{(?:" "|' ')\}/y),
    // Tags that CommonMark rejects: those with an expression, a dotted name or no name.
    defineToken(
      "Unseen",
      "<",
      new RegExp(String.raw`<[A-Za-z][\w.]*(?=\s[^<>{}]*(?:=\{|\{\.{3}))${ATTRIBUTES}/?>`, "y"),
    ),
    defineToken("HTMLTag", "<", new RegExp(String.raw`</?[A-Z]\w*\.[A-Z][\w.]*${ATTRIBUTES}/?>`, "y")),
  ],
};

import type { BlockContext, BlockParser, Line } from "@lezer/markdown";
import { consumeBlock, defineBlock, defineToken, type Dialect, getLineContent, matchAt } from "../extension.js";

/** The text after these directives' names is the start of the body. */
const UNTITLED =
  "note|warning|tip|hint|important|caution|attention|danger|error|seealso|todo|epigraph|highlights|pull-quote";
const TITLED =
  "admonition|margin|sidebar|aside|topic|dropdown|toggle|card|grid|grid-item(?:-card)?|tab-set|tab-item|div|container|only|" +
  "figure|glossary|version(?:added|changed|removed)|deprecated|exercise|solution|prf:[a-z]+";
const PROSE_DIRECTIVE = new RegExp(String.raw`^(\x60{3,}|~{3,}|:{3,}) ?\{(?:(${UNTITLED})|${TITLED})\}[ \t]*`);
/** In a backtick fence, these are code blocks to CommonMark already. */
const CODE_DIRECTIVE =
  /:{3,} ?\{(?:code(?:-block|-cell)?|math|mermaid|toctree|raw|image|eval-rst|(?:literal)?include|(?:list|csv)-table|bibliography)\}(?:(?!\n[ \t]*:::)[^])*?\n[ \t]*:{3,}[ \t]*$/my;
/** Option names are listed, since a body may start with an emoji such as `:warning:`. */
const OPTIONS =
  /(?:[ \t>]*:(?:class[\w-]*|name|label|open|icon|color|sync|selected|animate|width|height|scale|align|alt|fig\w+|target|link[\w-]*|img-\w+|gutter|columns|margin|padding|shadow|nonumber|enumerated|collapsible):.*\n?){1,30}(?<!\n)|---[ \t]*\n(?:[ \t]*[\w-]+:.*\n){1,30}[ \t]*---/y;

const TARGET = /\([\w:./ -]{1,200}\)=[ \t]*$/my;
const CELL_BREAK = /\+\+\+(?: *\{.*\})?[ \t]*$/my;
const COMMENT = /%(?!%).*/y;
/** Elsewhere a line that starts with a percent sign is prose. */
const MYST_SYNTAX =
  /^(?:\([\w:./ -]{1,200}\)=[ \t]*$|\+\+\+\s|(?:```|:::)[`:]*\{[a-z][a-z:-]{2,30}\}|% *(?:TODO|FIXME)\b)|\{[a-z][a-z:-]{1,30}\}`[^`\s]/m;

const FENCE_CHARACTERS = "`~:";

/** `fence` encodes the opening fence's length and character. The closing fence is consumed as a blank line. */
export function continueDirective(_: BlockContext, line: Line, fence: number): boolean {
  const text = getLineContent(line).trimEnd();
  const isClosing = text.length >= fence >> 2 && text === FENCE_CHARACTERS.charAt(fence & 3).repeat(text.length);
  if (isClosing) line.moveBase(line.text.length);
  return !isClosing;
}

function createDirectiveParser(source: string): BlockParser {
  let optionsLineStart = -1;
  return {
    name: "Directive",
    before: "FencedCode",
    parse(cx, line) {
      const start = cx.lineStart + line.pos;
      const options = cx.lineStart === optionsLineStart && matchAt(OPTIONS, source, start);
      if (options) return consumeBlock(cx, line, "Hidden", start + options[0].length);
      const [opening, fence, untitledName] = PROSE_DIRECTIVE.exec(getLineContent(line)) ?? [];
      if (!opening || !fence) return false;
      optionsLineStart = cx.lineStart + line.text.length + 1;
      cx.startComposite("Directive", line.pos, (fence.length << 2) | FENCE_CHARACTERS.indexOf(fence.charAt(0)));
      line.moveBase(untitledName ? line.pos + opening.length : line.text.length);
      return null;
    },
    endLeaf: (cx, line) =>
      cx.lineStart === optionsLineStart && matchAt(OPTIONS, source, cx.lineStart + line.pos) !== null,
  };
}

export const myst: Dialect = {
  createBlockParsers: (source) => [
    createDirectiveParser(source),
    defineBlock(source, "CodeBlock", CODE_DIRECTIVE),
    defineBlock(source, "Hidden", TARGET),
    defineBlock(source, "Hidden", CELL_BREAK),
    ...(/^[ \t]*%/m.test(source) && MYST_SYNTAX.test(source) ? [defineBlock(source, "Hidden", COMMENT)] : []),
  ],
  inlineParsers: [
    defineToken("Omitted", "{", /\{(?:foot)?cite(?::ps?)?\}`[^`]+`/y),
    defineToken("Superscript", "{", /\{sup(?:erscript)?\}`([^`]+)`/dy),
    defineToken("Subscript", "{", /\{sub(?:script)?\}`([^`]+)`/dy),
    defineToken("Reference", "{", /\{[a-z][\w:-]{0,40}\}`~?([^`]+?)(?: ?<[^`<>]+>)?`/dy),
  ],
};

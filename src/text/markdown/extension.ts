// Building blocks for parser extensions.
import type { BlockContext, BlockParser, InlineParser, Line } from "@lezer/markdown";

/** Syntax that a tool adds to CommonMark. All dialects apply to every document, so none may match ordinary prose. */
export interface Dialect {
  /** Called once for each parse of `source`, so the parsers may look ahead in it and keep state. */
  createBlockParsers?(source: string, isMdx: boolean): BlockParser[];
  inlineParsers?: InlineParser[];
}

export const getLineContent = (line: Line): string => line.text.slice(line.pos);

/** Matches a sticky `pattern` at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Hidden shows nothing. Metadata, CodeBlock and TextTable show text that is not prose. */
type BlockName = "Hidden" | "Metadata" | "CodeBlock" | "TextTable";

/** Consumes the source up to `end` as one node. Text after it on the same line starts the next block. */
export function consumeBlock(cx: BlockContext, line: Line, name: BlockName, end: number): true | null {
  const start = cx.lineStart + line.pos;
  while (cx.lineStart + line.text.length < end && cx.nextLine());
  cx.addElement(cx.elt(name, start, end));
  const next = line.skipSpace(Math.max(line.pos, end - cx.lineStart));
  if (next < line.text.length) {
    line.moveBase(next);
    return null;
  }
  cx.nextLine();
  return true;
}

/**
 * A block that the sticky `pattern` matches whole, so one that is never closed stays text.
 * To keep time linear, `pattern` must fail no later than at the next block of its kind.
 */
export function defineBlock(
  source: string,
  name: BlockName,
  pattern: RegExp,
  { interruptsParagraph = true } = {},
): BlockParser {
  const match = (cx: BlockContext, line: Line) => matchAt(pattern, source, cx.lineStart + line.pos)?.[0];
  return {
    name: `${name} ${pattern.source}`,
    before: "FencedCode",
    parse(cx, line) {
      const text = match(cx, line);
      return text ? consumeBlock(cx, line, name, cx.lineStart + line.pos + text.length) : false;
    },
    endLeaf: interruptsParagraph ? (cx, line) => Boolean(match(cx, line)) : undefined,
  };
}

/** A sticky pattern from `opening` to the first `closing`, with no other `opening` between them. */
export function createFencePattern(opening: RegExp, closing: RegExp): RegExp {
  return new RegExp(`${opening.source}(?:(?!${opening.source})[^])*?${closing.source}`, "y");
}

/**
 * An inline node that the sticky `pattern` matches whole, tried at each `firstCharacter`.
 * With the `d` flag, the first group becomes a Content child: the part that is shown.
 */
export function defineToken(name: string, firstCharacter: string, pattern: RegExp): InlineParser {
  const code = firstCharacter.charCodeAt(0);
  return {
    name: `${name} ${pattern.source}`,
    before: "Escape",
    parse(cx, next, position) {
      const match = next === code && matchAt(pattern, cx.text, position - cx.offset);
      if (!match) return -1;
      const group = match.indices?.[1];
      const children = group ? [cx.elt("Content", cx.offset + group[0], cx.offset + group[1])] : [];
      return cx.addElement(cx.elt(name, position, position + match[0].length, children));
    },
  };
}

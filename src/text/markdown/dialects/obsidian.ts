import type { InlineParser } from "@lezer/markdown";
import type { Mask } from "../../mask.js";
import { defineBlock, defineToken, type Dialect } from "../extension.js";

/** A `%%` that starts a word, as in `%%time`, or that is in code, does not close a comment. `5%%` opens none. */
const COMMENT = /(?<!\d)%%(?:(?!%%)[^])+?(?:(?<![\s`])%%|(?<!`)%%(?![\w`]))/y;
/** One that ends on its first line, before more text, is inline. */
const COMMENT_BLOCK = new RegExp(String.raw`(?!%%.*%%.*\S)${COMMENT.source}`, "y");

export const MAY_HAVE_TRAILING_COMMENT = /\S %%/;

/** Comments that open after text and span blocks. `text` must have its code blanked. */
export function findTrailingComments(text: string): Mask[] {
  return Array.from(text.matchAll(new RegExp(COMMENT.source, "g")))
    .filter(
      ({ 0: comment, index }) => /^\S $/.test(text.slice(Math.max(0, index - 2), index)) && /\n[ \t]*\n/.test(comment),
    )
    .map(({ 0: comment, index }) => ({ start: index, end: index + comment.length }));
}

const HIGHLIGHT = { resolve: "Highlight", mark: "EmphasisMark" };
const highlight: InlineParser = {
  name: "Highlight",
  parse(cx, next, position) {
    if (next !== 61 || cx.char(position + 1) !== 61) return -1;
    const [before, after] = [
      cx.slice(Math.max(cx.offset, position - 1), position),
      cx.slice(position + 2, position + 3),
    ];
    const opens = !/[\w=]/.test(before) && /[^\s=]/.test(after);
    return cx.addDelimiter(HIGHLIGHT, position, position + 2, opens, /[^\s=]/.test(before) && !/[\w=]/.test(after));
  },
};

export const obsidian: Dialect = {
  createBlockParsers: (source) => [defineBlock(source, "Hidden", COMMENT_BLOCK)],
  inlineParsers: [
    defineToken("Wikilink", "[", /\[\[[^[\]\n]+\]\](?![([])/y),
    defineToken("Image", "!", /!\[\[[^[\]\n]+\]\]/y),
    defineToken("Unseen", "%", COMMENT),
    defineToken("Unseen", "^", /(?<= )\^[a-z\d-]{4,}(?=\s*$)/y),
    highlight,
  ],
};

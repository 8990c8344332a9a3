import type { BlockParser } from "@lezer/markdown";
import { defineBlock, defineToken, type Dialect, getLineContent } from "../extension.js";

const GRID_TABLE = /\+[-=:]{2}[-=:+]*\+[ \t]*(?:\n[ \t>]*(?:\||\+[-=: ]).*[|+][ \t]*$){2,100000}/my;
const COLUMN_RULE = String.raw` *-{3,}(?: +-{2,}){1,50}[ \t]*\n`;
const SIMPLE_TABLE = new RegExp(
  String.raw`(?=.{0,300}?\S {2}).{1,500}\n${COLUMN_RULE}.*\S.*(?:\n[ \t]*\S.*){0,100000}`,
  "y",
);
const MULTILINE_TABLE = new RegExp(
  String.raw`-{10,}[ \t]*\n(?:[ \t]*[^\s-].*\n){1,5}${COLUMN_RULE}(?:(?!\n *-{10})[^])*?\n *-{10,}[ \t]*$`,
  "my",
);
const TITLE_BLOCK = /(?<![^])% \p{Lu}.*(?:\n%.*){1,2}/uy;
/** Quarto's div that no output format shows. */
const HIDDEN_DIV = /:{3,} *\{ *\.(?:content-)?hidden *\}(?:(?!:::)[^])*?:{3,}[ \t]*$/my;

const DEFINITION_MARKER = /^:[ \t]+(?=\S)/;
/** The colon that opens a definition or a table's caption. */
const definitions: BlockParser = {
  name: "Definitions",
  before: "HTMLBlock",
  parse(cx, line) {
    const marker = DEFINITION_MARKER.exec(getLineContent(line))?.[0];
    if (!marker) return false;
    const end = line.pos + marker.length;
    cx.startComposite("Indented", line.pos, line.countIndent(end) - line.baseIndent);
    line.moveBase(end);
    return null;
  },
};

/** Pandoc's Markdown, which Quarto and R Markdown use. */
export const pandoc: Dialect = {
  createBlockParsers: (source) => [
    defineBlock(source, "TextTable", GRID_TABLE),
    defineBlock(source, "TextTable", SIMPLE_TABLE, { interruptsParagraph: false }),
    defineBlock(source, "TextTable", MULTILINE_TABLE, { interruptsParagraph: false }),
    defineBlock(source, "Metadata", TITLE_BLOCK),
    defineBlock(source, "Hidden", HIDDEN_DIV),
    definitions,
  ],
  inlineParsers: [
    defineToken("Unseen", "^", /\^\[[^[\]]+\]/y),
    defineToken("Superscript", "^", /(?<=[\p{L}\d)])\^([+−-]?[\p{L}\d.]{1,20})\^(?![\d({])/duy),
    defineToken("Subscript", "~", /(?<=[\p{L})])~([\p{L}\d]{1,10})~(?!~)/duy),
    // A key without a year may be a user's handle.
    defineToken(
      "Citation",
      "[",
      /\[(?:[^[\]@\n]{0,40} )?-?@[a-z][\w:.-]{0,60}?(?:\d{4}|\d\d[a-z]?\b|, pp?\.|; *@)[^[\]]{0,300}\](?![([:])/iy,
    ),
    defineToken("Shown", "[", /\[([^[\]]+)\]\{(?:[.#]|[\w-]+=)[^{}\n]*\}/dy),
    defineToken("Unseen", "`", /`[^`]+`\{=\w+\}/y),
    defineToken("Unseen", "{", /\{(?::|#[\w-]| ?\.[a-z])[^{}\n]*\}|\{-\}|(?<=\))\{ ?[\w-]+=[^{}\n]*\}/y),
  ],
};

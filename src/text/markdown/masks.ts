import type { Tree } from "@lezer/common";
import type { Range } from "../document.js";
import { applyMasks, type Mask } from "../mask.js";
import { findSentenceGaps } from "../pdf.js";
import { findTimestamps, MAY_HAVE_TIMESTAMP } from "../transcript.js";
import { findCriticMarkup, MAY_HAVE_CRITIC_MARKUP } from "./dialects/critic-markup.js";
import { findTrailingComments, MAY_HAVE_TRAILING_COMMENT } from "./dialects/obsidian.js";
import { findHiddenElements, MAY_HAVE_HIDDEN_ELEMENT } from "./html-tags.js";

const INLINE_CODE = /(?<!`)(`{1,3})(?!`)(?:[^`\n]|(?!\1)`){1,1000}?\1(?!`)/g;

/** Masks for the markup that can span blocks or change their boundaries. `tree` is the parse of the unmasked `source`. */
export function findMasks(source: string, tree: Tree): Mask[] {
  const paragraphs: Range[] = tree.topNode.getChildren("Paragraph").map(({ from, to }) => ({ start: from, end: to }));
  let withoutCode: string | undefined;
  const scan = (precondition: RegExp, find: (text: string) => Mask[]) =>
    precondition.test(source) ? find((withoutCode ??= blankCode(source, tree))) : [];
  const timestamps = scan(MAY_HAVE_TIMESTAMP, findTimestamps);
  return [
    ...scan(MAY_HAVE_HIDDEN_ELEMENT, findHiddenElements),
    ...scan(MAY_HAVE_CRITIC_MARKUP, findCriticMarkup),
    ...scan(MAY_HAVE_TRAILING_COMMENT, findTrailingComments),
    // An unfinished sentence must not run into the next speaker's turn.
    ...(timestamps.length ? timestamps : findSentenceGaps(source, paragraphs)),
  ];
}

function blankCode(source: string, tree: Tree): string {
  const masks: Mask[] = [];
  tree.iterate({
    enter({ name, from, to }) {
      if (name === "FencedCode" || name === "CodeBlock") masks.push({ start: from, end: to });
    },
  });
  return applyMasks(source, masks).replace(INLINE_CODE, (code) => "`".repeat(code.length));
}

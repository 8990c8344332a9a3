import type { InlineParser } from "@lezer/markdown";
import type { Dialect } from "../extension.js";

const TILDE = 126;
const SINGLE_TILDE = { resolve: "Strikethrough", mark: "StrikethroughMark" };

/** Only whole words are struck, so that `~5`, `~/bin` and the subscript in `H~2~O` are not. */
const singleTilde: InlineParser = {
  name: "SingleTilde",
  after: "Strikethrough",
  parse(cx, next, position) {
    if (next !== TILDE) return -1;
    const [before, after] = [
      cx.slice(Math.max(cx.offset, position - 1), position),
      cx.slice(position + 1, position + 2),
    ];
    const opens = /^[\s([*_"“]?$/.test(before) && /[^\s~/=>.,;:)]/.test(after);
    const closes = /[^\s~([/]/.test(before) && /^[\s.,;:!?)\]*_"”]?$/.test(after);
    return opens || closes ? cx.addDelimiter(SINGLE_TILDE, position, position + 1, opens, closes) : -1;
  },
};

export const github: Dialect = { inlineParsers: [singleTilde] };

import type { Mask } from "../../mask.js";

export const MAY_HAVE_CRITIC_MARKUP = /\{(?:\+\+|--|~~|==|>>)/;

const CHANGE = /\{(\+\+|--|~~|==)(?:(?!\{\1)[^])*?\1\}|\{>>(?:(?!\{>>)[^])*?<<\}/g;

/** Masks that accept every change and remove every comment. A change may span blocks. `text` must have its code blanked. */
export function findCriticMarkup(text: string, offset = 0): Mask[] {
  return Array.from(text.matchAll(CHANGE)).flatMap(({ 0: change, 1: mark, index }): Mask[] => {
    const [start, end] = [offset + index, offset + index + change.length];
    if (!mark || mark === "--") return [{ start, end }];
    const keptStart = mark === "~~" ? change.indexOf("~>") + 2 : 3;
    if (keptStart < 3) return [];
    const nested = findCriticMarkup(change.slice(keptStart, -3), start + keptStart);
    return [{ start, end: start + keptStart }, ...nested, { start: end - 3, end }];
  });
}

import { either, type Place, spell } from "./lattice.js";
import type { Setting } from "./setting.js";
import { cutPoints, isAfterthought } from "./cuts.js";
import { leadingLabel } from "./openings.js";
import { skips } from "./skips.js";
import { labelled, type Statement } from "./statement.js";
import { pieceOf, textOf, type Word } from "./words.js";

/**
 * The places of a statement, by the position of the word that comes next. Said to its end, it leads to `whole`;
 * ended early, to `cut`, if that is given.
 */
export function body({ words, frame, from }: Statement, whole: Place, cut?: Place): (position: number) => Place {
  // The rules look for a subject, which the frame may hold.
  const said = [...frame, ...words.slice(from)];
  const start = frame.findLastIndex(({ tag }) => tag === "PUNCT") + 1;
  const cuts = cutPoints(said, start);
  const gaps = skips(said, start, cuts);
  const places = new Map([[said.length, whole]]);
  const at = (position: number) => places.get(position) ?? whole;
  for (const [position, word] of [...said.entries()].reverse()) {
    const ways = gaps[position]?.some(({ always }) => always) ? [] : [spell([pieceOf(word)], at(position + 1))];
    for (const { to, instead = [], trims } of gaps[position] ?? []) ways.push({ ...spell(instead, at(to)), trims });
    if (cut && cuts.includes(position)) ways.push({ ...cut, trims: isAfterthought(said, position) });
    places.set(position, either(ways));
  }
  return (position) => at(position - from + frame.length);
}

/** A statement's frame and first word, in the letter case that their position in the line asks for. */
export function opening(
  setting: Setting,
  statement: Statement,
  at: (position: number) => Place,
  position: "line" | "clause",
): Place {
  const { scope = [], frame: subject, words, from } = withOneLabel(statement);
  const frame = [...scope, ...subject];
  const said = [...frame, ...words.slice(from, from + 2)];
  // A word from the middle of its sentence is already as it should be, and may be skipped like any other.
  const ownWords = frame.length > 0 && from > 0 && words[from]?.spaced && words[from].text === words[from].key ? 0 : 1;
  const pieces = said.slice(0, frame.length + ownWords).map((word, index) => {
    if (index === 0 && position === "line") return ` ${setting.capitalized(word)}`;
    const opened = [0, scope.length, frame.length].includes(index);
    return opened ? ` ${setting.uncapitalized(word, said[index + 1])}` : pieceOf(word);
  });
  return spell(pieces, at(from + ownWords));
}

/** A second label goes in brackets, as in "Fees (Ann): we wait a year", so that a line has one colon. */
function withOneLabel(statement: Statement): Statement {
  const { scope = [], frame, words, from } = statement;
  const framed = frame.at(-1)?.key === ":";
  if (!framed && scope.at(-1)?.key !== ":") return statement;
  const own = framed || !frame.length ? leadingLabel(words.slice(from)) : undefined;
  const said = textOf([...scope, ...(framed ? frame : []), ...(own ?? [])]).replace(/:$/, "");
  const [first, ...others] = said.split(": ");
  if (!others.length || own?.some(({ nested }) => nested) || (own && words.length - from < own.length + 3))
    return statement;
  const label = labelled(`${first} (${others.join(", ")})`);
  return { ...statement, scope: label, frame: framed ? [] : frame, from: own ? from + own.length + 1 : from };
}

/** Whether the words end in a full stop that belongs to a quotation or an abbreviation. */
export const hasOwnStop = (words: readonly Word[]): boolean =>
  /(?:[.!?]["”’']|\p{L}\.)$/u.test(textOf(words.slice(-2)));

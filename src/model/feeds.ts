import { positionTable } from "./base-weights.js";
import type { Weights } from "./graph/weights.js";
import type { DecoderCall } from "./network.js";
import { floats } from "./runtime.js";

/** BART's position table begins with two unused rows. */
const POSITION_OFFSET = 2;
/** Added to the score of a row that must not be seen. */
const HIDDEN = -1e9;

/** Adds each row's position to its embedding, in place. */
export function withPositions(weights: Weights, side: "encoder" | "decoder", rows: Float32Array, positions: number[]) {
  const places = weights.tables.rows(
    positionTable(side),
    positions.map((position) => position + POSITION_OFFSET),
  );
  for (let at = 0; at < rows.length; at++) rows[at] = rows[at]! + places[at]!;
  return floats(rows, positions.length, weights.width);
}

/** Refuses a call that does not go on from the rows that an engine holds for its window. */
export function checkCall<Reading>(reading: Reading | undefined, held: number, { keep, rows }: DecoderCall): Reading {
  if (!reading || !rows.length || keep > held || rows.some(({ parent }, at) => parent >= keep + at)) {
    throw new RangeError("A decoder call needs a window, and rows that follow the kept ones and their parents");
  }
  return reading;
}

/** What each new row sees. `parents` has an entry for each kept row and each new one. */
export function ancestorMask(parents: number[], keep: number) {
  const values = new Float32Array((parents.length - keep) * parents.length).fill(HIDDEN);
  for (let row = keep; row < parents.length; row++) {
    for (let seen = row; seen >= 0; seen = parents[seen]!) values[(row - keep) * parents.length + seen] = 0;
  }
  return floats(values, 1, 1, parents.length - keep, parents.length);
}

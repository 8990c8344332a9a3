import type { Row, Window } from "../network.js";
import { type Feeds, valuesOf } from "../runtime.js";
import { BEGIN, UNKNOWN } from "./tokens.js";

const LONGEST_SPAN = 4;

/** For each source token, the root of how many of the last tokens up to a row match those just before it. */
export function spanBonus({ tokens, owners }: Window, rows: readonly Row[], row: number): number[] {
  const previous = (at: number) => (owners[at] === owners[at - 1] ? tokens[at - 1] : BEGIN);
  return tokens.map((_, at) => {
    let run = 0;
    for (let own = rows[row]; run < LONGEST_SPAN && run <= at && own?.token === previous(at - run); run++) {
      own = rows[own!.parent];
    }
    return Math.sqrt(run);
  });
}

/** Eq. 11 for one row. What the generator gives to <unk> is shared by the tokens that it lacks, which copying can raise. */
export function distribution(outputs: Feeds, row: number, source: readonly number[], vocabulary: number): Float32Array {
  const rowOf = (name: string) => {
    const size = outputs[name]!.dims[1]!;
    return valuesOf(outputs[name]).subarray(row * size, (row + 1) * size);
  };
  const gate = outputs.gate ? rowOf("gate")[0]! : 1;
  const generated = rowOf("generated").map((chance) => gate * chance);
  const chances = new Float32Array(vocabulary);
  chances.fill(generated[UNKNOWN]! / (vocabulary - generated.length), generated.length).set(generated);
  chances[UNKNOWN] = 0;
  if (outputs.attention) rowOf("attention").forEach((share, at) => (chances[source[at]!]! += (1 - gate) * share));
  return chances;
}

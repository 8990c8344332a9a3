import { TOKEN_TABLE } from "./base-weights.js";
import type { Engine } from "./engine.js";
import { planSizeOf } from "./graph/weights.js";
import { FIRST_WORD } from "./identifiers.js";
import type { Row, Window } from "./network.js";

/** The shape of a made-up summary. */
export interface TrialSize {
  tokens: number;
  calls: number;
  rows: number;
}

export interface TrialResult {
  encoderMs: number;
  /** For all calls together. */
  decoderMs: number;
  /** Of the last call: each row's logits, then the pointer's. */
  logits: number[];
}

const SENTENCE_TOKENS = 20;
const SHORTLIST = 64;

/** Runs a window and calls that depend only on the size and the seed, so that devices can be compared. */
export async function runTrial(engine: Engine, { tokens, calls, rows }: TrialSize, seed: number): Promise<TrialResult> {
  const { tables, trained, tags } = engine.weights;
  const isGraft = tags === "bias";
  const words = Math.min(tables.tensor(TOKEN_TABLE).shape[0]!, 5000) - FIRST_WORD;
  const word = (index: number) => FIRST_WORD + (((index + seed) * 7919) % words);
  const sentences = Math.ceil(tokens / SENTENCE_TOKENS);
  const features = isGraft ? trained.tensor("pointer.features.weight").shape[1]! : 0;
  const window: Window = {
    tokens: [0, ...range(tokens - 2, word), 2],
    owners: range(tokens, (index) => Math.floor(index / SENTENCE_TOKENS)),
    features: range(sentences, () => range(features, () => 0)),
    places: range(sentences, (index) => [index, 0, 0]),
  };
  const plan = range(isGraft ? planSizeOf(engine.weights) : 0, (index) => Number(index % 3 === 0));
  const row = (at: number): Row => ({
    token: at ? word(at - 1) : 2,
    position: at,
    parent: at - 1,
    plan,
    tagged: [0],
    used: [],
  });
  const asked = isGraft
    ? { shortlist: range(SHORTLIST, word), history: range(sentences, () => [0, 0]) }
    : { shortlist: [], wholeRows: [rows - 1] };

  const start = performance.now();
  await engine.read(window);
  const read = performance.now();
  let logits: number[] = [];
  // A quarter of each draft is kept.
  for (const keep of range(calls, (call) => call * Math.ceil(rows / 4))) {
    const result = await engine.decode({ keep, rows: range(rows, (index) => row(keep + index)), ...asked });
    logits = [...result.logits, ...(result.pointing?.where ?? [])];
  }
  return { encoderMs: read - start, decoderMs: performance.now() - read, logits };
}

const range = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, at) => item(at));

import { SummarizerError } from "../errors.js";
import type { Decoder, Question, Step, Tag } from "./decoder.js";

/** A place in what a search may write. Each model has its own kind, which holds its constraints. */
export interface Cursor<Result> {
  /** What was written, once it has ended. */
  readonly result?: Result;
  /** The tokens that may come next, the likeliest guess first. Left out, they are the model's whole vocabulary. */
  readonly tokens?: readonly number[];
  /** What the decoder row of the token just taken is written under. */
  readonly tag: Tag;
  /** Changes the logits of those tokens in place: a bonus, or minus infinity for one that must not come. */
  adjust(logits: Float32Array): void;
  after(token: number): Cursor<Result>;
}

export interface SearchOptions {
  beams: number;
  /** How many tokens ahead one call looks, on the guess that each listed choice goes the first way. It changes no result. */
  draft?: number;
  /** Scores are compared after division by the length to this power. */
  lengthPenalty?: number;
}

interface Hypothesis<Result> {
  /** The row whose logits choose the next token. Each carries its own tag, whichever beam it is in. */
  step: Step;
  cursor: Cursor<Result>;
  score: number;
}

export const noFiniteScore = () => new SummarizerError("The model gives no finite score. Train or export it again.");

const isDone = ({ cursor }: Hypothesis<unknown>): boolean => cursor.result !== undefined;

/** A beam search, whose results come best first; with one beam it is greedy. The network is asked only where there is a choice. */
export async function search<Result>(
  decoder: Decoder,
  first: Step,
  cursor: Cursor<Result>,
  { beams, draft = 0, lengthPenalty = 0 }: SearchOptions,
): Promise<Result[]> {
  const merit = ({ step, score }: Hypothesis<Result>) =>
    score / Math.max(1, step.position - first.position) ** lengthPenalty;
  let beam = [toNextChoice({ step: first, cursor, score: 0 })];
  while (!beam.every(isDone)) {
    const open = beam.filter((one) => !isDone(one));
    const logits = await logitsOf(decoder, open, draft);
    beam = beam
      .flatMap((one) => (isDone(one) ? one : extend(one, logits.get(one.step)!, beams)))
      .sort((a, b) => merit(b) - merit(a))
      .slice(0, beams);
  }
  return beam.map(({ cursor }) => cursor.result!);
}

async function logitsOf(decoder: Decoder, open: Hypothesis<unknown>[], draft: number) {
  const unscored = open.filter(({ step, cursor }) => cursor.tokens?.some((token) => !step.logits.has(token)));
  if (unscored.length) await decoder.score(unscored.flatMap((one) => drafted(one, draft)));
  const logits = await decoder.scoreWhole(open.flatMap(({ step, cursor }) => (cursor.tokens ? [] : step)));
  for (const { step, cursor } of open)
    if (cursor.tokens)
      logits.set(
        step,
        Float32Array.from(cursor.tokens, (token) => step.logits.get(token)!),
      );
  return logits;
}

function toNextChoice<Result>(from: Hypothesis<Result>): Hypothesis<Result> {
  while (!isDone(from) && from.cursor.tokens?.length === 1) from = advance(from, from.cursor.tokens[0]!);
  return from;
}

function advance<Result>({ step, cursor, score }: Hypothesis<Result>, token: number, gain = 0): Hypothesis<Result> {
  const next = cursor.after(token);
  return { step: step.next(token, next.tag), cursor: next, score: score + gain };
}

function extend<Result>(from: Hypothesis<Result>, logits: Float32Array, count: number): Hypothesis<Result>[] {
  from.cursor.adjust(logits);
  const best = highest(logits, count);
  if (!best.length) throw noFiniteScore();
  const top = logits[best[0]!]!;
  const total = top + Math.log(logits.reduce((sum, logit) => sum + Math.exp(logit - top), 0));
  return best.map((at) => toNextChoice(advance(from, from.cursor.tokens?.[at] ?? at, logits[at]! - total)));
}

/** Where the highest finite values are, best first. One pass, as a vocabulary is too long to sort for each word. */
function highest(values: Float32Array, count: number): number[] {
  const best: number[] = [];
  let floor = -Infinity;
  for (let at = 0; at < values.length; at++) {
    if (!(values[at]! > floor)) continue;
    best.splice(best.findLastIndex((other) => values[other]! >= values[at]!) + 1, 0, at);
    if (best.length >= count) floor = values[best[(best.length = count) - 1]!]!;
  }
  return best;
}

/** The choice at hand, and those that follow within `length` tokens if each goes the first way. */
function drafted(from: Hypothesis<unknown>, length: number): Question[] {
  const questions: Question[] = [];
  for (let at = from; !isDone(at) && at.cursor.tokens && at.step.position - from.step.position <= length;) {
    questions.push({ step: at.step, tokens: at.cursor.tokens });
    at = toNextChoice(advance(at, at.cursor.tokens[0]!));
  }
  return questions;
}

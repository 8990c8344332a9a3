import { mean, quantile, range, sum } from "d3-array";
import { randomLcg } from "d3-random";

/** A mean with its 95% bootstrap interval. */
export interface Estimate {
  mean: number;
  low: number;
  high: number;
}

export interface Difference extends Estimate {
  /** The two-sided p-value of a paired randomization test. */
  p: number;
}

const RESAMPLES = 2000;
const SEED = 0.42;

export const average = (values: Iterable<number>): number => mean(values) ?? 0;

export function estimate(values: readonly number[]): Estimate {
  const random = randomLcg(SEED);
  const means = range(RESAMPLES).map(
    () => sum(values, () => values[Math.floor(random() * values.length)]) / values.length,
  );
  return { mean: average(values), low: quantile(means, 0.025) ?? 0, high: quantile(means, 0.975) ?? 0 };
}

/** `scores` minus `others`, which were taken on the same records. */
export function pairedTest(scores: readonly number[], others: readonly number[]): Difference {
  const differences = scores.map((score, at) => score - others[at]!);
  const random = randomLcg(SEED);
  const observed = Math.abs(sum(differences));
  const asLarge = range(RESAMPLES).filter(
    () => Math.abs(sum(differences, (difference) => (random() < 0.5 ? difference : -difference))) >= observed - 1e-9,
  );
  return { ...estimate(differences), p: (asLarge.length + 1) / (RESAMPLES + 1) };
}

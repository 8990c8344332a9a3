import { extent } from "d3-array";
import { HEAT_LEVELS } from "./names.js";
import type { OpenDocument } from "./open-document.js";
import type { WeightedSource } from "./traced-line.js";

/** A weight says nothing about a sentence that was edited since, and comes back if the edit is undone. */
export function validWeights({ summary }: OpenDocument): WeightedSource[] {
  return summary?.weights?.filter(({ changed }) => !changed) ?? [];
}

export function shownWeights(document: OpenDocument): WeightedSource[] {
  return document.settings.heatMap ? validWeights(document) : [];
}

/** Grades weights from 0 (no shade) to `HEAT_LEVELS` over their own range, which differs from one text to the next. */
export function heatScale(weights: readonly { weight: number }[]): (weight: number) => number {
  const [lightest = 0, heaviest = 0] = extent(weights, ({ weight }) => weight);
  const share = (weight: number) => (weight - lightest) / (heaviest - lightest || 1);
  return (weight) => Math.min(HEAT_LEVELS, Math.floor((HEAT_LEVELS + 1) * share(weight)));
}

import { greatest } from "d3-array";
import { rouge, ROUGE_TYPES, type RougeType, type Score } from "../../metrics/rouge.js";
import { average } from "./statistics.js";

export interface ScoringOptions {
  /** DUC's rules: recall of the first 75 bytes, averaged over the references. */
  duc?: boolean;
  /** With several references: the one with the best F1, as `rouge-score` has it, or their mean. */
  references?: "best" | "mean";
}

const DUC_BYTES = 75;

export function forEachRouge<Value>(make: (type: RougeType) => Value): Record<RougeType, Value> {
  return Object.fromEntries(ROUGE_TYPES.map((type) => [type, make(type)])) as Record<RougeType, Value>;
}

/** ROUGE from 0 to 100: F1, or recall by DUC's rules. */
export function scorePrediction(
  lines: readonly string[],
  texts: readonly string[],
  { duc, references = duc ? "mean" : "best" }: ScoringOptions,
): Record<RougeType, number> {
  const prediction = duc ? Buffer.from(lines.join("\n")).toString("utf8", 0, DUC_BYTES) : lines.join("\n");
  const all = texts.map((reference) => rouge(prediction, reference));
  const points = (score: Score) => 100 * (duc ? score.recall : score.f);
  return forEachRouge((type) => {
    const scores = all.map((one) => one[type]);
    return references === "mean" ? average(scores.map(points)) : points(greatest(scores, ({ f }) => f)!);
  });
}

import type { Measure } from "./fusion.js";

/** The paper's γ for news. A line whose fusion index is below it is a rewrite. */
export const DEFAULT_THRESHOLD = 0.7;
/** The authors' model has identifiers for this many sentences, so their labels name no later one. */
export const AUTHORS_SENTENCE_LIMIT = 120;
const SUMMARY_WEIGHT = 0.4;

export interface OracleOptions {
  threshold?: number;
  /** Only the first so many sentences can be a source. By default, all can. */
  sentenceLimit?: number;
}

/** For each measured line of one summary, the index of the sentence that it rewrites, or null for "generate". */
export function oracleSources(
  lines: readonly Measure[],
  { threshold = DEFAULT_THRESHOLD, sentenceLimit = Infinity }: OracleOptions = {},
): (number | null)[] {
  const count = Math.min(lines[0]?.recalls.length ?? 0, sentenceLimit);
  const match = ({ recalls, precisions }: Measure, index: number) => recalls[index]! + precisions[index]!;
  const salience = new Float64Array(count);
  for (const line of lines) for (let index = 0; index < count; index++) salience[index]! += match(line, index);

  return lines.map((line) => {
    if (line.fusionIndex >= threshold) return null;
    let source: number | null = null;
    let best = 0;
    for (let index = 0; index < count; index++) {
      const score = match(line, index) + SUMMARY_WEIGHT * (salience[index]! / lines.length);
      if (score > best) [source, best] = [index, score];
    }
    return source;
  });
}

import { SummarizerError } from "../../errors.js";
import type { Copying } from "../../metrics/copying.js";
import { SentenceIndex, type IndexOptions } from "../../metrics/fusion.js";
import { oracleSources, type OracleOptions } from "../../metrics/oracle.js";
import { matchSources } from "../../metrics/sources.js";
import type { Style } from "../../summarizer/summary.js";
import type { ParsedRecord } from "../record.js";

/** What `label` writes for one summary sentence. Document sentences are counted from 0. */
export interface Label extends Copying {
  text: string;
  fusionIndex: number;
  recall: number;
  scatter: number;
  style: Style;
  /** The sentence that is rewritten; null for "generate". */
  source: number | null;
  sourceText: string | null;
  /** Best first. */
  evidence: { index: number; recall: number; text: string }[];
}

export const MEASURES = [
  "fusionIndex",
  "recall",
  "scatter",
  "novel1",
  "novel2",
  "novel3",
  "coverage",
  "density",
] as const;
export type MeasureName = (typeof MEASURES)[number];

export interface LabelRules extends IndexOptions, OracleOptions {
  /** A record's own `sources`, where they can be found in the document, overrule the oracle. */
  ownSources?: boolean;
}

const MAX_SENTENCE_PAIRS = 5e6;

export function labelSummary({ document, summary, sources }: ParsedRecord, rules: LabelRules): Label[] {
  const sentences = document.sentences.map(({ text }) => text);
  if (sentences.length * summary.length > MAX_SENTENCE_PAIRS) {
    throw new SummarizerError("its document's and summary's sentences make over 5 million pairs, which is the limit");
  }
  const index = new SentenceIndex(sentences, rules);
  const measures = summary.map((line) => index.measure(line));
  const oracle = oracleSources(measures, rules);
  return measures.map(({ fusionIndex, recall, scatter, evidence }, at) => {
    const text = summary[at]!;
    const own = rules.ownSources ? matchSources(sentences, sources?.[at] ?? []) : [];
    const source = own.length > 1 ? null : (own[0] ?? oracle[at] ?? null);
    return {
      text,
      fusionIndex,
      recall,
      scatter,
      style: source === null ? "generate" : "rewrite",
      source,
      sourceText: source === null ? null : sentences[source]!,
      evidence: evidence.map(({ index, recall }) => ({ index, recall, text: sentences[index]! })),
      ...index.copying(text),
    };
  });
}

import { groups, sum } from "d3-array";
import type { RougeType } from "../../metrics/rouge.js";
import type { Style } from "../../summarizer/summary.js";
import { forEachRouge } from "./scoring.js";
import { average, estimate, pairedTest, type Difference, type Estimate } from "./statistics.js";

/** How one system did on one record. */
export interface Outcome {
  rouge: Record<RougeType, number>;
  words: number;
  styles: Style[];
  oracleStyles: Style[];
  /** The mean over the reference's sentences. */
  fusionIndex: number;
}

/** The mean length of some summaries, and the share of their sentences that are rewrites. */
export interface Description {
  words: number;
  sentences: number;
  rewriteShare: number;
}

/** ROUGE is from 0 to 100. */
export interface SystemResult extends Description, Record<RougeType, Estimate> {
  name: string;
  /** The column that was scored, for a file of predictions. */
  column?: string;
  /** Its styles against the oracle's, position by position. Null where neither side has the style. */
  styleF1: Record<Style | "macro", number | null>;
  /** Its scores minus the first system's. The first system has none. */
  difference?: Record<RougeType, Difference>;
  /** By the reference's mean fusion index. Empty buckets are left out. */
  buckets: ({ from: number; to: number; records: number } & Record<RougeType, number>)[];
}

const BUCKETS = 10;

export function systemResult(name: string, outcomes: Outcome[], first: Outcome[] | undefined): SystemResult {
  const scores = (of: Outcome[], type: RougeType) => of.map(({ rouge }) => rouge[type]);
  const buckets = groups(outcomes, ({ fusionIndex }) => Math.min(Math.floor(fusionIndex * BUCKETS), BUCKETS - 1));
  return {
    name,
    ...forEachRouge((type) => estimate(scores(outcomes, type))),
    ...describeSummaries(outcomes),
    styleF1: styleF1(outcomes),
    difference: first && forEachRouge((type) => pairedTest(scores(outcomes, type), scores(first, type))),
    buckets: buckets
      .sort(([a], [b]) => a - b)
      .map(([bucket, members]) => ({
        from: bucket / BUCKETS,
        to: (bucket + 1) / BUCKETS,
        records: members.length,
        ...forEachRouge((type) => average(scores(members, type))),
      })),
  };
}

export function describeSummaries(summaries: Pick<Outcome, "words" | "styles">[]): Description {
  const styles = summaries.flatMap((summary) => summary.styles);
  return {
    words: average(summaries.map(({ words }) => words)),
    sentences: styles.length / summaries.length,
    rewriteShare: average(styles.map((style) => Number(style === "rewrite"))),
  };
}

function styleF1(outcomes: Outcome[]): SystemResult["styleF1"] {
  const pairs = outcomes.flatMap(({ styles, oracleStyles }) =>
    styles.slice(0, oracleStyles.length).map((style, at) => [style, oracleStyles[at]]),
  );
  const f1 = (style: Style) => {
    const mentions = pairs.map((pair) => pair.filter((side) => side === style).length);
    return sum(mentions) ? sum(mentions.filter((count) => count === 2)) / sum(mentions) : null;
  };
  const each = { rewrite: f1("rewrite"), generate: f1("generate") };
  return { ...each, macro: pairs.length ? average(Object.values(each).filter((value) => value !== null)) : null };
}

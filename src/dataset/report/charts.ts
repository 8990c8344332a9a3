import type { ChartConfiguration } from "chart.js";
import { range, sum } from "d3-array";
import type { MeasureName } from "../labelling/labels.js";
import { HISTOGRAM_BINS, SOURCE_POSITIONS, SUMMARY_POSITIONS, type Tally } from "./tally.js";

/** Plain data, since it reaches the page as JSON. */
export type Chart = ChartConfiguration<"bar" | "line" | "scatter", (number | { x: number; y: number })[]>;

export const MEASURE_TITLES: Record<MeasureName, string> = {
  fusionIndex: "Fusion index",
  recall: "Recall",
  scatter: "Scatter",
  novel1: "Novel 1-grams",
  novel2: "Novel 2-grams",
  novel3: "Novel 3-grams",
  coverage: "Coverage",
  density: "Density",
};

const STYLES = ["rewrite", "generate"] as const;
/** Told apart with any colour vision, on light and on dark. */
export const COLOURS = { rewrite: "#3a8fd1", generate: "#e69f00" };
const THRESHOLD_COLOUR = "#cc5f9c";
/** The share of rewrites that people found, from Table 1 of the GEMINI paper. */
const PUBLISHED_SHARES = { "CNN/DM": 0.886, XSum: 0.118, WikiHow: 0.611 };

const axis = (text: string) => ({ title: { display: true, text } });
const shareAxis = (text: string) =>
  ({
    ...axis(text),
    min: 0,
    ticks: { format: { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 1 } },
  }) as const;
const countAxis = (text: string) => ({ ...axis(text), ticks: { precision: 0 } });
const series = (style: keyof typeof COLOURS) => ({ label: style, backgroundColor: COLOURS[style] });
const positionNames = (count: number) => range(1, count + 1).map((at) => (at < count ? `${at}` : `${at}+`));

export function histogram({ histogram: counts }: Tally, threshold: number): Chart {
  const bars = STYLES.map((style) => ({
    ...series(style),
    data: counts[style].map((y, bin) => ({ x: (bin + 0.5) / HISTOGRAM_BINS, y })),
    categoryPercentage: 1,
    order: 1,
  }));
  const line = {
    type: "line" as const,
    label: `γ = ${threshold}`,
    data: [0, 1].map((y) => ({ x: threshold, y })),
    yAxisID: "height",
    borderColor: THRESHOLD_COLOUR,
    backgroundColor: THRESHOLD_COLOUR,
    pointRadius: 0,
  };
  return {
    type: "bar",
    data: { datasets: [...bars, line] },
    options: {
      scales: {
        x: {
          ...axis("Fusion index"),
          type: "linear",
          min: 0,
          max: 1,
          offset: false,
          stacked: true,
          grid: { offset: false },
        },
        y: { ...countAxis("Summary sentences"), stacked: true },
        height: { axis: "y", display: false, min: 0, max: 1 },
      },
    },
  };
}

export function styleShares(rewriteShare: number): Chart {
  const shares = [rewriteShare, ...Object.values(PUBLISHED_SHARES)];
  return {
    type: "bar",
    data: {
      labels: ["This dataset", ...Object.keys(PUBLISHED_SHARES)],
      datasets: [
        { ...series("rewrite"), data: shares },
        { ...series("generate"), data: shares.map((share) => 1 - share) },
      ],
    },
    options: {
      indexAxis: "y",
      scales: { x: { ...shareAxis("Summary sentences"), max: 1, stacked: true }, y: { stacked: true } },
    },
  };
}

/** How many sentences stand at each position, up to the last position that has any. */
function sentencesAt({ styleAt }: Tally): number[] {
  return styleAt.rewrite.map((count, at) => count + styleAt.generate[at]!).filter(Boolean);
}

export function styleByPosition(tally: Tally): Chart {
  const totals = sentencesAt(tally);
  return {
    type: "bar",
    data: {
      labels: totals.map((total, at) => [
        positionNames(SUMMARY_POSITIONS)[at],
        `(${total.toLocaleString("en", { notation: "compact" })})`,
      ]),
      datasets: STYLES.map((style) => ({
        ...series(style),
        data: totals.map((total, at) => tally.styleAt[style][at]! / total),
      })),
    },
    options: {
      scales: {
        x: { ...axis("Position in the summary (sentences there)"), stacked: true, ticks: { maxRotation: 0 } },
        y: { ...shareAxis("Share"), max: 1, stacked: true },
      },
    },
  };
}

export function transitionsByPosition(tally: Tally): Chart {
  const totals = sentencesAt(tally);
  const datasets = STYLES.flatMap((from) =>
    STYLES.map((to) => ({
      label: `${from} → ${to}`,
      data: totals.map((total, at) => tally.transitionAt[from][to][at]! / total).slice(1),
      borderColor: COLOURS[to],
      backgroundColor: from === to ? COLOURS[to] : "transparent",
      borderDash: from === to ? [] : [5, 4],
      borderWidth: 2,
    })),
  );
  return {
    type: "line",
    data: { labels: positionNames(SUMMARY_POSITIONS).slice(1, totals.length), datasets },
    options: { scales: { x: axis("Position of the later sentence"), y: { ...shareAxis("Share"), max: 1 } } },
  };
}

export function sourcePositions({ sourceAt }: Tally): Chart {
  const total = sum(sourceAt) || 1;
  return {
    type: "bar",
    data: {
      labels: positionNames(SOURCE_POSITIONS),
      datasets: [{ ...series("rewrite"), data: sourceAt.map((count) => count / total) }],
    },
    options: {
      plugins: { legend: { display: false } },
      scales: {
        x: { ...axis("Sentence of the document"), grid: { display: false } },
        y: shareAxis("Share of rewrites"),
      },
    },
  };
}

export function measureAgainst({ sample }: Tally, x: MeasureName, y: MeasureName): Chart {
  const round = (value: number) => Math.round(value * 1000) / 1000;
  const datasets = STYLES.map((style) => ({
    label: style,
    backgroundColor: `${COLOURS[style]}70`,
    data: sample.items
      .filter((label) => label.style === style)
      .map((label) => ({ x: round(label[x]), y: round(label[y]) })),
    pointRadius: 2,
    borderWidth: 0,
  }));
  return {
    type: "scatter",
    data: { datasets },
    options: {
      plugins: { legend: { display: false } },
      scales: { x: { ...axis(MEASURE_TITLES[x]), min: 0, max: 1 }, y: axis(MEASURE_TITLES[y]) },
    },
  };
}

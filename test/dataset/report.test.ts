import { expect, test } from "vitest";
import { MEASURES } from "../../src/dataset/labelling/labels.js";
import { transitionsByPosition } from "../../src/dataset/report/charts.js";
import { renderExample } from "../../src/dataset/report/examples.js";
import { Tally } from "../../src/dataset/report/tally.js";

const label = (fusionIndex: number, source: number | null) => ({
  ...Object.fromEntries(MEASURES.map((name) => [name, 1])),
  ...{ fusionIndex, recall: 1 - fusionIndex, source, style: source === null ? "generate" : "rewrite" },
});

test("tallies styles, transitions, sources and correlations", () => {
  const tally = new Tally();
  tally.add({ record: 1, labels: [label(0, 0), label(1, null)] });
  tally.add({ record: 2, labels: [label(0.5, 99), label(0.5, 0), label(0.5, 0)] });
  expect([tally.histogram.rewrite[20], tally.histogram.generate.at(-1)]).toEqual([3, 1]);
  expect([tally.sourceAt[0], tally.sourceAt.at(-1)]).toEqual([3, 1]);
  expect(transitionsByPosition(tally).data.datasets.map(({ data }) => data)).toEqual([
    [0.5, 1],
    [0.5, 0],
    [0, 0],
    [0, 0],
  ]);
  expect([tally.mean(0), tally.correlation(0, 1), tally.correlation(0, 2)]).toEqual([0.5, expect.closeTo(-1), NaN]);
});

test("an example marks shared words, and its text stays text", () => {
  const texts = { text: "Boats <img src=x> sail", sourceText: "A boat & crew", evidence: [] };
  const { text } = renderExample({ record: 1, label: { ...label(0.2, 0), ...texts } });
  expect(text).toContain("<mark>Boats</mark> &lt;img src=x&gt; sail");
  expect(text).toContain("A <mark>boat</mark> &amp; crew");
});

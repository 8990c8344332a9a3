import fc from "fast-check";
import { expect, test } from "vitest";
import { SentenceIndex } from "../../src/metrics/fusion.js";
import { oracleSources } from "../../src/metrics/oracle.js";
import { matchSources } from "../../src/metrics/sources.js";

const TOKENIZED = [
  "The U.S. team shipped version 2.1 on Monday .",
  "The team fixed the cache . . and the parser .",
  "Users asked for a faster parser .",
];
const HARBOUR = [
  "The board voted to spend 40 million on dredging the channel.",
  "The board voted on the channel after a long debate.",
  "Work begins in spring.",
  "The ferry will leave from the south pier.",
];
const evidence = (sentences: string[], line: string) =>
  new SentenceIndex(sentences).measure(line).evidence.map(({ index }) => index);

test.each([
  ["The team shipped version 2.1 .", [0.933333333, 0.288888889, 0], 0.795074452, 0.053004963],
  [
    "Users got the parser . . fixed in the U.S. on Monday .",
    [0.303030303, 0.272727273, 0.121212121],
    0.881967531,
    0.614704643,
  ],
])("agrees with PyPI's rouge 1.0.1 on: %s", (line, recalls, scatter, fusionIndex) => {
  const measure = new SentenceIndex(TOKENIZED, { tokenized: true }).measure(line);
  expect([...measure.recalls]).toEqual(recalls.map((recall) => expect.closeTo(recall, 8)));
  expect(measure).toMatchObject({ scatter: expect.closeTo(scatter, 8), fusionIndex: expect.closeTo(fusionIndex, 8) });
});

test("a copied sentence is its own and only evidence", () => {
  expect(new SentenceIndex(HARBOUR).measure(HARBOUR[0])).toMatchObject({
    fusionIndex: 0,
    evidence: [{ index: 0, recall: 1 }],
  });
});

test("evidence holds the smaller part of a fusion, not a repeat of the larger", () => {
  expect(evidence(HARBOUR, "The board voted to spend 40 million on the channel, beginning in spring.")).toEqual([0, 2]);
});

test("evidence is found in Japanese, and in another letter case", () => {
  expect(evidence(["今日は晴れです。", "新しい図書館は来年の春に開館します。"], "図書館は春に開館。")).toEqual([1]);
  expect(evidence(HARBOUR, "FERRIES LEAVING")).toEqual([3]);
});

test("measures stay in range, and evidence falls from the best recall", () => {
  const text = fc
    .array(fc.constantFrom("a", "b", "cat", "Cats", "1.5", ".", ",", "東"))
    .map((words) => words.join(" "));
  const property = fc.property(fc.array(text, { minLength: 1 }), text, (sentences, line) => {
    const { fusionIndex, recall, scatter, evidence } = new SentenceIndex(sentences).measure(line);
    expect([fusionIndex, recall, scatter].every((value) => value >= 0 && value <= 1)).toBe(true);
    expect(new Set(evidence.map(({ index }) => index)).size).toBe(evidence.length);
    expect(evidence[0].recall).toBe(recall);
    expect(evidence).toEqual(evidence.toSorted((a, b) => b.recall - a.recall).slice(0, 3));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("counts novel n-grams and copied fragments", () => {
  expect(new SentenceIndex(["a b c d", "e f"]).copying("A b c x e f")).toEqual({
    ...{ novel1: 1 / 6, novel2: 2 / 5, novel3: 3 / 4 },
    ...{ coverage: 5 / 6, density: (9 + 4) / 6 },
  });
});

test("the oracle rewrites below the threshold, and only from sentences within the limit", () => {
  const index = new SentenceIndex(HARBOUR);
  const lines = ["Work begins in spring", "Nobody liked it"].map((line) => index.measure(line));
  expect(oracleSources(lines)).toEqual([2, null]);
  expect(oracleSources(lines, { threshold: 0 })).toEqual([null, null]);
  expect(oracleSources(lines, { sentenceLimit: 2 })).toEqual([null, null]);
});

test("sources are matched through markup and other boundaries", () => {
  const sources = [
    "**Work** begins in [spring](x.md).",
    "voted to spend 40 million on dredging",
    "Quite another text.",
    "Work begins in",
  ];
  expect(matchSources(HARBOUR, sources)).toEqual([2, 0]);
});

import { expect, test } from "vitest";
import { rouge } from "../../src/metrics/rouge.js";
import { stem } from "../../src/metrics/stem.js";

test("gives the scores of rouge-score 0.1.2", () => {
  const scores = rouge(
    "The storm news came late.\nThe harbour stopped its ferry for a day, the day after.",
    "The ferries stopped for two days.\nNews of the storm reached the harbour late.",
  );
  expect(scores).toEqual({
    rouge1: { precision: 11 / 16, recall: 11 / 14, f: 22 / 30 },
    rouge2: { precision: 2 / 15, recall: 2 / 13, f: 4 / 28 },
    rougeL: { precision: 5 / 16, recall: 5 / 14, f: 10 / 30 },
    rougeLsum: { precision: 8 / 16, recall: 8 / 14, f: 16 / 30 },
  });
});

test("an empty side scores 0", () => {
  for (const scores of [rouge("", "a b"), rouge("a b", "…")]) {
    expect(Object.values(scores)).toEqual(Array(4).fill({ precision: 0, recall: 0, f: 0 }));
  }
});

test("stems as NLTK does", () => {
  const stems = {
    ...{ days: "day", news: "news", dies: "die", dying: "die", cried: "cri", agreed: "agre", hopping: "hop" },
    ...{
      using: "use",
      happy: "happi",
      relational: "relat",
      hopefully: "hope",
      geology: "geolog",
      controlling: "control",
    },
  };
  expect(Object.keys(stems).map(stem)).toEqual(Object.values(stems));
});

test.each([
  ["Мельница снова открыта", "Мельница снова закрыта", 2 / 3],
  ["图书馆开", "图书馆关", 3 / 4],
  ["पुल खुला है", "पुल बंद है", 2 / 3],
  ["má đã về", "mà đã về", 2 / 3],
])("words of any script count: %s", (prediction, reference, expected) => {
  expect(rouge(reference, reference).rouge2.f).toBe(1);
  expect(rouge(prediction, reference).rouge1.f).toBe(expected);
});

test("an accented name in English is split as rouge-score splits it", () => {
  expect(rouge("Müller", "Müller has left the old town").rouge1.recall).toBe(2 / 7);
});

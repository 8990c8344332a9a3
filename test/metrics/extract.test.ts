import fc from "fast-check";
import { expect, test } from "vitest";
import { bestExtract, informativeSentences } from "../../src/metrics/extract.js";
import { rouge } from "../../src/metrics/rouge.js";

test("a sentence is informative while it adds words of the reference, in their order", () => {
  const texts = ["Rain fell.", "The pier closes.", "The north pier closes in March.", "Ferries sail from the south."];
  expect(informativeSentences(texts, ["The north pier closes", "Ferries sail on"])).toEqual([2, 3]);
  expect(informativeSentences(texts, ["Nothing alike"])).toEqual([]);
});

test("the incremental extract equals a greedy search that scores every candidate from scratch", () => {
  const text = fc.array(fc.constantFrom(..."abcde"), { maxLength: 7 }).map((words) => words.join(" "));
  const property = fc.property(fc.array(text), fc.array(text, { minLength: 1, maxLength: 3 }), (texts, references) => {
    const scoreExtract = (indexes: number[]) =>
      references
        .map((reference) => rouge(indexes.map((index) => texts[index]).join(" "), reference))
        .reduce((total, { rouge1, rouge2 }) => total + rouge1.f + rouge2.f, 0);
    let expected: number[] = [];
    for (let previous; previous !== expected;) {
      previous = expected;
      for (const index of texts.keys()) {
        const candidate = [...new Set([...previous, index])].sort((a, b) => a - b);
        if (scoreExtract(candidate) > scoreExtract(expected)) expected = candidate;
      }
    }
    expect(bestExtract(texts, references)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

import { expect, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { readerFeatures } from "../../src/summarizer/reader/features.js";
import { bestFirst, loadReaders, scoreSentences } from "../../src/summarizer/reader/reader.js";
import { filler, markdown } from "./fixtures.js";

test("a decision at the end of a long document is among the first sentences that the model reads", () => {
  const decision = "The council decided to close the harbour for the winter and to move the boats inland.";
  const document = markdown(`# Harbour log\n\n${filler(100)}## Decision\n\n${decision}\n\n## Notes\n\nThat is all.`);
  const best = bestFirst(scoreSentences(document, loadReaders(packagePath("models/gemini")).docs)).slice(0, 10);
  expect(best.map(({ sentence }) => sentence.text)).toContain(decision);
});

test("past the opening of a long document, no place is worse than another", () => {
  const places = readerFeatures(markdown(filler(100))).map(({ dense }) => dense.slice(0, 15));
  expect(places[540]).toEqual(places[60]);
  expect(places[0]).not.toEqual(places[60]);
});

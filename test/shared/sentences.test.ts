import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseDocument } from "../../src/text/parse.js";

const cases = readFileSync(new URL("../../../shared/cases/sentences.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("$name", ({ input, format, sentences }) => {
  const source = input.replace(/^\uFEFF/, "");
  const found = parseDocument(input, format).sentences;
  expect(found.map(({ text, start, end }) => ({ text, source: source.slice(start, end) }))).toEqual(sentences);
});

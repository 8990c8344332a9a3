import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { rougeWords } from "../../src/metrics/rouge.js";
import { BEGIN, END, UNKNOWN } from "../../src/model/tp-eabs/tokens.js";
import { packagePath } from "../../src/paths.js";
import { sourcesOf } from "../../src/summarizer/lines.js";
import { Summarizer } from "../../src/summarizer/summarizer.js";
import { FreeCursor } from "../../src/summarizer/tp-eabs/free-cursor.js";
import { cut } from "../../src/summarizer/tp-eabs/weigh.js";
import { emptyHome } from "../model/helpers.js";
import { FERRY, filler, markdown } from "./fixtures.js";

function open(model: string) {
  emptyHome();
  const summarizer = new Summarizer({ model });
  onTestFinished(() => summarizer.dispose());
  return summarizer;
}
const tiny = (name: string) => open(packagePath(`test/fixtures/tiny-tp-eabs/${name}`));

describe("the shipped model", () => {
  test("shortens its sources with no download, and weighs every sentence", async () => {
    const [document, streamed] = [markdown(FERRY), []];
    const { sentences, weights } = await open("tp-eabs").summarize(document, { onLine: (line) => streamed.push(line) });
    expect(streamed).toEqual(sentences);
    expect(sentences.length).toBeGreaterThanOrEqual(2);
    expect(sentences.some(({ text, source }) => source && text.length < source.text.length)).toBe(true);
    for (const line of sentences) {
      expect(line.text).toMatch(/^[A-Z].*\.$/);
      expect(rougeWords(FERRY)).toEqual(expect.arrayContaining(rougeWords(line.text)));
      expect(sourcesOf(line)).toContain(line.evidence[0].number);
    }
    expect(weights.map(({ start }) => start)).toEqual(document.sentences.map(({ start }) => start));
    expect(weights.every(({ weight }) => weight > 0 && weight < 1)).toBe(true);
    expect(weights[0].weight).toBeGreaterThan(weights.at(-1).weight);
  });

  test("finds prose behind many windows of chatter", async () => {
    const claim = "The harbour office will close the north pier in March, because the storm damaged its piles.";
    const document = markdown(`${"Thanks for reading!\n\n".repeat(300)}${claim}`);
    const { sentences } = await open("tp-eabs").summarize(document);
    expect(sentences.map(sourcesOf)).toContainEqual([301]);
  });
});

describe("the constrained search, on random weights", () => {
  test.each([1, 7, 60])("writes %i lines in document order, or as many as there are sentences", async (count) => {
    const { sentences } = await tiny("add").summarize(markdown(filler(3)), { sentences: count });
    const numbers = sentences.flatMap(sourcesOf);
    expect(sentences).toHaveLength(Math.min(count, 18));
    expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
    for (const { text, source } of sentences) {
      const [claim] = / \w+ some of the \w+/.exec(source.text);
      expect(text).toContain(claim);
      expect(rougeWords(`Week 1 2 3 ${source.text}`)).toEqual(expect.arrayContaining(rougeWords(text)));
    }
  });

  test("keeps each section's lines to its own sentences", async () => {
    const { sentences } = await tiny("mlp").summarize(markdown(filler(3)), { sections: true });
    expect(sentences.map(({ section }) => section)).toEqual(["Week 1", "Week 2", "Week 3"]);
    expect(sentences.map(({ source }) => Math.ceil(source.number / 6))).toEqual([1, 2, 3]);
  });

  test("keeps to a selection", async () => {
    const document = markdown(filler(3));
    const { sentences, weights } = await tiny("add").summarize({
      ...document,
      sentences: document.sentences.slice(9, 14),
    });
    const selected = [10, 11, 12, 13, 14];
    expect(weights.map(({ number }) => number)).toEqual(selected);
    expect(selected).toEqual(expect.arrayContaining(sentences.flatMap(sourcesOf)));
  });

  test("has a line even for a text that is all chatter", async () => {
    const { sentences } = await tiny("add").summarize(markdown("Thanks for reading! Thank you all. Thanks again!"));
    expect(sentences).toHaveLength(1);
  });

  test("stops when it is cancelled", async () => {
    const stop = new AbortController();
    const options = { sentences: 12, signal: stop.signal, onLine: () => stop.abort() };
    await expect(tiny("add").summarize(markdown(filler(3)), options)).rejects.toMatchObject({ name: "AbortError" });
  });
});

describe("the free search", () => {
  test("rewrites even one sentence, and a variant without an extractor gives no weights", async () => {
    const summary = await tiny("transformer").summarize(markdown("The ferry sails at noon."), { sentences: 1 });
    expect(summary.sentences).toMatchObject([{ quoted: false, evidence: [{ number: 1 }] }]);
    expect(summary).not.toHaveProperty("weights");
  });

  const forbidden = (bounds, tokens: number[]) => {
    const start = new FreeCursor({
      shortest: 4,
      longest: 9,
      spell: ([token]) => (token === 9 ? "ing" : " word"),
      ...bounds,
    });
    const logits = new Float32Array(10);
    tokens.reduce((cursor, token) => cursor.after(token), start).adjust(logits);
    return [...logits.keys()].filter((token) => logits[token] === -Infinity);
  };

  test("forbids <unk>, an empty line, an early end and a repeated trigram, but lets a word finish", () => {
    expect(forbidden({}, [])).toEqual([BEGIN, 1, END, UNKNOWN]);
    expect(forbidden({}, [5, 6])).toEqual([1, END, UNKNOWN]);
    expect(forbidden({ lines: 1 }, [5, 6])).toEqual([1, UNKNOWN]);
    expect(forbidden({}, [5, 6, 7, BEGIN, 5, 6])).toEqual([1, UNKNOWN, 7]);
    expect(forbidden({}, [5, 6, 9, BEGIN, 5, 6])).toEqual([1, UNKNOWN]);
  });
});

test("windows keep every item in order, and only a lone item overflows one", () => {
  const property = fc.property(fc.array(fc.nat(15)), (sizes) => {
    const runs = cut(sizes, 10, (size) => size);
    expect(runs.flat()).toEqual(sizes);
    for (const run of runs) expect(run.length === 1 || run.reduce((sum, size) => sum + size) <= 10).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

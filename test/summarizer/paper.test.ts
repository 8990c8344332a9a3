import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { CLOSE, FIRST_WORD, GENERATE, identifierOf, STOP } from "../../src/model/identifiers.js";
import { Between, Within } from "../../src/summarizer/paper/cursor.js";
import { Summarizer } from "../../src/summarizer/summarizer.js";
import { emptyHome, scratchFolder, TINY } from "../model/helpers.js";
import { filler, markdown } from "./fixtures.js";

const document = markdown(filler(3));

/** A copy of the tiny model of the paper recipe, with these changes to its manifest. */
function paper(changes = {}) {
  emptyHome();
  const folder = scratchFolder();
  cpSync(`${TINY}-paper`, folder, { recursive: true });
  const path = join(folder, "manifest.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...changes }));
  const summarizer = new Summarizer({ model: folder, device: "cpu", threads: 1 });
  onTestFinished(() => summarizer.dispose());
  return { folder, summarizer };
}

test("a plan is followed, also past the window", async () => {
  const { summarizer } = paper();
  const steps = fc.array(fc.constantFrom("g", "1", "2", "11", "18"), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(steps, fc.integer({ min: 1, max: 2 }), async (plan, beams) => {
    const { sentences } = await summarizer.summarize(document, { plan: plan.join(), beams });
    expect(sentences.map(({ source }) => String(source?.number ?? "g"))).toEqual(plan);
    for (const { evidence } of sentences) expect(evidence).not.toHaveLength(0);
  });
  await fc.assert(property, { seed: 1, numRuns: 6 });
});

test.each(["rewrite", "generate"] as const)("style %s holds, with the count and the sections", async (style) => {
  const { summarizer } = paper({ window: 400 });
  const { sentences } = await summarizer.summarize(document, { style, sentences: 2, sections: true });
  const expected = [1, 1, 2, 2, 3, 3].map((week) => [`Week ${week}`, style]);
  expect(sentences.map((line) => [line.section, line.style])).toEqual(expected);
});

test("a count of rewrites is met though the window holds fewer sentences", async () => {
  const { sentences } = await paper().summarizer.summarize(document, { style: "rewrite", sentences: 3 });
  expect(sentences.map(({ style }) => style)).toEqual(["rewrite", "rewrite", "rewrite"]);
});

test("asking again gives another line", async () => {
  const { summarizer } = paper();
  const request = { before: [], after: [], step: { style: "rewrite", source: 9 } } as const;
  const first = await summarizer.writeLine(document, request);
  const second = await summarizer.writeLine(document, { ...request, avoid: [first.text] });
  expect(second.source?.number).toBe(9);
  expect(second.text).not.toBe(first.text);
});

test("plain BART generates, and refuses what it cannot do", async () => {
  const { summarizer } = paper({ tags: "none" });
  const { sentences } = await summarizer.summarize(document);
  expect(new Set(sentences.map(({ style }) => style))).toEqual(new Set(["generate"]));
  for (const options of [{ plan: "1" }, { style: "rewrite" }, { sentences: 2 }, { fusion: 1 }, { profile: "news" }])
    await expect(summarizer.summarize(document, options)).rejects.toThrow(/^The model tiny-paper cannot/);
});

test("the paper's GEMINI cannot fuse named sentences", async () => {
  await expect(paper().summarizer.summarize(document, { plan: "1+2" })).rejects.toThrow("cannot fuse chosen sentences");
});

test.each(["weights.safetensors", "base/model.safetensors", "base/tokenizer.json"])(
  "a lost %s is named",
  async (file) => {
    const { folder, summarizer } = paper();
    rmSync(join(folder, file));
    await expect(summarizer.summarize(document)).rejects.toThrow(`${join(folder, file)} is missing or damaged`);
  },
);

const decoding = { beams: 1, shortest: 5, longest: 50, lengthPenalty: 1, generatePenalty: 2, noRepeat: 2 };
const rules = { decoding, sentences: 2, others: [], spell: ([token]) => (token === FIRST_WORD + 7 ? "ing" : " word") };

/** What a cursor makes of equal logits, for the tokens that it allows. */
function allowed(cursor) {
  const logits = new Float32Array(FIRST_WORD + 8);
  cursor.adjust(logits);
  return Object.fromEntries([...logits.entries()].filter(([, logit]) => logit > -Infinity));
}

test("the pointer has only identifiers to choose from, and may stop once the summary is long enough", () => {
  expect(allowed(new Between(rules))).toEqual({ [GENERATE]: -2, [identifierOf(0)]: 0, [identifierOf(1)]: 0 });
  const line = { opener: identifierOf(0), words: [200, 201, 202] };
  expect(allowed(new Between(rules, [line]))).toEqual({ [GENERATE]: -2, [identifierOf(1)]: 0, [STOP]: 0 });
});

test("a line has no identifier but its end, and repeats a pair of tokens only inside a word", () => {
  const [a, b, c, rest] = [4, 5, 6, 7].map((word) => FIRST_WORD + word);
  const after = (...words) => Object.keys(allowed(new Within(rules, [], { opener: GENERATE, words }))).map(Number);
  expect(after()).toEqual([a, b, c, rest]);
  expect(after(a, b, a, rest, a)).toEqual([CLOSE, a, c, rest]);
});

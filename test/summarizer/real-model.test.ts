import { afterAll, beforeAll, expect, test } from "vitest";
import { sourcesOf } from "../../src/summarizer/lines.js";
import { Summarizer } from "../../src/summarizer/summarizer.js";
import { FERRY, filler, markdown } from "./fixtures.js";

const summarizer = new Summarizer({ device: "cpu" });
// The first run downloads the base weights.
beforeAll(() => summarizer.network(), 60 * 60_000);
afterAll(() => summarizer.dispose());

const document = markdown(FERRY);
const meanFusion = async (options) => {
  const { sentences } = await summarizer.summarize(document, { sentences: 3, ...options });
  return sentences.reduce((sum, { fusionIndex }) => sum + fusionIndex, 0) / sentences.length;
};

test("the summary opens with the main point, and each line's best evidence is one of its sources", async () => {
  const { sentences } = await summarizer.summarize(document);
  expect(sourcesOf(sentences[0])).toContain(1);
  for (const line of sentences) expect(sourcesOf(line)).toContain(line.evidence[0].number);
});

test("generating fuses more than rewriting, and the dial runs between them", async () => {
  expect(await meanFusion({ style: "generate" })).toBeGreaterThan((await meanFusion({ style: "rewrite" })) + 0.2);
  const [low, middle, high] = [
    await meanFusion({ fusion: 0 }),
    await meanFusion({ fusion: 0.6 }),
    await meanFusion({ fusion: 1 }),
  ];
  expect(middle).toBeGreaterThan(low);
  expect(high).toBeGreaterThan(middle);
});

test("a decision at the end of a long document reaches the summary", async () => {
  const decision =
    "## Decision\n\nThe council has decided to close the harbour in June and to move all ferries to the north pier.";
  const { sentences } = await summarizer.summarize(markdown(`# Harbour report\n\n${filler(150)}${decision}`));
  expect(sentences.map(({ text }) => text).join("\n")).toContain("decided to close the harbour");
});

import fc from "fast-check";
import { essentialsOf } from "../../src/summarizer/graft/essentials.js";
import { expect, test } from "vitest";
import { UsageError } from "../../src/errors.js";
import { sourcesOf } from "../../src/summarizer/lines.js";
import { FERRY, filler, markdown, tinySummarizer } from "./fixtures.js";

const texts = ({ sentences }) => sentences.map(({ text }) => text);

test("a plan is followed, wherever its sentences are", async () => {
  const [summarizer, document] = [tinySummarizer(), markdown(filler(40))];
  const number = fc.integer({ min: 1, max: document.sentences.length });
  const entry = fc.oneof(fc.constant([]), fc.uniqueArray(number, { minLength: 1, maxLength: 3 }));
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 4 }), async (entries) => {
      const plan = entries.map((numbers) => numbers.join("+") || "g").join(",");
      const { sentences } = await summarizer.summarize(document, { plan });
      expect(sentences.map(({ style }) => style)).toEqual(
        entries.map(({ length }) => (length === 1 ? "rewrite" : "generate")),
      );
      for (const [index, line] of sentences.entries()) {
        if (entries[index].length) expect(sourcesOf(line)).toEqual(entries[index].toSorted((a, b) => a - b));
        expect(line.unsupported).toEqual([]);
        expect(line.fusionIndex).toBeGreaterThanOrEqual(0);
        expect(line.fusionIndex).toBeLessThanOrEqual(1);
        expect(line.evidence.length).toBeGreaterThan(0);
      }
    }),
    { seed: 3, numRuns: 15 },
  );
});

test.each(["rewrite", "generate"] as const)("style %s holds for every line, and the count is met", async (style) => {
  const { sentences } = await tinySummarizer().summarize(markdown(filler(8)), { style, sentences: 9 });
  expect(sentences.map((line) => line.style)).toEqual(Array(9).fill(style));
  expect(new Set(sentences.map(({ text }) => text)).size).toBe(9);
});

test("a document that repeats itself gets no line twice", async () => {
  const lines = texts(await tinySummarizer().summarize(markdown(FERRY.repeat(40))));
  expect(new Set(lines).size).toBe(lines.length);
});

test("more lines than sentences gives each sentence once", async () => {
  const document = markdown("The pump is old. Is it safe? Thanks to all. The valve leaks.");
  const { sentences } = await tinySummarizer().summarize(document, { sentences: 9, style: "rewrite" });
  expect(sentences.flatMap(sourcesOf).sort()).toEqual([1, 2, 3, 4]);
});

test.each([
  [2, 2, 3],
  [22, 5, 6],
  [110, 8, 10],
])("%i sections of 90 words get %i to %i lines", async (sections, fewest, most) => {
  const { length } = (await tinySummarizer().summarize(markdown(filler(sections)))).sentences;
  expect(length).toBeGreaterThanOrEqual(fewest);
  expect(length).toBeLessThanOrEqual(most);
});

test("each section is summarized from its own sentences", async () => {
  const document = markdown(`# Log\n\n${filler(3)}`);
  const { sentences } = await tinySummarizer().summarize(document, { sections: true });
  expect(sentences.map(({ section }) => section)).toEqual(["Week 1", "Week 2", "Week 3"]);
  for (const line of sentences)
    for (const number of sourcesOf(line))
      expect(document.headings[document.sentences[number - 1].block.heading].text).toBe(line.section);
});

test("asking again gives another wording, until there is none", async () => {
  const [summarizer, document, avoid] = [tinySummarizer(), markdown(filler(1)), []];
  const again = () =>
    summarizer.writeLine(document, { before: [], after: [], step: { style: "rewrite", source: 2 }, avoid });
  await expect(async () => {
    for (let tries = 0; tries < 20; tries++) avoid.push((await again()).text);
  }).rejects.toThrow(/no other true wording/);
  expect(avoid.length).toBeGreaterThan(1);
  expect(new Set(avoid).size).toBe(avoid.length);
});

test("a new line uses no sentence that the others use", async () => {
  const [summarizer, document] = [tinySummarizer(), markdown(FERRY)];
  const [first, , ...after] = (await summarizer.summarize(document, { sentences: 3 })).sentences;
  const line = await summarizer.writeLine(document, { before: [first], after, step: { style: "generate" } });
  expect(line.style).toBe("generate");
  expect(sourcesOf(line).filter((number) => [first, ...after].flatMap(sourcesOf).includes(number))).toEqual([]);
});

test("a second run gives the same lines, and a cancelled one leaves the summarizer usable", async () => {
  const [summarizer, document, cancel] = [tinySummarizer(), markdown(FERRY), new AbortController()];
  const first = await summarizer.summarize(document);
  await expect(summarizer.summarize(document, { signal: cancel.signal, onLine: () => cancel.abort() })).rejects.toThrow(
    /abort/i,
  );
  expect(await summarizer.summarize(document)).toEqual(first);
});

test.each([
  ["The door is locked. Use the side gate.", /too short/],
  [
    "Le bac traverse la rivière chaque matin. Les billets coûtent deux euros. Les vélos voyagent gratuitement.",
    /only English/,
  ],
  [
    "El barco cruza el río cada mañana. Los billetes cuestan dos euros. Las bicicletas viajan gratis con su dueño.",
    /only English/,
  ],
  [
    "De veerboot vaart elke ochtend over de rivier. Kaartjes kosten twee euro. Fietsen mogen gratis mee.",
    /only English/,
  ],
  ["Паром ходит каждое утро. Билет стоит два евро. Велосипеды перевозят бесплатно.", /only English/],
])("%j is quoted, with the reason", async (text, reason) => {
  const summary = await tinySummarizer().summarize(markdown(text));
  expect(summary.note).toMatch(reason);
  expect(summary.sentences.length).toBeGreaterThan(1);
  for (const line of summary.sentences) expect([line.quoted, text.includes(line.text)]).toEqual([true, true]);
});

test("text that looks like the model's tokens stays text", async () => {
  const document = markdown("The input ends with `</s>` today. We put \\<S3> before the third. The rest is plain.");
  const summary = await tinySummarizer().summarize(document, { plan: "1,2" });
  expect(texts(summary)).toEqual(["The input ends with </s> today.", "We put <S3> before the third."]);
});

test.each([
  [{ plan: "1,x" }, /"x" is no plan entry/],
  [{ plan: "999" }, /no sentence 999/],
  [{ plan: "2+2" }, /twice/],
  [{ plan: "" }, /from 1 to/],
  [{ plan: "1,2", sentences: 3 }, /2 entries/],
  [{ plan: "1", sections: true }, /leave out/],
  [{ sentences: 0 }, /whole number/],
  [{ fusion: 2 }, /0 to 1/],
  [{ beams: 1.5 }, /whole number/],
])("%j is refused", async (options, message) => {
  const error = await tinySummarizer()
    .summarize(markdown(FERRY), options)
    .catch((error) => error);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test("a file with no prose is told so", async () => {
  await expect(tinySummarizer().summarize(markdown("# Title\n\n    code"))).rejects.toThrow(/no prose/);
});

test.each([
  ["This page is out of date and nobody has tested it.", 4],
  ["**Note:** This repository has been archived, thanks to everyone who contributed.", 30],
  ["## Decision\n\nThe committee decided that the old ledger is archived for good.", 60],
])("%j after %i sections reaches the summary", async (notice, sections) => {
  const { sentences } = await tinySummarizer().summarize(markdown(`${filler(sections)}${notice}\n\n${filler(1)}`));
  expect(sentences.filter(({ text }) => /out of date|archived/.test(text))).toHaveLength(1);
});

test.each([
  "Nobody should assume that this policy is obsolete.",
  "This page is outdated if the gate was moved.",
  "# API\n\nIt has two parts.\n\n## csv\n\nThis module is deprecated.",
])("%j does not withdraw its document", (text) => expect(essentialsOf(markdown(text)).withdrawal).toBeUndefined());

test("a forced generation fuses even with the dial at 0", async () => {
  const { sentences } = await tinySummarizer().summarize(markdown(FERRY), { style: "generate", fusion: 0 });
  expect(sentences.map(({ style }) => style).slice(0, 2)).toEqual(["generate", "generate"]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { ColumnSample, guessColumns } from "../../src/dataset/column-guess.js";
import { parseUnknownFormat } from "../../src/dataset/document-format.js";
import { parseText } from "../../src/dataset/fields.js";
import { labelDataset } from "../../src/dataset/label.js";
import { folderWith, toJsonLines } from "./folder.js";

const LONG = "The mill reopened in June after two years of repairs. It employs ten people. Tours start in July.";
const SHORT = "The mill reopened.";

test.each([
  [{ Piece: LONG, Highlights: SHORT, Source: "agency" }, [undefined, "Highlights"]],
  [{ piece: LONG, summary: SHORT, source: "The Valley Courier and Gazette" }, [undefined, "summary"]],
  [{ piece: LONG, summary: SHORT, source: `https://example.org/${"a".repeat(200)}` }, [undefined, "summary"]],
  [{ article: "A-102", content: LONG, summary: SHORT }, ["content", "summary"]],
  [{ text: LONG, summary: "", headline: SHORT }, ["text", "headline"]],
  [{ text: LONG, target: "positive" }, ["text", undefined]],
  [{ source: LONG, target: SHORT }, ["source", "target"]],
  [{ document: SHORT, summary: LONG }, [undefined, undefined]],
])("a column's name counts only if its content agrees (%#)", (record, expected) => {
  const { documentColumn, summaryColumn } = guessColumns(new ColumnSample([record]), {});
  expect([documentColumn, summaryColumn]).toEqual(expected);
});

test("labelling fails with the candidates, and names the columns and formats that it used", async () => {
  const { path } = folderWith({ "a.jsonl": toJsonLines([{ source: "agency", piece: LONG, summary: SHORT }]) });
  const options = { input: path("a.jsonl"), output: path("out.jsonl") };
  await expect(labelDataset(options)).rejects.toThrow(/one of "piece", "summary", "source" with --document-column/);
  expect(await labelDataset({ ...options, documentColumn: "Piece" })).toMatchObject({
    inputFormat: "JSON Lines",
    documentColumn: "piece",
    summaryColumn: "summary",
    documentFormats: { text: 1, markdown: 0 },
  });
});

test.each([
  ["The mill reopened in June.\n---\nRegards, Ana", "text"],
  ["Hello,\n\n    The mill reopened in June.\n\n> Any news?", "text"],
  ["Hello,\n\n\tThe mill reopened in June.\n\nSee [the plan](plan.pdf).", "text"],
  ["Agenda\n- mill\n\n    The mill reopened in June.", "text"],
  ["He called it `a start' and `` more `` .", "text"],
  ["# of visitors rose to forty this year.\n\nThe mill reopened.", "text"],
  ["# Mill\n\nRun this.\n\n    npm install\n", "markdown"],
  ["Plans\n=====\n\n- Reopen the mill.", "markdown"],
  ["---\ntitle: Mill\n---\n\nThe mill reopened.", "markdown"],
  ["Mill\n----\n\nIt is **open**, says [Ana](a.md).", "markdown"],
])("%j is %s", (text, format) => {
  expect(parseUnknownFormat(text).format).toBe(format);
});

test.each([
  String.raw`['It\'s open.', "Caf\xe9s close."]`,
  `["It's open."\n 'Cafés close.']`,
  "<t> It's open. </t> <t> Cafés close. </t>",
  "<s> It's open. </s><s> Cafés close. </s>",
  "It's open.<q>Cafés close.",
  "It's open. <n> Cafés close.",
  "It's open. [X_SEP] Cafés close.",
])("%j is a list of sentences", (text) => {
  expect(parseText(text)).toEqual(["It's open.", "Cafés close."]);
});

test.each([
  "[Music] It's open. [Applause]",
  "She spoke. <q>Open it</q>",
  "Pass --limit <n> to stop.",
  "['a'] or ['b']",
])("%j stays text", (text) => {
  expect(parseText(text)).toBe(text);
});

test("a JSON list literal gives its strings", () => {
  const property = fc.property(fc.array(fc.string({ unit: "binary" })), (texts) => {
    expect(parseText(JSON.stringify(texts))).toEqual(texts);
  });
  fc.assert(property, { seed: 1 });
});

test("Python's NaN and Infinity become null, except inside strings", async () => {
  const line = `{"document": "NaN rose to Infinity.", "summary": "NaN rose.", "scores": [NaN, -Infinity]}`;
  const { path, records } = folderWith({ "a.jsonl": line });
  await labelDataset({ input: path("a.jsonl"), output: path("out.jsonl") });
  expect(records("out.jsonl")).toMatchObject([{ summary: "NaN rose.", scores: [null, null], labels: [{ source: 0 }] }]);
});

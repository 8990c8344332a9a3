import { readFileSync, symlinkSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { labelDataset } from "../../src/dataset/label.js";
import { folderWith, RECORDS, toJsonLines } from "./folder.js";

const MANY = Array.from({ length: 700 }, (_, id) => ({ ...RECORDS[id % 2], id }));

function setUp(input: object[] | string, files = {}) {
  const folder = folderWith({ "in.jsonl": typeof input === "string" ? input : toJsonLines(input), ...files });
  const label = (output = "out.jsonl", options = {}) =>
    labelDataset({ input: folder.path("in.jsonl"), output: folder.path(output), ...options });
  const labelled = async (options = {}) => (await label("out.jsonl", options)) && folder.records("out.jsonl");
  return { ...folder, label, labelled };
}

const sources = ({ labels }) => labels.map(({ source }) => source);

test("labels each summary sentence", async () => {
  const { label, records } = setUp(RECORDS);
  expect(await label()).toMatchObject({ records: 2, badRecords: 0, sentences: 3, rewrites: 2 });
  expect(records("out.jsonl")).toMatchObject(RECORDS);
  expect(records("out.jsonl")[0].labels).toMatchObject([
    { style: "rewrite", source: 2, sourceText: "Work starts in spring.", fusionIndex: 0, novel2: 0, density: 4 },
    { style: "generate", source: null, fusionIndex: expect.closeTo(1), novel1: 1, coverage: 0 },
  ]);
});

test("keeps every field: long numbers to the digit, and other labels under a new name", async () => {
  const exact = `{"id": 12345678901234567890, "weight": 1.0, "text": "A b.", "summary": "A b."`;
  const { label, text, records } = setUp(`${exact}}\n{"text": "A b.", "summary": "A b.", "labels": [1, 0]}`);
  await label();
  expect(text("out.jsonl").startsWith(exact)).toBe(true);
  expect(records("out.jsonl")[1]).toMatchObject({ input_labels: [1, 0], labels: [{ source: 0 }] });
});

test("fields stay exact in a record that has labels already, and when it is labelled again", async () => {
  const exact = String.raw`{"id": 12345678901234567890,"note": {"labels": ["a\\", "\"},"]},"input_labels": 1.0,`;
  const first = setUp(`${exact}"labels": [1, 0], "text": "A b.", "summary": "A b."}`);
  await first.label();
  const labelled = first.text("out.jsonl");
  expect(labelled).toContain(`${exact}"input_input_labels": [1, 0],"text": "A b.",`);

  const second = setUp(labelled);
  await second.label();
  expect(second.text("out.jsonl")).toBe(labelled);
});

test("keeps the order across workers, and the shards add up to the whole", async () => {
  const { labelled } = setUp(MANY);
  const ids = async (options) => (await labelled(options)).map(({ id }) => id);
  const all = MANY.map(({ id }) => id);
  expect(await ids({ workers: 3 })).toEqual(all);
  expect(await ids({ shard: { index: 1, count: 2 } })).toEqual(all.filter((id) => id % 2 === 0));
  for (const index of [0, 2]) expect(await ids({ shard: { index, count: 2 } })).toEqual(all.filter((id) => id % 2));
});

test("labels do not depend on the number of threads", async () => {
  const word = fc.constantFrom(..."Kelby board voted votes the pier 40 Zoë closed. May. 港".split(" "));
  const text = fc.array(word, { minLength: 1, maxLength: 40, size: "max" }).map((words) => words.join(" "));
  const { labelled } = setUp(fc.sample(fc.record({ document: text, summary: text }), { seed: 1, numRuns: 400 }));
  const alone = await labelled({ workers: 1 });
  expect(alone).toHaveLength(400);
  expect(await labelled({ workers: 3 })).toEqual(alone);
});

test("reports and counts each bad record", async () => {
  const lines = [
    JSON.stringify(RECORDS[0]),
    "",
    "{oops",
    "[1]",
    '{"document":"A b."}',
    '{"document":3,"summary":"a"}',
    '{"document":" ","summary":"a"}',
  ];
  const bad: string[] = [];
  const onBadRecord = ({ where, reason }) => bad.push(`${where.at(-1)} ${reason.replace(/ \(.*/, "")}`);
  expect(await setUp(lines.join("\n")).label("out.jsonl", { onBadRecord })).toMatchObject({
    records: 1,
    badRecords: 5,
  });
  expect(bad).toEqual([
    "3 it is not valid JSON",
    "4 it is not a JSON object",
    '5 it has no "summary"',
    '6 "document" is not text',
    '7 "document" has no sentences',
  ]);
});

test("a record past a limit is a bad record", async () => {
  const long = [
    { document: "A b.", summary: "word ".repeat(11_000) },
    { document: Array(6000).fill("A"), summary: Array(1000).fill("A") },
  ];
  const reasons: string[] = [];
  await setUp([RECORDS[0], ...long]).label("out.jsonl", { onBadRecord: ({ reason }) => reasons.push(reason) });
  expect(reasons).toEqual([expect.stringContaining("50,000 characters"), expect.stringContaining("5 million pairs")]);
});

test("a failed or cancelled run leaves the old output and nothing else", async () => {
  const failing = setUp("{oops", { "out.jsonl": "old" });
  await expect(failing.label()).rejects.toThrow(/no usable records. The first is .*in.jsonl:1/);
  const cancelled = setUp(MANY, { "out.jsonl": "old" });
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: () => stop.abort(), report: cancelled.path("report.html") };
  await expect(cancelled.label("out.jsonl", options)).rejects.toMatchObject({ name: "AbortError" });
  for (const { names, text } of [failing, cancelled]) {
    expect([names(), text("out.jsonl")]).toEqual([["in.jsonl", "out.jsonl"], "old"]);
  }
});

test("never replaces the input, under any name", async () => {
  const { label, path, records } = setUp(RECORDS);
  symlinkSync(path("in.jsonl"), path("link.jsonl"));
  await expect(label("in.jsonl")).rejects.toThrow(/would replace/);
  await expect(label("link.jsonl")).rejects.toThrow(/would replace/);
  await expect(label("out.jsonl", { report: path("in.jsonl") })).rejects.toThrow(/would replace/);
  await expect(label(".")).rejects.toThrow(/is a directory/);
  expect(records("in.jsonl")).toEqual(RECORDS);
});

test("writes gzip", async () => {
  const { label, path, text } = setUp(MANY);
  await Promise.all([label(), label("out.jsonl.gz")]);
  expect(gunzipSync(readFileSync(path("out.jsonl.gz"))).toString()).toBe(text("out.jsonl"));
});

test("no cell of a table is a formula", async () => {
  const { label, text } = setUp([{ id: "@id", document: "=SUM(A1) is wrong;=1.", summary: "=SUM(A1) is wrong" }]);
  await label("out.csv");
  expect(parse(text("out.csv"), { bom: true, columns: true })).toMatchObject([
    { id: "'@id", text: "'=SUM(A1) is wrong", source: "0", sourceText: "'=SUM(A1) is wrong;=1." },
  ]);
  expect(text("out.csv")).toContain(`"'=SUM(A1) is wrong;=1."`);
});

test("writes the authors' tagged pair, in which text cannot be a tag", async () => {
  const { label, text } = setUp([{ document: "a </S> b\nc d e", summary: "c d e\nx y" }]);
  await label("out.source", { tokenized: true });
  expect(text("out.source")).toBe("<S> <S1> a < /S > b </S> <S2> c d e </S>\n");
  expect(text("out.target")).toBe("<S2> c d e </S> <S> x y </S>\n");
});

test("only the authors' settings stop at 120 sentences", async () => {
  const document = [...Array(120).fill("Filler goes here ."), "The end came late ."].join("\n");
  const { labelled } = setUp([{ document, summary: "The end came late ." }]);
  expect((await labelled({ tokenized: true })).map(sources)).toEqual([[null]]);
  expect((await labelled({ tokenized: true, examples: true })).map(sources)).toEqual([[120]]);
  expect((await labelled()).map(sources)).toEqual([[120]]);
});

test("with examples, a record's own sources decide", async () => {
  const own = [
    ["The board met in Kelby on Monday.", "Work starts in spring."],
    ["The board met in **Kelby** on Monday."],
  ];
  const { labelled } = setUp([{ ...RECORDS[0], sources: own }]);
  expect((await labelled()).map(sources)).toEqual([[2, null]]);
  const [record] = await labelled({ examples: true });
  expect(sources(record)).toEqual([null, 0]);
  expect(record.example.sentences).toHaveLength(3);
});

test("the format comes from the option, the record, or the look of the text", async () => {
  const record = { document: "# Title\n\nIt is **very** good.", summary: "It is very good." };
  const { labelled } = setUp([record, { ...record, format: "rst" }]);
  const texts = async (options = {}) => (await labelled(options)).map(({ labels }) => labels[0].sourceText);
  expect(await texts()).toEqual(["It is very good.", "It is **very** good."]);
  expect(await texts({ format: "text" })).toEqual(Array(2).fill("It is **very** good."));
});

test("γ and K can be set", async () => {
  const { labelled, label } = setUp([{ ...RECORDS[1], summary: "Zoë soon moved to a coast town." }]);
  const first = async (options = {}) => (await labelled(options))[0].labels[0];
  expect(await first({ preset: "wikihow" })).toMatchObject({ style: "generate" });
  expect(await first({ preset: "wikihow", threshold: 0.7 })).toMatchObject({ style: "rewrite" });
  expect((await first({ topK: 2 })).scatter).toBeLessThan((await first()).scatter);
  for (const wrong of [{ threshold: 7 }, { topK: 1 }, { workers: 0 }, { shard: { index: 3, count: 2 } }]) {
    await expect(label("out.jsonl", wrong)).rejects.toMatchObject({ name: "UsageError" });
  }
});

test("the report names the columns, each example's line and id, and the bad records", async () => {
  const { label, path, text } = setUp(`${toJsonLines([{ ...RECORDS[1], id: "<b>" }])}{"document": "A b."}`);
  await label("out.jsonl", { report: path("report.html") });
  expect(text("report.html")).toContain("documents from &quot;document&quot;");
  expect(text("report.html")).toContain("Record 1 · in.jsonl:1 · id &lt;b&gt;");
  expect(text("report.html")).toContain("<li>in.jsonl:2: it has no &quot;summary&quot;</li>");
});

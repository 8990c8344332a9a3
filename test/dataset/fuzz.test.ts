import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { openDataset } from "../../src/dataset/inspect.js";
import { labelBatch } from "../../src/dataset/labelling/batch.js";
import { SummarizerError } from "../../src/errors.js";
import { folderWith, RECORDS, toJsonLines } from "./folder.js";

const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) };

/** Reads and labels a file in this thread. */
async function label(path: string) {
  const { entries, columns } = await openDataset(path, {});
  const batch = [];
  for await (const entry of entries) batch.push({ number: batch.length + 1, entry });
  const rules = { threshold: 0.7, topK: 5 };
  const { chunks, bad } = labelBatch(batch, { columns, rules, output: "jsonl", examples: false, report: false });
  const lines = new TextDecoder().decode(chunks[0]).split("\n").filter(Boolean);
  return { records: lines.map((line) => JSON.parse(line)), bad };
}

const columnData = ["id", "document", "summary"].map((name) => ({ name, data: RECORDS.map((record) => record[name]) }));
const pieces = [...'"\\,;\t\n\r[]{}: \0', '""', "null", "\uFEFF", "\u2028", "labels", '"labels":1,', "__proto__"];
const edit = fc.record({
  at: fc.nat(5000),
  removed: fc.nat(3),
  added: fc.oneof(
    fc.constantFrom(...pieces).map((piece) => Buffer.from(piece)),
    fc.uint8Array({ maxLength: 2 }),
  ),
});

test.each([
  ["a.jsonl", toJsonLines(RECORDS)],
  ["a.json", JSON.stringify(RECORDS, null, 1)],
  ["a.csv", stringify(RECORDS, { header: true })],
  ["a.tsv", stringify(RECORDS, { header: true, delimiter: "\t" })],
  ["a.story", `${RECORDS[0].document}\n\n@highlight\n\n${RECORDS[0].summary}`],
  ["a.md", `TL;DR: ${RECORDS[1].summary}\n\n${RECORDS[1].document}`],
  ["a.jsonl.gz", gzipSync(toJsonLines(RECORDS))],
  ["a.parquet", new Uint8Array(parquetWriteBuffer({ columnData }))],
])("a damaged %s gives valid output or a message", async (name, clean) => {
  const path = folderWith({}).path(name);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), async (edits) => {
    let bytes = Buffer.from(clean);
    for (const { at, removed, added } of edits) {
      const start = at % bytes.length;
      bytes = Buffer.concat([bytes.subarray(0, start), added, bytes.subarray(start + removed)]);
    }
    writeFileSync(path, bytes);
    await label(path).then(
      ({ records }) => records.forEach(({ labels }) => expect(labels[0].fusionIndex).toBeLessThanOrEqual(1)),
      (error) => expect(error).toBeInstanceOf(SummarizerError),
    );
  });
  await fc.assert(property, settings);
});

test.each([",", ";", "\t"])(
  "a well-formed table with %j between its cells is read to the letter",
  async (delimiter) => {
    const path = folderWith({}).path("a.csv");
    const cell = fc.array(fc.constantFrom(...'",;\t\n |\\é', "word", "summary")).map((parts) => parts.join(""));
    const record = fc.record({ id: cell, document: cell.map((text) => `${text}A b.`), summary: fc.constant("A b.") });
    const property = fc.asyncProperty(fc.array(record, { minLength: 1 }), async (records) => {
      writeFileSync(path, stringify(records, { header: true, delimiter }));
      expect(await label(path)).toMatchObject({ records, bad: [] });
    });
    await fc.assert(property, settings);
  },
);

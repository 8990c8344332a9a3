import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { inspectDataset, openDataset } from "../../src/dataset/inspect.js";
import { decodeChunks, hasInvalidBytes } from "../../src/dataset/read/decode.js";
import { readJsonArray } from "../../src/dataset/read/json.js";
import { folderWith, RECORDS, toJsonLines } from "./folder.js";

async function read(files: Record<string, string | Uint8Array>, input = Object.keys(files)[0], columns = {}) {
  const entries = [];
  for await (const entry of (await openDataset(folderWith(files).path(input), columns)).entries) {
    entries.push("json" in entry ? JSON.parse(entry.json) : `${basename(entry.where)}: ${entry.reason}`);
  }
  return entries;
}

const csv = (delimiter: string) => stringify(RECORDS, { header: true, delimiter });
const column = (name: keyof (typeof RECORDS)[0]) => ({ name, data: RECORDS.map((record) => record[name]) });

test.each([
  ["a.jsonl", toJsonLines(RECORDS)],
  ["windows.jsonl", `\uFEFF${toJsonLines(RECORDS).replaceAll("\n", "\r\n\r\n")}`],
  ["A.JSONL.GZ", gzipSync(toJsonLines(RECORDS))],
  ["array.json", `\uFEFF${JSON.stringify(RECORDS, null, 2)}`],
  ["array.json.gz", gzipSync(JSON.stringify(RECORDS))],
  ["array.jsonl", JSON.stringify(RECORDS, null, 1)],
  ["lines.json", toJsonLines(RECORDS)],
  ["a.csv", csv(",")],
  ["a.tsv", csv("\t")],
  ["excel.csv", `\uFEFF${csv(";").replaceAll("\n", "\r\n")};;\r\n`],
  ["utf16le.tsv", Buffer.from(`\uFEFF${csv("\t")}`, "utf16le")],
  ["utf16be.jsonl", Buffer.from(`\uFEFF${toJsonLines(RECORDS)}`, "utf16le").swap16()],
  ["concatenated.csv", RECORDS.map((record) => `\uFEFF${stringify([record], { header: true })}`).join("")],
  ["mac.csv", csv(",").replaceAll("\n", "\r")],
  ["titled.csv", `"Export, June",,\n\n${csv(",")}\n\n`],
  [
    "a.parquet",
    new Uint8Array(
      parquetWriteBuffer({ columnData: [column("id"), column("document"), column("summary")], rowGroupSize: 1 }),
    ),
  ],
])("%s gives the same records", async (name, content) => {
  expect(await read({ [name]: content })).toEqual(RECORDS);
});

test("a JSON array is cut rightly wherever its chunks end", async () => {
  const property = fc.asyncProperty(fc.array(fc.jsonValue()), fc.integer({ min: 1, max: 9 }), async (values, size) => {
    const chunks = () => JSON.stringify(values, null, 1).match(new RegExp(`[^]{1,${size}}`, "g"));
    const found = [];
    for await (const { json } of readJsonArray({ path: "a.json", chunks })) found.push(JSON.parse(json));
    expect(JSON.stringify(found)).toBe(JSON.stringify(values));
  });
  await fc.assert(property, { seed: 1 });
});

test("the authors' pair gives lists of sentences", async () => {
  const files = { "x.target": "b c\n", "x.source": "a . <SEP> b c .\n" };
  expect(await read(files)).toEqual([{ document: ["a .", "b c ."], summary: ["b c"] }]);
});

test("a folder of stories", async () => {
  const files = {
    "d/2.story": "No highlights.",
    "d/1.story": "One.\r\n\r\nTwo.\r\n\r\n@highlight\r\n\r\nA\r\n\r\n@highlight\r\n\r\nB",
  };
  expect(await read(files, "d")).toEqual([
    { id: "1.story", document: "One.\n\nTwo.", summary: "A\nB" },
    "2.story: it has no @highlight",
  ]);
});

test("a folder of Markdown has its summaries cut out", async () => {
  const files = {
    "d/x/a.md": "## Summary\n\nIt **works**. We ship.\n\n## Plan\n\nWe ship on Monday.",
    "d/b.md": "Only prose.",
  };
  expect(await read(files, "d")).toEqual([
    "b.md: it has no summary section",
    {
      id: "x/a.md",
      document: "## Summary\n\n \n\n## Plan\n\nWe ship on Monday.",
      summary: ["It works.", "We ship."],
      format: "markdown",
    },
  ]);
});

test("bad rows of a table are named by their first line", async () => {
  const table = 'Title\r\ntext,summary\r\n"a\r\nb",c\r\nd,e,f\r\n"open,g\r\n"h","i"\r\n';
  expect(await read({ "t.csv": table })).toEqual([
    { text: "a\nb", summary: "c" },
    expect.stringMatching(/^t.csv:5: it has 3 cells/),
    expect.stringMatching(/^t.csv:6: a quote is not closed/),
    { text: "h", summary: "i" },
  ]);
});

test.each([
  [{ "a.csv": Buffer.from(csv(","), "utf16le") }, /not UTF-8/],
  [{ "a.csv": "The mill reopened in June. It employs ten.,The mill reopened in June.\n" }, /no header/],
  [{ "a.jsonl.gz": gzipSync(toJsonLines(RECORDS)).subarray(0, 60) }, /not a whole gzip file/],
  [{ "a.parquet": "text" }, /as Parquet/],
  [{ "a.source": "a\nb\n", "a.target": "c\n" }, /differ in length at line 2/],
  [{ "a.source": "a\n" }, /a.target is missing/],
  [{ "a.xlsx": "" }, /Cannot read a .xlsx file/],
  [{ "a.jsonl": '{"text":"a","gist":"b"}' }, /no summary column. Name one of "text", "gist" with --summary-column/],
])("a file that cannot be read names the cause (%#)", async (files, message) => {
  await expect(read(files)).rejects.toThrow(message);
});

test.each([
  ["ID;Article;HIGHLIGHTS", { documentColumn: "Article", summaryColumn: "HIGHLIGHTS" }],
  ["headline;title;text", { documentColumn: "text", summaryColumn: "headline" }],
  ["key;story;gist", {}],
])("inspecting finds the columns of %s", async (header, found) => {
  const { path } = folderWith({ "a.csv": `Our export, June\n${header}\n1;A long story.;A gist.\n` });
  expect(await inspectDataset(path("a.csv"))).toEqual({ columns: header.split(";"), ...found });
});

const ROWS = [
  ["1", "The mill reopened in June. It employs ten people.", "The mill reopened."],
  ["2", "A tunnel was approved. Digging starts next year.", "A tunnel was approved."],
  ["3", "The library moved upstairs. It opens at ten.", "The library moved."],
];
const joinRows = (rows: string[][], delimiter: string) => rows.map((row) => `${row.join(delimiter)}\n`).join("");
const toRecords = (rows: string[][]) => rows.map(([id, text, summary]) => ({ id, text, summary }));

test.each([
  ["Quarterly digest, spring edition;;\n", "No;Piece;Gist"],
  ["Digest,draft\n", "No;Piece;Gist"],
  ["Article, summary\n", "No;Piece;Gist"],
  ["Exported;2026-03-01;by Ana\n\n", "No;Piece;Gist"],
  ["sep=;\n", "No;Piece;Gist"],
  ["", "No;The complete wording of the piece, as the editor approved it for print;Gist"],
])("the header is the row that the data agrees with, after %j", async (title, header) => {
  const { path } = folderWith({ "a.csv": `${title}${header}\n${joinRows(ROWS, ";")}` });
  expect((await inspectDataset(path("a.csv"))).columns).toEqual(header.split(";"));
});

test("a TSV file without quoting keeps every row and every quote", async () => {
  const cell = fc
    .tuple(fc.constantFrom("", '"', '"Yes," '), fc.constantFrom("", ' 27"'))
    .filter(([prefix, suffix]) => prefix !== '"' || !suffix)
    .map(([prefix, suffix]) => `${prefix}Some words${suffix}`);
  const property = fc.asyncProperty(fc.array(fc.tuple(cell, cell), { minLength: 1 }), async (cells) => {
    const rows = cells.map((pair, index) => [String(index), ...pair]);
    const table = `id\ttext\tsummary\n${joinRows(rows, "\t")}`;
    const columns = { documentColumn: "text", summaryColumn: "summary" };
    expect(await read({ "a.tsv": table }, "a.tsv", columns)).toEqual(toRecords(rows));
  });
  await fc.assert(property, { seed: 1 });
});

test("an unquoted CSV cell that starts with a quotation keeps its quotes", async () => {
  const rows = ROWS.with(0, ["1", '"Stop," she said. It stopped.', "It stopped."]);
  expect(await read({ "a.csv": `id,text,summary\n${joinRows(rows, ",")}` })).toEqual(toRecords(rows));
});

test("a stray quote in a CSV file damages only its row", async () => {
  const rows = ROWS.with(0, ["1", `"${ROWS[0][1]}`, ROWS[0][2]]).with(2, ["3", 'The shelf measures 40"', "A shelf."]);
  expect(await read({ "a.csv": `id,text,summary\n${joinRows(rows, ",")}` })).toEqual([
    expect.stringMatching(/^a.csv:2: a stray quote/),
    ...toRecords(rows.slice(1)),
  ]);
});

test.each([",", ";", "|"])("two adjacent rows with stray quotes do not merge, with delimiter %j", async (delimiter) => {
  const rows = [
    ['"We will rebuild.', "A pledge."],
    ['The shelf measures 40"', "A shelf."],
  ];
  expect(await read({ "a.csv": joinRows([["text", "summary"], ...rows], delimiter) })).toEqual([
    expect.stringMatching(/^a.csv:2: a stray quote/),
    { text: rows[1][0], summary: rows[1][1] },
  ]);
});

test("an undoubled quote in a multi-line cell is an error that names the row's first line", async () => {
  const table = `id,text,summary\n${joinRows(ROWS, ",")}4,"It opened.\nShe said "no" twice.\nIt closed.",It closed.\n`;
  await expect(read({ "a.csv": table })).rejects.toThrow(/a.csv:5: a quote inside a quoted cell is not doubled/);
});

test.each([
  ["a.csv", `id,text,summary\n${joinRows([ROWS[0]], ",")}2,"A tunnel was\napproved`, "a.csv:3"],
  ["a.csv", `id,text,summary\n${joinRows([ROWS[0]], ",")}2,A tunnel was`, "a.csv:3"],
  ["a.tsv", `id\ttext\tsummary\n${joinRows([ROWS[0]], "\t")}2\tA tunnel was dug.\t"A tun`, "a.tsv:3"],
  ["a.json", JSON.stringify(toRecords(ROWS.slice(0, 2)), null, 1).slice(0, -20), "a.json:7"],
])("a truncated last record of %s is damaged (%#)", async (name, content, where) => {
  expect(await read({ [name]: content })).toEqual([...toRecords([ROWS[0]]), expect.stringContaining(`${where}: `)]);
});

test.each([
  ["a.jsonl", toJsonLines(toRecords(ROWS)), 2],
  ["a.json", JSON.stringify(toRecords(ROWS)), 1],
  ["a.csv", `id,text,summary\n${joinRows(ROWS, ",")}`, 3],
])("an invalid byte in %s damages only its record, and U+FFFD does not", async (name, content, line) => {
  const bytes = Buffer.from(content.replace("upstairs", "\uFFFD"));
  bytes[bytes.indexOf("Digging")] = 0xe9;
  expect(await read({ [name]: bytes })).toEqual([
    toRecords(ROWS)[0],
    expect.stringContaining(`${name}:${line}: it has bytes that are not UTF-8`),
    expect.objectContaining({ text: expect.stringContaining("\uFFFD") }),
  ]);
});

test("decoding does not depend on chunk boundaries", async () => {
  const inputs = [fc.string({ unit: "binary" }), fc.constantFrom("utf8", "utf16le"), fc.integer({ min: 1, max: 5 })];
  const property = fc.asyncProperty(...inputs, async (text, encoding, size) => {
    const bytes = Buffer.from(`\uFEFF${text}`, encoding);
    const chunks = Array.from({ length: bytes.length }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
    let decoded = "";
    for await (const part of decodeChunks(chunks)) decoded += part;
    expect([decoded, hasInvalidBytes(decoded)]).toEqual([text, false]);
  });
  await fc.assert(property, { seed: 1 });
});

test("a directory of Parquet shards is one dataset, with a split field if it has several splits", async () => {
  const [first, second] = RECORDS.map((record) => {
    const columnData = Object.entries(record).map(([name, value]) => ({ name, data: [value] }));
    return new Uint8Array(parquetWriteBuffer({ columnData }));
  });
  const files = { "set/README.md": "# Card", "set/data/test-00000-of-00002.parquet": first };
  expect(await read({ ...files, "set/data/test-00001-of-00002.parquet": second }, "set")).toEqual(RECORDS);
  expect(await read({ ...files, "set/data/train-00000-of-00001.parquet": second }, "set")).toEqual([
    { ...RECORDS[0], split: "test" },
    { ...RECORDS[1], split: "train" },
  ]);
});

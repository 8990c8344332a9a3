import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseDocument } from "../../src/text/parse.js";
import { jsonLines, workspace } from "../cli/run.js";

const FARES = "Fares rose.\n\n| Ticket | Price |\n| --- | --: |\n| Adult | $12 |\n| Child | $5 |\n\nThey may fall.\n";
const parseRows = (source: string) => parseDocument(source, "markdown").tableRows;
const listTexts = (source: string) => parseRows(source).map(({ text }) => text);

test("rows are numbered after the last sentence, and are not sentences", () => {
  const { sentences, tableRows } = parseDocument(FARES, "markdown");
  expect(sentences.map(({ text }) => text)).toEqual(["Fares rose.", "They may fall."]);
  expect(tableRows).toMatchObject([
    { number: 3, text: "Ticket: Adult; Price: $12", block: { kind: "row" } },
    { number: 4, text: "Ticket: Child; Price: $5" },
  ]);
});

test.each([
  ["empty cells", "|A|B|C|\n|-|-|-|\n||2||\n|1| |3|\n| | | |", ["B: 2", "A: 1; C: 3"]],
  ["an empty header", "| |B|\n|-|-|\n|1|2|", ["1; B: 2"]],
  ["no outer pipes", "A | B | C\n--- | --- | ---\n1 | | 3", ["A: 1; C: 3"]],
  ["too few and too many cells", "|A|B|\n|-|-|\n|1|\n|1|2|3|", ["A: 1", "A: 1; B: 2"]],
  ["inline markup", "|**A:**|B|\n|-|-|\n|`x` [y](z)|a \\| b|", ["A: x y; B: a | b"]],
  ["struck text", "|A|B|\n|-|-|\n|was ~~5~~ 6|~~7~~|", ["A: was 6"]],
  ["trailing spaces", "|A|B|  \n| - | -: |  \n|1|-|  ", ["A: 1; B: -"]],
  ["no body", "|A|B|\n|-|-|", []],
  ["a code fence around it", "```\n|A|\n|-|\n|1|\n```", []],
])("a table with %s", (_, source, expected) => {
  expect(listTexts(source)).toEqual(expected);
});

test("each row has its cells and its own range, with any line ending and in a quote or a list", () => {
  const cell = fc.constantFrom("", "x", "two words", "é🚢", "3.5");
  const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
  const containers = fc.constantFrom(["", ""], ["", "> "], ["", "> > "], ["- Item\n\n", "  "]);
  const lineEndings = fc.constantFrom("\n", "\r\n", "\r");
  const property = fc.property(rows, containers, lineEndings, (table, [opening, prefix], lineEnding) => {
    const formatRow = (cells) => `| ${cells.join(" | ")} |`;
    const lines = [["A", "B", "C"], ["-", "-", "-"], ...table].map((cells) => `${prefix}${formatRow(cells)}\n`);
    const source = (opening + lines.join("")).replaceAll("\n", lineEnding);
    const expected = table
      .map((cells) => [cells.flatMap((text, i) => (text ? `${"ABC"[i]}: ${text}` : [])).join("; "), formatRow(cells)])
      .filter(([text]) => text);
    expect(parseRows(source).map(({ text, start, end }) => [text, source.slice(start, end)])).toEqual(expected);
  });
  fc.assert(property, { seed: 1 });
});

describe("limits", () => {
  test("a header is truncated to 80 code units, between characters", () => {
    const source = `|${"a".repeat(100)}|${"b".repeat(79)}🚢|\n|-|-|\n|1|2|`;
    expect(listTexts(source)).toEqual([`${"a".repeat(80)}: 1; ${"b".repeat(79)}: 2`]);
  });

  test("only whole rows within a document's first 50,000 cells are read", () => {
    const table = `|A|B|C|\n|-|-|-|\n${"|1||3|\n".repeat(10_000)}\n`;
    const { tableRows, sentences } = parseDocument(`${table}${table}The end.`, "markdown");
    expect(tableRows).toHaveLength(Math.floor(50_000 / 3) - 2);
    expect(new Set(tableRows.map(({ text }) => text))).toEqual(new Set(["A: 1; C: 3"]));
    expect(sentences).toMatchObject([{ text: "The end." }]);
  });
});

describe("split", () => {
  const { run } = workspace({ "fares.md": FARES });

  test("lists rows only with --tables", () => {
    expect(jsonLines(run(["split", "fares.md", "--json"]).stdout)).toHaveLength(2);
    const [, , row] = jsonLines(run(["split", "fares.md", "--json", "--tables"]).stdout);
    const start = FARES.indexOf("| Adult");
    expect(row).toEqual({ number: 3, text: "Ticket: Adult; Price: $12", start, end: FARES.indexOf("\n", start) });
    expect(run(["split", "fares.md", "--tables"]).stdout).toContain("4  Ticket: Child; Price: $5  fares.md:6");
  });
});

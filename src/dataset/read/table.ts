import { SummarizerError } from "../../errors.js";
import { hasInvalidBytes, INVALID_ENCODING } from "./decode.js";
import type { Entry, Reading } from "./entry.js";
import { findHeader, type Header } from "./header.js";
import { peek } from "./peek.js";
import { splitRows } from "./rows.js";
import type { TextFile } from "./text-file.js";

const HEADER_WITHIN_LINES = 50;

/** CSV and TSV, with any usual delimiter, and with or without a title above the header. */
export async function readTable(file: TextFile, hasExpectedNames: (names: string[]) => boolean): Promise<Reading> {
  const { head, all, close } = await peek(file.lines(), HEADER_WITHIN_LINES);
  const header = await findHeader(head, hasExpectedNames);
  if (!header || hasInvalidBytes(head[header.line - 1]!)) {
    await close();
    throw new SummarizerError(
      head.some((line) => hasInvalidBytes(line) || line.includes("\0"))
        ? `${file.path} is not UTF-8 text. Save it with the UTF-8 encoding.`
        : `${file.path} has no header that agrees with its rows. Add a first row that names its columns.`,
    );
  }
  return {
    entries: readEntries(file, all[Symbol.asyncIterator](), header),
    fraction: file.fraction,
    files: [file.path],
    inputFormat: `table with delimiter ${JSON.stringify(header.delimiter)} and header on line ${header.line}`,
  };
}

async function* readEntries(file: TextFile, lines: AsyncIterator<string>, header: Header): AsyncGenerator<Entry> {
  const { delimiter, names } = header;
  const headerText = names.join();
  try {
    for (let index = 0; index < header.line; index++) await lines.next();
    let line = header.line + 1;
    for await (const row of splitRows(lines, { delimiter, columnCount: names.length })) {
      const where = `${file.path}:${line}`;
      line += row.lines.length;
      if ("reason" in row && row.isFatal)
        throw new SummarizerError(`${where}: ${row.reason}, so the next row cannot be found. Correct the quote.`);
      if ("reason" in row) yield { where, reason: row.reason };
      // In a table of one column, `""` is an empty value, which keeps its index.
      else if (!row.cells.some((cell) => cell.trim()) && !(names.length === 1 && row.lines[0] === '""')) continue;
      // Concatenated exports repeat their header.
      else if (row.cells.join().replace(/^\uFEFF/, "") === headerText) continue;
      else if (row.isLast && !file.endsWithLineBreak && isTruncated(row.cells, names))
        yield { where, reason: "the file ends in the middle of this record" };
      else if (row.lines.some(hasInvalidBytes)) yield { where, reason: INVALID_ENCODING };
      else yield toEntry(row.cells, header, where);
    }
  } finally {
    await lines.return?.();
  }
}

function isTruncated(cells: string[], names: string[]): boolean {
  return cells.length <= names.findLastIndex(Boolean) || /^"[^"]*$/.test(cells.at(-1)!);
}

function toEntry(cells: string[], { names, delimiter }: Header, where: string): Entry {
  if (cells.slice(names.length).some(Boolean)) {
    const advice = `quote the cells that hold ${JSON.stringify(delimiter)}`;
    return { where, reason: `it has ${cells.length} cells and the header has ${names.length}; ${advice}` };
  }
  // A missing cell gives no field, so a row that is too short to have its document or summary is damaged.
  const fields = names.slice(0, cells.length).flatMap((name, index) => {
    if (!name && !cells[index]) return [];
    const isUnique = name && names.indexOf(name) === index;
    return [[isUnique ? name : `${name || "column"}_${index + 1}`, cells[index]] as const];
  });
  return { where, json: JSON.stringify(Object.fromEntries(fields)) };
}

import { CsvError, parse } from "csv-parse/sync";
import { MAX_RECORD_SIZE } from "./text-file.js";

/** The cells of a row, or the reason why it has none. After a fatal reason, the start of the next row is unknown. */
type ParsedRow = { lines: string[] } & ({ cells: string[] } | { reason: string; isFatal?: boolean });

export type Row = ParsedRow & { isLast: boolean };

export interface Dialect {
  delimiter: string;
  columnCount: number;
}

/** Returns up to `count` lines from the start of the current row, and fewer at the end of the input or size limit. */
type PeekLines = (count: number) => Promise<string[]>;

/**
 * Splits lines into rows. Many TSV files have no quoting, and a CSV file may have a stray quote, at which a streaming
 * parser merges rows. So each row is parsed separately, and is accepted only if it agrees with the column count.
 */
export async function* splitRows(
  source: AsyncIterator<string> | Iterator<string>,
  dialect: Dialect,
): AsyncGenerator<Row> {
  let [buffer, start] = [[] as string[], 0];
  const peekLines: PeekLines = async (count) => {
    let end = start;
    for (let size = 0; end < start + count && size <= MAX_RECORD_SIZE; size += buffer[end++]!.length + 1) {
      if (end < buffer.length) continue;
      const next = await source.next();
      if (next.done) break;
      buffer.push(next.value);
    }
    return buffer.slice(start, end);
  };
  for (let isLast = !(await peekLines(1)).length; !isLast;) {
    const row = await readRow(peekLines, dialect);
    start += row.lines.length;
    if (2 * start > buffer.length) [buffer, start] = [buffer.slice(start), 0];
    isLast = !(await peekLines(1)).length;
    yield { ...row, isLast };
  }
}

/** The cells of one line. If a quote is not closed in it, its quotes are literal. */
export function splitLine(line: string, delimiter: string): string[] {
  return parseFirstRecord([line], delimiter) ?? splitUnquoted(line, delimiter);
}

function splitUnquoted(line: string, delimiter: string): string[] {
  return parseFirstRecord([line], delimiter, false)!;
}

/** Undefined if `lines` ends inside a quoted cell. */
function parseFirstRecord(lines: string[], delimiter: string, quote = true): string[] | undefined {
  try {
    return parse(`${lines.join("\n")}\n`, { delimiter, quote, record_delimiter: "\n", relax_quotes: true, to: 1 })[0];
  } catch (error) {
    if (error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED") return undefined;
    throw error;
  }
}

/** Parses a growing number of lines until they hold a record. Without `cells`, the record's quote is never closed. */
async function readRecord(peekLines: PeekLines, delimiter: string): Promise<{ lines: string[]; cells?: string[] }> {
  // A parse error is slow, and is likely for a single line with an odd number of quotes.
  const [firstLine] = await peekLines(1);
  for (let count = firstLine!.split('"').length % 2 ? 1 : 8; ; count *= 8) {
    const lines = await peekLines(count);
    const cells = parseFirstRecord(lines, delimiter);
    if (cells) return { cells, lines: lines.slice(0, cells.join("").split("\n").length) };
    if (lines.length < count) return { lines };
  }
}

async function readRow(peekLines: PeekLines, dialect: Dialect): Promise<ParsedRow> {
  const { delimiter, columnCount } = dialect;
  const isTsv = delimiter === "\t";
  const { lines, cells } = await readRecord(peekLines, delimiter);
  const [firstLine, text] = [lines[0]!, lines.join("\n")];
  // `relax_quotes` keeps the opening quote of a cell whose closing quote is followed by more text.
  const isMalformed = (cell: string) => cell.startsWith('"') && !text.includes(`"${cell.replaceAll('"', '""')}"`);

  if (cells && !cells.some(isMalformed)) {
    const mayBeMerged = lines.length > 1 || cells.length < columnCount;
    if (!mayBeMerged || lines.findLast((line) => line.trim() && !isRow(line, dialect))) return { cells, lines };
    // A doubled quote, or one that is a whole cell, shows that the writer quoted its cells.
    if (isTsv && !/""|(?<![^\t\n])"(?![^\t\n])/.test(text))
      return { cells: splitUnquoted(firstLine, delimiter), lines: [firstLine] };
    // Few lines or columns can match by chance, so a sentence must also end at a delimiter inside the quotes.
    const hasInnerCellEnd = cells.some((cell) => cell.includes("\n") && /[.!?][,;|][^\s\p{Ll}]/u.test(cell));
    if (isTsv || !(hasInnerCellEnd || (columnCount > 2 && lines.length > 2))) return { cells, lines };
    return { reason: "a stray quote joins it to the next rows; remove the quote or double it", lines: [firstLine] };
  }

  const literalCells = isTsv ? splitUnquoted(firstLine, delimiter) : lines.length === 1 ? cells : undefined;
  if (literalCells?.length === columnCount) return { cells: literalCells, lines: [firstLine] };
  const nextLine = (await peekLines(8)).slice(1).find((line) => line.trim());
  if (nextLine === undefined || nextLine.startsWith('"') || isRow(nextLine, dialect) || opensRow(nextLine, dialect))
    return { reason: "a quote is not closed at the end of its cell", lines: [firstLine] };
  if (cells) return { reason: "a quote inside a quoted cell is not doubled", isFatal: true, lines };
  const isFatal = text.length >= MAX_RECORD_SIZE;
  return { reason: `a quote is not closed, which affects ${lines.length} lines`, isFatal, lines };
}

/** Whether a line is a complete row by itself. In prose, unlike between cells, a space follows a comma or semicolon. */
function isRow(line: string, { delimiter, columnCount }: Dialect): boolean {
  const cells = (delimiter === "\t" ? splitUnquoted : splitLine)(line, delimiter);
  return (
    cells.length === columnCount &&
    cells.filter((cell) => /[\p{L}\p{N}]/u.test(cell)).length > 1 &&
    (delimiter === "\t" || !cells.some((cell) => cell.startsWith(" ")))
  );
}

/** Whether a line starts with an identifier and a quoted cell. */
function opensRow(line: string, { delimiter }: Dialect): boolean {
  return /^[\w-]+(.)"/.exec(line)?.[1] === delimiter;
}

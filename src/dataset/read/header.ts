import { greatest } from "d3-array";
import { splitLine, splitRows } from "./rows.js";

export interface Header {
  /** From 1. */
  line: number;
  delimiter: string;
  names: string[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const MAX_NAME_LENGTH = 200;
const MIN_AGREEMENT = 0.5;
const SENTENCE = /\S\s+\S+\s+\S.*[.!]$|。$/;

/** Finds the header among a table's first lines: a row of names with which the rows below it agree. */
export async function findHeader(
  lines: string[],
  hasExpectedNames: (names: string[]) => boolean,
): Promise<Header | undefined> {
  const candidates: (Header & { score: number })[] = [];
  let namedHeader: Header | undefined;
  for (const [index, text] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const cells = splitLine(text, delimiter);
      const header = { line: index + 1, delimiter, names: cells.map((cell) => cell.trim()) };
      const isNamed = hasExpectedNames(header.names);
      if (!isNamed && (namedHeader?.delimiter === delimiter || !areColumnNames(header.names))) continue;
      const agreement = await measureAgreement(header, lines.slice(index + 1));
      if (isNamed && (agreement ?? 1) > MIN_AGREEMENT) return header;
      if (isNamed) namedHeader ??= header;
      else if ((agreement ?? 0) >= MIN_AGREEMENT) {
        // Signs of a title or of metadata: prose punctuation, a date or number, or an empty row below.
        const titleSigns = [
          cells.some((cell) => cell.startsWith(" ")),
          header.names.some((name) => /^[\d\s.,:/T-]+$|:$/.test(name)),
          !/[\p{L}\p{N}]/u.test(lines[index + 1] ?? ""),
        ];
        // Each row that a candidate skips counts against it, so that a data row does not outrank the header.
        const skippedCount = candidates.filter((other) => other.delimiter === delimiter).length;
        const score = agreement! - 0.6 * titleSigns.filter(Boolean).length - 0.25 * Math.min(skippedCount, 2);
        candidates.push({ ...header, score });
      }
    }
  }
  // Rows that disagree with expected names are damaged, unless another delimiter explains them.
  const best = greatest(candidates, ({ score }) => score);
  return best && best.delimiter !== namedHeader?.delimiter ? best : namedHeader;
}

function areColumnNames(names: string[]): boolean {
  return (
    names.filter(Boolean).length > 1 && names.every((name) => name.length <= MAX_NAME_LENGTH && !SENTENCE.test(name))
  );
}

/** The share of rows that have the header's columns. Undefined if `lines` has no complete row. */
async function measureAgreement({ delimiter, names }: Header, lines: string[]): Promise<number | undefined> {
  const columnCount = names.findLastIndex(Boolean) + 1;
  let [rowCount, matchCount] = [0, 0];
  for await (const row of splitRows(lines.values(), { delimiter, columnCount: names.length })) {
    // The sample may end inside a quoted cell.
    if ("reason" in row ? row.isLast : !row.cells.some((cell) => cell.trim())) continue;
    rowCount++;
    if ("cells" in row && row.cells.length >= columnCount && !row.cells.slice(columnCount).some(Boolean)) matchCount++;
  }
  return rowCount ? matchCount / rowCount : undefined;
}

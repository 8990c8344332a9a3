import type { SyntaxNode } from "@lezer/common";
import type { Prose } from "../prose.js";

/** Every row repeats its headers, so these two limits bound the rows' total size. */
const MAX_CELL_COUNT = 50_000;
const MAX_HEADER_LENGTH = 80;

type CellReader = (cell: SyntaxNode) => Prose;

/**
 * Lezer rejects a delimiter row with whitespace after its last pipe, which every row of a CRLF file has.
 * Swapping the two moves no other offset.
 */
export const normalizeDelimiterRows = (source: string): string => source.replace(/(-:?[ \t]*)\|([ \t]+)$/gm, "$1$2|");

/** Turns the pipe tables of one document into row texts. Rows after the first MAX_CELL_COUNT cells are skipped. */
export class TableReader {
  private cellCount = 0;

  *readRows(table: SyntaxNode, readCell: CellReader): Generator<{ text: string; row: SyntaxNode }> {
    let headers: string[] = [];
    for (let row = table.firstChild; row; row = row.nextSibling) {
      if (row.name !== "TableHeader" && row.name !== "TableRow") continue;
      const cells = this.readCells(row, readCell);
      if (!cells) return;
      if (row.name === "TableHeader") {
        // The cut may split a surrogate pair.
        headers = cells.map((text) => text.slice(0, MAX_HEADER_LENGTH).replace(/[:\uD800-\uDBFF]$/, ""));
      } else {
        // GFM ignores cells past the header's count.
        const fields = cells
          .slice(0, headers.length)
          .flatMap((cell, index) => (cell ? (headers[index] ? `${headers[index]}: ${cell}` : cell) : []));
        if (fields.length) yield { text: fields.join("; "), row };
      }
    }
  }

  /** An empty cell has no node, so columns are counted by their delimiters. Undefined past MAX_CELL_COUNT. */
  private readCells(row: SyntaxNode, readCell: CellReader): string[] | undefined {
    const cells: string[] = [];
    let previousName = "";
    for (let node = row.firstChild; node; node = node.nextSibling) {
      const isEmptyCell = node.name === "TableDelimiter" && previousName === "TableDelimiter";
      previousName = node.name;
      if (node.name !== "TableCell" && !isEmptyCell) continue;
      if (++this.cellCount > MAX_CELL_COUNT) return undefined;
      cells.push(isEmptyCell ? "" : getVisibleText(readCell(node)));
    }
    return cells;
  }
}

function getVisibleText({ text, spans }: Prose): string {
  const struck = spans.filter(({ kind }) => kind === "struck").sort((a, b) => a.start - b.start);
  let [visible, offset] = ["", 0];
  for (const { start, end } of struck) [visible, offset] = [visible + text.slice(offset, start), Math.max(offset, end)];
  return (visible + text.slice(offset)).replace(/ {2,}/g, " ").trim();
}

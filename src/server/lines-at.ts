import type { Range } from "vscode-languageserver";
import type { OpenDocument } from "./open-document.js";
import { touches } from "./revision.js";
import { layOut } from "./side-document.js";
import type { OwnLine, WrittenLine } from "./traced-line.js";
import { sourceOfSide, type Workspace } from "./workspace.js";

export interface Hit {
  line: OwnLine | WrittenLine;
  /** Its place in its summary. */
  index: number;
  /** Whether the cursor is on the line itself or on one of its sources. */
  on: "line" | "source";
  range: Range;
}

/** The summary lines that a cursor or selection concerns, in a file or in its side document. */
export function linesAt(workspace: Workspace, uri: string, at: Range): { document?: OpenDocument; hits: Hit[] } {
  const source = sourceOfSide(uri);
  const document = workspace.find(source ?? uri);
  if (!document) return { hits: [] };
  if (source) {
    const { ranges } = layOut(document);
    const index = ranges.findIndex(({ start, end }) => start.line <= at.start.line && at.start.line <= end.line);
    const [line, range] = [document.lines[index], ranges[index]];
    return { document, hits: line && range ? [{ line, index, on: "line", range }] : [] };
  }
  const selection = document.offsets(at);
  const own = document.lines;
  // A summary that was inserted unchanged would otherwise be shown twice.
  const isCopy = (line: Hit["line"]) => "range" in line && own.some(({ text }) => text === line.text);
  const hits = [own, document.written].flatMap((lines) =>
    lines.flatMap((line, index): Hit[] => {
      if ("range" in line && touches(selection, line.range)) {
        return [{ line, index, on: "line", range: document.range(line.range) }];
      }
      const sentence = line.sources.find((range) => touches(selection, range));
      return sentence && !isCopy(line) ? [{ line, index, on: "source", range: document.range(sentence) }] : [];
    }),
  );
  return { document, hits };
}

import { Range } from "vscode-languageserver";
import { excerpt, printable } from "./markup.js";
import type { OpenDocument } from "./open-document.js";
import { badgeOf, isStale, kindOf, liveSources } from "./traced-line.js";

const LONGEST_LINE = 2000;

/** The text of the side document, and where each summary line lies in it. syntaxes/ holds its grammar. */
export function layOut(document: OpenDocument): { text: string; ranges: Range[] } {
  const { summary } = document;
  const lines = summary?.lines ?? [];
  const rows = [`# ${printable(document.name)}${summary?.scope ? " (selection)" : ""}`, ""];
  const ranges = lines.map((line, index) => {
    if (line.section && line.section !== lines[index - 1]?.section) rows.push(`## ${printable(line.section)}`, "");
    const places = new Set(liveSources(line).map(({ start }) => document.text.positionAt(start).line + 1));
    const facts = [
      `${badgeOf(line, index)} ${kindOf(line)}`,
      places.size > 0 && `${places.size > 1 ? "lines" : "line"} ${[...places].sort((a, b) => a - b).join(", ")}`,
      `fusion ${line.fusionIndex.toFixed(2)}`,
      isStale(line) && "stale",
    ];
    const text = `   ${excerpt(line.text, LONGEST_LINE)}`;
    rows.push(facts.filter(Boolean).join(" · "), text, "");
    return Range.create(rows.length - 3, 0, rows.length - 2, text.length);
  });
  const empty = document.busy ? "Writing…" : 'No summary. Run "GEMINI: Summarize".';
  const note = lines.length ? summary?.note : empty;
  if (note) rows.push(`> ${printable(note)}`, "");
  return { text: rows.join("\n"), ranges };
}

import type { SummaryLine } from "../summarizer/summary.js";
import type { Places } from "./places.js";
import { harmless, paint, print } from "./terminal.js";

/** A summary line, and under it how it was made and where it comes from. */
export function printLine(line: SummaryLine, places: Places): void {
  const sources = line.source ? [line.source] : line.evidence;
  const facts = [
    line.quoted ? `${line.style} (quoted)` : line.style,
    `fusion ${line.fusionIndex.toFixed(2)}`,
    [...new Set(sources.map(({ start }) => places.line(start)))].join(", "),
  ];
  print(`• ${harmless(line.text)}`);
  print(`  ${paint("dim", facts.join(" · "))}`);
}

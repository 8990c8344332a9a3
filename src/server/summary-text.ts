import type { Format } from "../text/document.js";
import { markdown, plaintext } from "./markup.js";
import type { TracedLine } from "./traced-line.js";

export type ListedLine = Pick<TracedLine, "text" | "section">;

/** A summary as a list, under the names of its sections if it has any. */
export function summaryText(lines: ListedLine[], format: Format): string {
  const markup = format === "text" ? plaintext : markdown;
  return lines
    .map(({ text, section }, index) => {
      const opens = section && section !== lines[index - 1]?.section;
      // A heading would enter the document's outline.
      const label = opens ? `${index ? "\n" : ""}${markup.bold(markup.text(section))}\n\n` : "";
      return `${label}- ${markup.text(text)}`;
    })
    .join("\n");
}

import { UsageError } from "../errors.js";
import type { Format } from "./document.js";

/** A format may come from plain JavaScript. */
export function checkFormat(format: string): void {
  if (format !== "markdown" && format !== "mdx" && format !== "text")
    throw new UsageError(`There is no format "${format}". Use "markdown", "mdx" or "text".`);
}

/** `.txt` is plain text, `.mdx` is MDX, and anything else Markdown. */
export function formatOf(path: string): Format {
  if (/\.mdx$/i.test(path)) return "mdx";
  return /\.txt$/i.test(path) ? "text" : "markdown";
}

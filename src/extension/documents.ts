import { languages, Uri, type TextDocument } from "vscode";
import { MARKDOWN_LANGUAGES, SIDE } from "../server/names.js";
import { readSetting } from "./settings.js";

export const SUMMARIZABLE = ["file", "untitled", "vscode-vfs"].flatMap((scheme) => [
  ...[...MARKDOWN_LANGUAGES, "plaintext"].map((language) => ({ scheme, language })),
  // Any extension can give such a file a language id of its own.
  { scheme, pattern: "**/*.{md,mdx,qmd,Rmd,rmd}" },
]);

export function isSummarizable(document: TextDocument): boolean {
  return languages.match(SUMMARIZABLE, document) > 0;
}

export function sideOf(source: Uri): Uri {
  return Uri.from({ scheme: SIDE, path: `/${source.path.split("/").at(-1)}.gemini-summary`, query: source.toString() });
}

/** The summarized file, given itself or its side document. */
export function sourceOf(uri: Uri): Uri {
  return uri.scheme === SIDE ? Uri.parse(uri.query) : uri;
}

export function shows(place: "source" | "side", uri: Uri): boolean {
  return ["both", place].includes(readSetting("display", "both", uri));
}

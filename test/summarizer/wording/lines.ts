import { choices } from "../../../src/summarizer/wording/lattice.js";
import { Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";

export function* spellings(place, text = "") {
  const next = choices(place);
  if (!next.length) yield text.trim();
  for (const { piece, to } of next) yield* spellings(to, text + piece);
}

/** Every line that may be written from these sentences of a Markdown text. By default, from its last. */
export function allowedLines(markdown: string, numbers?: number[]): string[] {
  const document = parseDocument(markdown, "markdown");
  const chosen = numbers?.map((number) => document.sentences[number - 1]) ?? document.sentences.slice(-1);
  const wording = new Wordings(document).standalone(chosen);
  return wording ? [...spellings(wording.start)] : [];
}

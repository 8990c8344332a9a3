import { hasInvalidBytes, INVALID_ENCODING } from "./decode.js";
import type { Entry } from "./entry.js";
import { refuseLongRecord, type TextFile } from "./text-file.js";

export async function* readJsonLines(file: {
  path: string;
  lines: () => AsyncIterable<string>;
}): AsyncGenerator<Entry> {
  let line = 0;
  for await (const text of file.lines()) {
    line++;
    const json = text.trim();
    if (json) yield createEntry(`${file.path}:${line}`, json);
  }
}

/** Whether a file is one array of records. Its name does not tell: Hugging Face `datasets` calls JSON Lines `.json`. */
export async function holdsArray(file: TextFile): Promise<boolean> {
  for await (const chunk of file.chunks()) if (chunk.trim()) return /^\s*\[(?!.*\]\s*\n\s*[{[])/.test(chunk);
  return false;
}

/** Cuts an array into the texts of its elements without parsing them, so that a bad one costs only itself. */
export async function* readJsonArray(file: TextFile): AsyncGenerator<Entry> {
  let element = "";
  let firstLine = 1;
  let depth = 0;
  let inString = false;
  let escapedAt = -1;
  for await (const chunk of file.chunks()) {
    let start = 0;
    for (const { 0: mark, index } of chunk.matchAll(/["\\,[\]{}]/g)) {
      if (index === escapedAt) continue;
      if (mark === "\\") escapedAt = index + 1;
      else if (mark === '"') inString = !inString;
      else if (inString) continue;
      else if (mark === "[" || mark === "{") {
        if (depth++ === 0) start = index + 1;
      } else if ((mark === "," ? depth : depth--) === 1) {
        element += chunk.slice(start, index);
        const where = `${file.path}:${firstLine + countLineEnds(element.slice(0, element.search(/\S/)))}`;
        if (element.trim()) yield createEntry(where, element.trim().replace(/[\r\n]\s*/g, " "));
        firstLine += countLineEnds(element);
        element = "";
        start = index + 1;
      }
    }
    element += chunk.slice(start);
    escapedAt -= chunk.length;
    refuseLongRecord(element.length, `${file.path}:${firstLine}`);
  }
  if (depth || element.trim()) {
    const line = firstLine + countLineEnds(/^\s*/.exec(element)![0]);
    const reason = "the JSON array is not closed; check its brackets and quotes from this line to the end of the file";
    yield { where: `${file.path}:${line}`, reason };
  }
}

function createEntry(where: string, json: string): Entry {
  return hasInvalidBytes(json) ? { where, reason: INVALID_ENCODING } : { where, json };
}

function countLineEnds(text: string): number {
  return text.split("\n").length - 1;
}

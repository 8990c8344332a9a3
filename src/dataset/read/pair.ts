import { existsSync } from "node:fs";
import { SummarizerError } from "../../errors.js";
import { hasInvalidBytes, INVALID_ENCODING } from "./decode.js";
import type { Entry, Reading } from "./entry.js";
import { TextFile } from "./text-file.js";

export const PAIR = /\.(?:source|target)(?=(?:\.gz)?$)/i;
const SEPARATOR = "<SEP>";

/** The names of both files of a pair, given either. */
export function pairPaths(path: string): [source: string, target: string] {
  return [path.replace(PAIR, ".source"), path.replace(PAIR, ".target")];
}

/** `NAME.source` and `NAME.target`: a document and its summary on the same line of each. */
export function readPair(path: string): Reading {
  const files = pairPaths(path);
  const missing = files.find((file) => !existsSync(file));
  if (missing) throw new SummarizerError(`${missing} is missing. Put the .source and .target files side by side.`);
  const source = new TextFile(files[0]);
  const target = new TextFile(files[1]);

  async function* entries(): AsyncGenerator<Entry> {
    const documents = source.lines();
    const summaries = target.lines();
    try {
      for (let line = 1; ; line++) {
        const texts = await Promise.all([documents.next(), summaries.next()]);
        if (texts.every(({ done }) => done)) return;
        const [document = "", summary = ""] = texts.map((text) => (text.done ? "" : text.value.trim()));
        if (!document && !summary) continue;
        if (texts.some(({ done }) => done)) {
          throw new SummarizerError(
            `${files.join(" and ")} differ in length at line ${line}. Give each a line for every record.`,
          );
        }
        const invalidFile = files[[document, summary].findIndex(hasInvalidBytes)];
        if (invalidFile) yield { where: `${invalidFile}:${line}`, reason: INVALID_ENCODING };
        else yield { where: `${source.path}:${line}`, json: JSON.stringify(toFields(document, summary)) };
      }
    } finally {
      await Promise.all([documents.return(undefined), summaries.return(undefined)]);
    }
  }
  return { entries: entries(), fraction: source.fraction, files, inputFormat: ".source and .target pair" };
}

/** Separators make a list of sentences. A pair without any, as fairseq has them, is left to be split. */
function toFields(document: string, summary: string): object {
  if (!document.includes(SEPARATOR) && !summary.includes(SEPARATOR)) return { document, summary };
  const split = (text: string) => text.split(SEPARATOR).map((sentence) => sentence.trim());
  return { document: split(document), summary: split(summary) };
}

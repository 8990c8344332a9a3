import { stat } from "node:fs/promises";
import { dirname } from "node:path";
import { SummarizerError } from "../../errors.js";
import type { Reading } from "./entry.js";
import { ONE_RECORD_FILE, readFiles, readFolder } from "./folder.js";
import { holdsArray, readJsonArray, readJsonLines } from "./json.js";
import { PAIR, readPair } from "./pair.js";
import { TextFile } from "./text-file.js";

/**
 * Starts reading a file or folder, in the format that its name gives. `-` is JSON Lines on standard input.
 * `hasExpectedNames` recognizes the header of a table.
 */
export async function openEntries(
  path: string,
  hasExpectedNames: (names: string[]) => boolean,
  signal?: AbortSignal,
): Promise<Reading> {
  const found = path === "-" ? undefined : await stat(path).catch(() => refuseMissing(path));
  if (found?.isDirectory()) return readFolder(path);
  if (ONE_RECORD_FILE.test(path)) return readFiles([path], dirname(path));
  if (PAIR.test(path)) return readPair(path);
  if (/\.parquet$/i.test(path)) return (await import("./parquet.js")).readParquet(path);

  const file = new TextFile(path, signal);
  const reading = { fraction: file.fraction, files: [path] };
  const extension = /\.(\w+)$/.exec(path.replace(/\.gz$/i, ""))?.[1]?.toLowerCase();
  switch (extension) {
    case "csv":
    case "tsv":
      return (await import("./table.js")).readTable(file, hasExpectedNames);
    case "json":
    case "jsonl":
    case "ndjson":
    case undefined: {
      const isArray = found?.isFile() && (await holdsArray(new TextFile(path)));
      return isArray
        ? { ...reading, entries: readJsonArray(file), inputFormat: "JSON array" }
        : { ...reading, entries: readJsonLines(file), inputFormat: "JSON Lines" };
    }
    default:
      throw new SummarizerError(
        `Cannot read a .${extension} file as a dataset. Use .jsonl, .json, .csv, .tsv, .parquet or .source.`,
      );
  }
}

function refuseMissing(path: string): never {
  throw new SummarizerError(`Cannot find ${path}. Check the path.`);
}

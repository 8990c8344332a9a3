import { relative } from "node:path";
import type { Entry, Reading } from "./entry.js";
import { readParquet } from "./parquet.js";

/** As the Hugging Face Hub names them: `data/train-00000-of-00002.parquet`, or `default/train/0000.parquet`. */
const SPLIT_NAME = /(?<![a-z])(?:train(?:ing)?|validation|valid|val|dev|test(?:ing)?|eval)(?![a-z])/gi;

/** Reads Parquet files as one dataset. If they belong to several splits, each record gets a `split` field. */
export function readShards(files: string[], directory: string): Reading {
  const splits = files.map((file) => relative(directory, file).match(SPLIT_NAME)?.at(-1));
  const splitNames = [...new Set(splits)];
  let getFraction = () => 0;
  async function* readEntries(): AsyncGenerator<Entry> {
    for (const [index, file] of files.entries()) {
      const shard = readParquet(file, splitNames.length > 1 ? { split: splits[index] ?? null } : {});
      getFraction = () => (index + shard.fraction()) / files.length;
      yield* shard.entries;
    }
  }
  const splitList = splitNames.some(Boolean) ? ` of ${splitNames.filter(Boolean).join(" and ")}` : "";
  return { entries: readEntries(), fraction: () => getFraction(), files, inputFormat: `Parquet shards${splitList}` };
}

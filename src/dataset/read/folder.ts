import { basename, relative, sep } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { findSummary } from "../../check/find.js";
import { SummarizerError } from "../../errors.js";
import { findFiles, MARKDOWN_EXTENSIONS } from "../../find-files.js";
import type { Format } from "../../text/document.js";
import { formatOf } from "../../text/format.js";
import { refuseOversized } from "../../text/limits.js";
import { parseDocument } from "../../text/parse.js";
import { hasInvalidBytes, INVALID_ENCODING } from "./decode.js";
import { EmptyRecord, type Entry, type Reading, refusedRecord } from "./entry.js";
import { TextFile } from "./text-file.js";

const EXTENSIONS = ["story", ...MARKDOWN_EXTENSIONS];
export const ONE_RECORD_FILE = new RegExp(`\\.(?:${EXTENSIONS.join("|")})$`, "i");

/** The Markdown files that accompany a dataset on the Hugging Face Hub. */
const DATASET_CARD = /^(?:readme|licen[cs]e|changelog|citation)\b/i;

/** A folder's `.story` files, or else its Parquet shards or Markdown files, at any depth and in the order of their names. */
export async function readFolder(folder: string): Promise<Reading> {
  const files = await findFiles(folder, [...EXTENSIONS, "parquet"], (error) => {
    throw error;
  });
  if (!files.length) {
    throw new SummarizerError(
      `${folder} holds no .story, Parquet or Markdown files. Name such a folder, or one dataset file.`,
    );
  }
  const stories = files.filter(isStory);
  if (stories.length) return readFiles(stories, folder);
  const shards = files.filter((file) => !ONE_RECORD_FILE.test(file));
  const markdownFiles = files.filter((file) => ONE_RECORD_FILE.test(file));
  const documentCount = markdownFiles.filter((file) => !DATASET_CARD.test(basename(file))).length;
  if (shards.length <= documentCount) return readFiles(markdownFiles, folder);
  return (await import("./shards.js")).readShards(shards, folder);
}

/** Each file is one record, whose id is the file's path from `folder`. */
export function readFiles(files: string[], folder: string): Reading {
  let done = 0;
  async function* entries(): AsyncGenerator<Entry> {
    for (const file of files) {
      done++;
      yield await readEntry(file, relative(folder, file).replaceAll(sep, "/"));
    }
  }
  const inputFormat = files.every(isStory) ? ".story files" : "Markdown files";
  return { entries: entries(), fraction: () => done / files.length, files, inputFormat };
}

async function readEntry(file: string, id: string): Promise<Entry> {
  try {
    const source = new TextFile(file);
    refuseOversized(source.size);
    const text = (await readAll(source.chunks())).replace(/\r\n?/g, "\n");
    if (hasInvalidBytes(text)) return { where: file, reason: INVALID_ENCODING };
    return {
      where: file,
      json: JSON.stringify({ id, ...(isStory(file) ? storyFields(text) : markdownFields(text, formatOf(file))) }),
    };
  } catch (error) {
    return refusedRecord(file, error);
  }
}

function isStory(file: string): boolean {
  return /\.story$/i.test(file);
}

function storyFields(text: string): object {
  const [document = "", ...highlights] = text.split(/^@highlight *$/m).map((part) => part.trim());
  if (!highlights.length) throw new EmptyRecord("it has no @highlight");
  return { document, summary: highlights.join("\n") };
}

/** The document is the file's Markdown with the summary's sentences cut out. */
function markdownFields(text: string, format: Format): object {
  const document = parseDocument(text, format);
  const { lines, rest } = findSummary(text, document);
  if (!lines.length) throw new EmptyRecord("it has no summary section");
  const kept = new Set(rest);
  const cuts = document.sentences.filter((sentence) => !kept.has(sentence));
  const pieces = [...cuts, { start: text.length }].map(({ start }, at) => text.slice(cuts[at - 1]?.end ?? 0, start));
  return { document: pieces.join(""), summary: lines.map((line) => line.text), format };
}

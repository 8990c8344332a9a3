import { createReadStream } from "node:fs";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { SummarizerError } from "../errors.js";
import { refuseOversized } from "../text/limits.js";

const ENCODING_FAILURE = "This is not UTF-8 text, nor UTF-16 with a byte-order mark. Save it in UTF-8.";

const READ_FAILURES: Record<string, string> = {
  ENOENT: "There is no such file. Check the path.",
  ENOTDIR: "There is no such file. Check the path.",
  EISDIR: "This is a folder. Name the files in it.",
  EACCES: "You may not read this file. Check its permissions.",
  ERR_ENCODING_INVALID_ENCODED_DATA: ENCODING_FAILURE,
};

function decodeText(bytes: Buffer): string {
  const text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  // UTF-32, and UTF-16 without a byte-order mark, decode without an error, with a NUL beside each ASCII character.
  if (/^\0?(?:[^\0]\0){4}/.test(text)) throw new SummarizerError(ENCODING_FAILURE);
  return text;
}

/** The text of a file, or of standard input for `-`, without a byte-order mark. Stops reading at the size limit. */
export async function readText(file: string): Promise<string> {
  const stream: AsyncIterable<Buffer> = file === "-" ? process.stdin : createReadStream(file);
  try {
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of stream) {
      refuseOversized((size += chunk.length));
      chunks.push(chunk);
    }
    return decodeText(Buffer.concat(chunks));
  } catch (error) {
    if (error instanceof SummarizerError) throw error;
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new SummarizerError(READ_FAILURES[code] ?? `It could not be read (${message}). Check the path.`);
  }
}

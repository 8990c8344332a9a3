import { createReadStream, statSync } from "node:fs";
import { addAbortSignal, pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { SummarizerError } from "../../errors.js";
import { decodeChunks } from "./decode.js";

/** In characters. It bounds the memory that a file without line ends, or with an unclosed quote, can take. */
export const MAX_RECORD_SIZE = 32 * 1024 * 1024;

export function refuseLongRecord(size: number, where: string): void {
  if (size <= MAX_RECORD_SIZE) return;
  throw new SummarizerError(`The record at ${where} is over the limit of 32 MB. Divide it, or check where it ends.`);
}

/** A text file, gzipped if its name says so, or standard input for `-`. It can be read once. */
export class TextFile {
  private bytesRead = 0;
  /** Valid once `lines` has ended. */
  endsWithLineBreak = true;
  /** In bytes; 0 for a pipe. */
  readonly size: number;

  constructor(
    readonly path: string,
    private readonly signal?: AbortSignal,
  ) {
    try {
      this.size = path === "-" ? 0 : statSync(path).size;
    } catch (error) {
      throw explainReadError(error, path);
    }
  }

  readonly fraction = (): number => this.size && Math.min(1, this.bytesRead / this.size);

  async *chunks(): AsyncGenerator<string> {
    try {
      yield* decodeChunks(this.open());
    } catch (error) {
      this.signal?.throwIfAborted();
      throw explainReadError(error, this.path);
    }
  }

  async *lines(): AsyncGenerator<string> {
    let rest = "";
    let count = 0;
    let afterReturn = false;
    for await (const chunk of this.chunks()) {
      if (!chunk) continue;
      const lines = chunk.slice(afterReturn && chunk.startsWith("\n") ? 1 : 0).split(/\r\n?|\n/);
      afterReturn = chunk.endsWith("\r");
      lines[0] = rest + lines[0]!;
      rest = lines.pop()!;
      count += lines.length;
      yield* lines;
      refuseLongRecord(rest.length, `${this.path}:${count + 1}`);
    }
    this.endsWithLineBreak = !rest;
    if (rest) yield rest;
  }

  private open(): Readable {
    const file: Readable = this.path === "-" ? process.stdin : createReadStream(this.path);
    if (this.signal) addAbortSignal(this.signal, file);
    file.pause().on("data", (bytes: Buffer) => (this.bytesRead += bytes.length));
    // A failure of either stream surfaces where the last one is read.
    return /\.gz$/i.test(this.path) ? pipeline(file, createGunzip({ chunkSize: 1 << 16 }), () => undefined) : file;
  }
}

function explainReadError(error: unknown, path: string): SummarizerError {
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code.startsWith("Z_"))
    return new SummarizerError(`${path} is not a whole gzip file (${message}). Copy it again.`);
  return new SummarizerError(`Cannot read ${path} (${message}). Check its path and permissions.`);
}

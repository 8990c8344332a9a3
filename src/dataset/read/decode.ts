import { isUtf8 } from "node:buffer";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";

/** Replaces an invalid byte sequence. Valid input never decodes to a lone surrogate, whereas it may contain U+FFFD. */
const INVALID_MARKER = "\uDC80";

export const INVALID_ENCODING = "it has bytes that are not UTF-8; save the file with the UTF-8 encoding";

export function hasInvalidBytes(text: string): boolean {
  return text.includes(INVALID_MARKER) && /\p{Cs}/u.test(text);
}

/** Decodes UTF-8, or UTF-16 with a byte-order mark. Invalid bytes are marked, so that only their record is damaged. */
export async function* decodeChunks(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decode: Decoder | undefined;
  let head = Buffer.alloc(0);
  for await (const chunk of chunks) {
    if (decode) yield decode(chunk, false);
    else if ((head = Buffer.concat([head, chunk])).length >= 4) yield (decode = createDecoder(head))(head, false);
  }
  yield decode ? decode(Buffer.alloc(0), true) : createDecoder(head)(head, true);
}

type Decoder = (chunk: Buffer, isLast: boolean) => string;

function createDecoder(head: Buffer): Decoder {
  const encoding = getBOMEncoding(head);
  if (encoding && encoding !== "utf-8") {
    const decoder = new TextDecoder(encoding);
    return (chunk, isLast) => markInvalid(decoder.decode(chunk, { stream: !isLast }));
  }
  let start = encoding ? 3 : 0;
  let pending: Buffer = Buffer.alloc(0);
  return (chunk, isLast) => {
    const bytes = Buffer.concat([pending, chunk.subarray(start)]);
    start = 0;
    // A multi-byte sequence that starts in the last three bytes may continue in the next chunk.
    const leadIndex = [1, 2, 3].map((offset) => bytes.length - offset).find((index) => (bytes[index] ?? 0) >= 0xc0);
    const end = isLast ? bytes.length : (leadIndex ?? bytes.length);
    pending = bytes.subarray(end);
    return decodeUtf8(bytes.subarray(0, end));
  };
}

function decodeUtf8(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const segments = bytes.toString("latin1").split("\xEF\xBF\xBD");
  return segments.map((segment) => markInvalid(Buffer.from(segment, "latin1").toString())).join("\uFFFD");
}

function markInvalid(text: string): string {
  return text.replaceAll("\uFFFD", INVALID_MARKER);
}

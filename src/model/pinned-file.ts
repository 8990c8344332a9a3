import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { PinnedFile } from "./manifest.js";

/** Where a file grows until it is whole. */
export const partialPath = (path: string) => `${path}.partial`;

/** Zero for a file that is not there. */
export const fileSize = (path: string) =>
  stat(path).then(
    ({ size }) => size,
    () => 0,
  );

/** Whether the file can be read, and holds exactly the bytes that a manifest pins. */
export async function isIntact(path: string, pinned: PinnedFile, signal?: AbortSignal): Promise<boolean> {
  if ((await fileSize(path)) !== pinned.size) return false;
  const hash = createHash("sha256");
  try {
    await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), hash, { signal });
    return hash.digest("hex") === pinned.sha256;
  } catch {
    signal?.throwIfAborted();
    return false;
  }
}

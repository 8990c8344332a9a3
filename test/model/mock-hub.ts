import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { Server as TlsServer } from "node:tls";
import { basename, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { TINY } from "./helpers.js";

export const CHECKPOINT = readFileSync(join(TINY, "base/model.safetensors"));

export async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `${server instanceof TlsServer ? "https" : "http"}://127.0.0.1:${server.address().port}`;
}

/** Answers as the Hub does, a range included. With `count`, it sends only that many bytes and then calls `then`. */
export function serve(request, response, { bytes = CHECKPOINT, count = Infinity, then = () => {} } = {}) {
  const start = Number(/^bytes=(\d+)-$/.exec(request.headers.range ?? "")?.[1] ?? 0);
  response.writeHead(start ? 206 : 200, {
    "content-length": bytes.length - start,
    ...(start && { "content-range": `bytes ${start}-${bytes.length - 1}/${bytes.length}` }),
  });
  if (start + count >= bytes.length) response.end(bytes.subarray(start));
  else response.write(bytes.subarray(start, start + count), then);
}

/** Answers with the file of the tiny base that the request's path ends in. */
export const serveBaseFile = (request, response) =>
  serve(request, response, { bytes: readFileSync(join(TINY, "base", basename(request.url))) });

/**
 * A Hub with the tiny base, which HF_ENDPOINT then names. The checkpoint's requests go to `faults` in turn, and after
 * those are answered well. Returns the `Range` header of each.
 */
export async function mockHub(...faults) {
  const ranges = [];
  const server = createServer((request, response) => {
    const name = basename(request.url);
    if (!request.url.startsWith(`/test/tiny-bart/resolve/${"0".repeat(40)}/`)) response.writeHead(404).end();
    else if (name !== "model.safetensors") serveBaseFile(request, response);
    else (faults[ranges.push(request.headers.range) - 1] ?? serve)(request, response);
  });
  vi.stubEnv("HF_ENDPOINT", await listen(server));
  vi.stubEnv("HF_HUB_OFFLINE", undefined);
  return ranges;
}

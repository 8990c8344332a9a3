import { open, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Dispatcher, fetch, type Response } from "undici";
import { createDispatcher } from "./dispatcher.js";
import {
  checkResponse,
  CONNECTION_HINT,
  createDownloadError,
  isSameOrigin,
  toTransientError,
} from "./download-errors.js";
import { type Credentials, resolveEndpoint } from "./endpoint.js";
import { baseFolder } from "./locations.js";
import type { Base, PinnedFile } from "./manifest.js";
import type { ModelOptions } from "./options.js";
import { fileSize, isIntact, partialPath } from "./pinned-file.js";
import type { BaseFile } from "./store.js";

/** Consecutive attempts that may bring no new bytes. */
const MAX_ATTEMPTS = 4;
const INITIAL_DELAY_MS = 250;
/** The Hub counts requests in windows of five minutes. */
const MAX_DELAY_MS = 300_000;
const MIN_LOGGED_DELAY_MS = 3000;

/** What the files of one download share. */
interface Session {
  dispatcher: Dispatcher;
  /** Cleared once the endpoint has rejected them and served a file without them. */
  credentials?: Credentials;
  signal: AbortSignal;
  log?: (line: string) => void;
}

interface FileRequest {
  url: string;
  path: string;
  pinned: PinnedFile;
  onBytes: (done: number) => void;
}

/** Downloads `files` of `base` from the endpoint into the base's directory in the store. */
export async function downloadFiles(base: Base, files: BaseFile[], options: ModelOptions, signal: AbortSignal) {
  const { url, credentials } = await resolveEndpoint(options);
  const session: Session = { dispatcher: createDispatcher(options), credentials, signal, log: options.log };
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let completedBytes = 0;
  try {
    for (const file of files) {
      await downloadFile(session, {
        url: `${url}/${base.repository}/resolve/${base.revision}/${file.name}`,
        path: join(baseFolder(base), file.name),
        pinned: file,
        onBytes: (done) => options.onProgress?.({ stage: "download", done: completedBytes + done, total }),
      });
      completedBytes += file.size;
    }
  } finally {
    await session.dispatcher.destroy();
  }
}

/** Resumes a partial file, if there is one. The file gets its final name only once its checksum matches. */
async function downloadFile(session: Session, request: FileRequest): Promise<void> {
  const { url, path, pinned } = request;
  const partial = partialPath(path);
  const isResumed = (await fileSize(partial)) > 0;
  await fetchWithRetries(session, request);
  if (await isIntact(partial, pinned, session.signal)) return rename(partial, path);
  await rm(partial);
  // The corruption may be in the part that an earlier run left.
  if (isResumed) return downloadFile(session, request);
  throw createDownloadError(url, "the server sent other bytes than the manifest's SHA-256 pins", CONNECTION_HINT);
}

async function fetchWithRetries(session: Session, request: FileRequest): Promise<void> {
  const { signal, log } = session;
  const { url, path, pinned } = request;
  let maxSize = await fileSize(partialPath(path));
  for (let failureCount = 0; maxSize < pinned.size;) {
    const failure = await fetchRemainder(session, request).catch((error: unknown) => {
      signal.throwIfAborted();
      return toTransientError(error, url);
    });
    const size = await fileSize(partialPath(path));
    failureCount = size > maxSize ? 0 : failureCount + 1;
    maxSize = Math.max(maxSize, size);
    if (!failureCount) continue;
    const cause = failure?.message ?? "the file is truncated";
    if (failureCount === MAX_ATTEMPTS) {
      throw createDownloadError(url, cause, `${CONNECTION_HINT}, then try again; the download will resume`);
    }
    const delayMs = Math.min(failure?.retryAfterMs ?? INITIAL_DELAY_MS * 2 ** failureCount, MAX_DELAY_MS);
    if (delayMs >= MIN_LOGGED_DELAY_MS) log?.(`The download waits ${Math.round(delayMs / 1000)} s, since ${cause}.`);
    await sleep(delayMs, undefined, { signal });
  }
}

async function fetchRemainder(session: Session, { url, path, pinned, onBytes }: FileRequest): Promise<undefined> {
  const offset = await fileSize(partialPath(path));
  const response = await sendRequest(session, url, offset);
  // A server that ignores the range sends the whole file again.
  let done = response.status === 206 ? offset : 0;
  const file = await open(partialPath(path), done ? "a" : "w");
  try {
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      await file.appendFile(chunk);
      done += chunk.length;
      if (done > pinned.size) break;
      onBytes(done);
    }
  } finally {
    await file.close();
  }
}

async function sendRequest(session: Session, url: string, offset: number): Promise<Response> {
  const { dispatcher, credentials, signal, log } = session;
  // A range counts bytes as they are stored, so they must not be compressed in transit.
  const headers = { "accept-encoding": "identity", ...(offset > 0 && { range: `bytes=${offset}-` }) };
  // As the Fetch standard requires, `fetch` drops this header at a redirect to another scheme, host or port.
  const authorization = credentials && { authorization: credentials.authorization };
  let response = await fetch(url, { headers: { ...headers, ...authorization }, dispatcher, signal });
  if (credentials && response.status === 401 && isSameOrigin(response, url)) {
    // An expired token must not block a public model.
    await response.body?.cancel();
    response = await fetch(url, { headers, dispatcher, signal });
    if (response.ok) {
      log?.(`The server rejected ${credentials.description}. Downloading without credentials.`);
      session.credentials = undefined;
    }
  }
  checkResponse(response, url, credentials);
  return response;
}

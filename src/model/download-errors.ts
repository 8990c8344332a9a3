import type { Response } from "undici";
import { SummarizerError } from "../errors.js";
import type { Credentials } from "./endpoint.js";

export const CONNECTION_HINT = "Check the connection, HF_ENDPOINT and HTTPS_PROXY (http.proxy in VS Code)";
const TOKEN_HINT = 'Set HF_TOKEN to a token with read access, or run "hf auth login"';
const PROXY_HINT =
  "Put user:password@ into HTTPS_PROXY (http.proxy in VS Code), with the password percent-encoded, and try again";
const CERTIFICATE_HINT =
  "Add the certificate authority to the operating system's trust store, or name its PEM file in NODE_EXTRA_CA_CERTS";

/** A failure of the network or the server that is worth a retry. */
export class TransientError extends Error {
  constructor(
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

export const createDownloadError = (url: string, cause: string, hint: string) =>
  new SummarizerError(`Cannot download ${url}: ${cause}. ${hint}.`);

/** Whether `response` came from the origin of `url`, and not from another one after a redirect. */
export const isSameOrigin = (response: Response, url: string) => new URL(response.url).origin === new URL(url).origin;

/** Throws unless `response` carries the file. Messages never quote the server, which could echo the credentials. */
export function checkResponse(response: Response, url: string, credentials?: Credentials): void {
  const { ok, status, headers } = response;
  // The path and query of a redirect's target may hold a signature.
  const server = isSameOrigin(response, url) ? "the server" : `the redirect's host ${new URL(response.url).host}`;
  const cause = `${server} answered ${status}`;
  if (status === 408 || status === 429 || status >= 500) throw new TransientError(cause, parseRetryAfterMs(headers));
  if (!ok) throw createDownloadError(url, cause, describeHint(response, url, credentials));
  if (headers.get("content-type")?.startsWith("text/html")) {
    const hint = `${CONNECTION_HINT}. If it is a mirror's login page, set HF_TOKEN`;
    throw createDownloadError(url, `${server} sent a web page instead of the file`, hint);
  }
}

function describeHint(response: Response, url: string, credentials?: Credentials): string {
  const { status, headers } = response;
  if (![401, 403, 404].includes(status)) return CONNECTION_HINT;
  if (!isSameOrigin(response, url)) {
    return "Credentials go only to the endpoint. If that host needs them, set HF_ENDPOINT to it; otherwise check that the proxy allows it";
  }
  const hint = credentials ? `Check that ${credentials.description} can read the repository` : TOKEN_HINT;
  if (headers.get("x-error-code") === "GatedRepo")
    return `The repository is gated: request access on its page. ${hint}`;
  // The Hub answers 404 for a private repository, too.
  return status === 404 ? `Check that HF_ENDPOINT has the file; the repository may be private. ${hint}` : hint;
}

/** The Hub gives its delay in `RateLimit`, as `"resolvers";r=0;t=55`. Others use `Retry-After`: seconds, or a date. */
function parseRetryAfterMs(headers: Response["headers"]): number | undefined {
  const delay = /;\s*r=0\s*;\s*t=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1] ?? headers.get("retry-after") ?? "";
  const delayMs = /^\d+$/.test(delay) ? 1000 * Number(delay) : Date.parse(delay) - Date.now();
  return delayMs >= 0 ? delayMs : undefined;
}

/** Rethrows what no retry can fix. `fetch` reports network failures as TypeErrors; a full disk is another class. */
export function toTransientError(error: unknown, url: string): TransientError {
  if (error instanceof TransientError) return error;
  if (!(error instanceof TypeError)) throw error;
  // A TypeError without a cause rejects an argument, and its message quotes the value.
  if (!error.cause) return new TransientError("the request is invalid");
  let cause: NodeJS.ErrnoException = error;
  while (cause.cause instanceof Error) cause = cause.cause;
  const message = (cause.message || (cause.code ?? "")).replace(/\.$/, "");
  // Repeating a wrong proxy password can lock the account.
  if (message.includes("(407)")) throw createDownloadError(url, "the proxy requires authentication (407)", PROXY_HINT);
  if (message.includes("certificate")) {
    throw createDownloadError(url, message.replace(/; if the root CA.*/, ""), CERTIFICATE_HINT);
  }
  return new TransientError(message);
}

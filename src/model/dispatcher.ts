import { readFileSync } from "node:fs";
import { getCACertificates } from "node:tls";
import { buildConnector, type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import * as z from "zod/mini";
import { SummarizerError, UsageError } from "../errors.js";
import { findVariable } from "./environment.js";
import type { ModelOptions, NetworkOptions } from "./options.js";

const DEFAULT_TIMEOUT_SECONDS = 30;
/** Where a company's setup names its CA bundle for OpenSSL, Python and curl. */
const CA_BUNDLE_VARIABLES = ["SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"];

const networkSchema = z.partial(
  z.strictObject({
    proxy: z.string(),
    proxyAuthorization: z.string().check(z.regex(/^[ -~]*$/)),
    noProxy: z.array(z.string()),
    strictSsl: z.boolean(),
    systemCertificates: z.boolean(),
  }),
);

/** The error names the key and never its value, which may be a password. */
function parseNetworkOptions(network: unknown): NetworkOptions {
  const { data, error } = networkSchema.safeParse(network);
  if (data) return data;
  const issue = error.issues[0]!;
  if (issue.code === "unrecognized_keys") throw new UsageError(`There is no option network.${issue.keys[0]}.`);
  throw new UsageError(`The option ${["network", ...issue.path].join(".")} has an invalid type or value.`);
}

/** The download's connections: their proxy, trusted certificates and timeouts. The caller destroys the dispatcher. */
export function createDispatcher({ network = {}, log }: ModelOptions): Dispatcher {
  const {
    proxy,
    proxyAuthorization,
    noProxy = [],
    strictSsl = true,
    systemCertificates = true,
  } = parseNetworkOptions(network);
  const timeoutSeconds = Number(process.env.HF_HUB_DOWNLOAD_TIMEOUT);
  const timeoutMs = Math.ceil(1000 * (timeoutSeconds > 0 ? timeoutSeconds : DEFAULT_TIMEOUT_SECONDS));
  // Only pools that are created here apply the timeouts to a proxy's own connections.
  const factory = (origin: string | URL, options: object) =>
    new Pool(origin, { ...options, headersTimeout: timeoutMs, bodyTimeout: timeoutMs });
  if (!strictSsl) log?.("TLS certificates are not verified, since network.strictSsl or http.proxyStrictSSL is false.");
  const tls = strictSsl ? { ca: readCertificates(systemCertificates, log) } : { rejectUnauthorized: false };
  return new EnvHttpProxyAgent({
    httpProxy: resolveProxyUrl(proxy, "http_proxy", "HTTP_PROXY"),
    httpsProxy: resolveProxyUrl(proxy, "https_proxy", "HTTPS_PROXY"),
    noProxy: noProxy.length > 0 ? noProxy.join(",") : (findVariable("no_proxy", "NO_PROXY")?.value ?? ""),
    token: proxyAuthorization,
    connect: tls,
    requestTls: tls,
    factory,
    // The proxyTls option would also turn on TLS for a SOCKS proxy.
    clientFactory: (origin) => factory(origin, { connect: omitServerName(buildConnector(tls)) }),
    // Proxies commonly allow a tunnel only for HTTPS.
    proxyTunnel: false,
  });
}

/** undici gives a proxy's IP address as the TLS server name, which Node refuses. Left out, it derives a valid one. */
const omitServerName =
  (connect: buildConnector.connector): buildConnector.connector =>
  (options, callback) =>
    connect({ ...options, servername: undefined }, callback);

/** The `proxy` option, or else the first of `variableNames` that is set, or ALL_PROXY. Empty if there is no proxy. */
function resolveProxyUrl(proxy: string | undefined, ...variableNames: string[]): string {
  const setting = proxy
    ? { name: "network.proxy or http.proxy", value: proxy }
    : findVariable(...variableNames, "all_proxy", "ALL_PROXY");
  if (!setting) return "";
  const value = setting.value.trim();
  // curl and Python accept a bare host:port. undici's socks5 leaves DNS to the proxy, which curl calls socks5h.
  const url = URL.parse(value.includes("://") ? value.replace(/^socks5h:/i, "socks5:") : `http://${value}`);
  if (!url || !/^(?:https?|socks5?):$/.test(url.protocol) || /[^/]/.test(url.pathname + url.search + url.hash)) {
    throw new SummarizerError(
      `${setting.name} is not a valid proxy URL. Write it as http://[user:password@]host:port, or with https:// or socks5://, with the password percent-encoded.`,
    );
  }
  // undici fails on a "%" that starts no escape, which curl and Python read as itself.
  return url.href.replace(/%(?![0-9a-f]{2})/gi, "%25");
}

/** Node's certificate authorities, NODE_EXTRA_CA_CERTS included, with the operating system's and the named bundles. */
function readCertificates(systemCertificates: boolean, log: ModelOptions["log"]): string[] {
  const certificates = [...getCACertificates("default"), ...(systemCertificates ? getCACertificates("system") : [])];
  for (const name of CA_BUNDLE_VARIABLES) {
    const path = process.env[name];
    try {
      if (path) certificates.push(readFileSync(path, "utf8"));
    } catch (error) {
      log?.(`Ignoring ${name}: cannot read ${path} (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
  return [...new Set(certificates)];
}

import { readFile } from "node:fs/promises";
import { unescape } from "node:querystring";
import { SummarizerError } from "../errors.js";
import { findVariable, isTrue } from "./environment.js";
import { getTokenPath } from "./locations.js";
import type { ModelOptions } from "./options.js";

export interface Credentials {
  /** The value of the `Authorization` header. It must never reach a message. */
  authorization: string;
  /** What messages call the credentials, such as "the token in HF_TOKEN". */
  description: string;
}

/** The Hub, or a mirror of it. */
export interface Endpoint {
  /** Has no trailing slash and no user name or password, so messages may show it. */
  url: string;
  credentials?: Credentials;
}

export async function resolveEndpoint({ endpoint, log }: ModelOptions): Promise<Endpoint> {
  const { name, value } = endpoint
    ? { name: "endpoint", value: endpoint }
    : (findVariable("HF_ENDPOINT") ?? { name: "endpoint", value: "https://huggingface.co" });
  const url = URL.parse(value);
  // An unescaped "/", "?" or "#" moves the rest of a password into the path, the query or the fragment.
  if (!url || !/^https?:$/.test(url.protocol) || url.pathname.includes("@") || url.search || url.hash) {
    throw new SummarizerError(
      `${name} is not a valid URL. Write it as https://[user:password@]host[/path], with the password percent-encoded.`,
    );
  }
  const userInfo = Buffer.from(`${unescape(url.username)}:${unescape(url.password)}`);
  const credentials =
    url.username || url.password
      ? { authorization: `Basic ${userInfo.toString("base64")}`, description: `the user name and password in ${name}` }
      : await readToken(log);
  return { url: url.origin + url.pathname.replace(/\/+$/, ""), credentials };
}

/** Has the precedence of huggingface_hub's `get_token`: the environment, then the file that `hf auth login` writes. */
async function readToken(log: ModelOptions["log"]): Promise<Credentials | undefined> {
  if (isTrue(process.env.HF_HUB_DISABLE_IMPLICIT_TOKEN)) return undefined;
  const variable = findVariable("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN");
  const { name, value } = variable?.value.trim() ? variable : await readTokenFile(log);
  const token = value.replace(/[\r\n]/g, "").trim();
  if (!token) return undefined;
  if (/[^ -~]/.test(token)) {
    throw new SummarizerError(`The token in ${name} has a character that is not printable ASCII. Copy it again.`);
  }
  return { authorization: `Bearer ${token}`, description: `the token in ${name}` };
}

async function readTokenFile(log: ModelOptions["log"]): Promise<{ name: string; value: string }> {
  const path = getTokenPath();
  const value = await readFile(path, "utf8").catch((error: unknown) => {
    const { code } = error as NodeJS.ErrnoException;
    // A shared HF_HOME may hold another user's token, and a public model needs none.
    if (code !== "ENOENT") log?.(`Cannot read the token in ${path} (${code}). Downloading without a token.`);
    return "";
  });
  return { name: path, value };
}

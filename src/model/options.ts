import { UsageError } from "../errors.js";

const DEVICE_CHOICES = ["auto", "cpu", "gpu"] as const;
export type DeviceChoice = (typeof DEVICE_CHOICES)[number];

/** How far the first run's set-up has come. `done` and `total` count bytes. */
export interface Progress {
  stage: "download" | "build";
  done: number;
  total: number;
}

/** How the download connects. */
export interface NetworkOptions {
  /** A proxy's URL, which may hold a user name and password. Default `HTTPS_PROXY`, `HTTP_PROXY` or `ALL_PROXY`. */
  proxy?: string;
  /** The `Proxy-Authorization` header. It replaces the user name and password in the proxy's URL. */
  proxyAuthorization?: string;
  /** Hosts and domains that bypass the proxy. Default `NO_PROXY`. */
  noProxy?: string[];
  /** Whether TLS certificates are verified. Default true. */
  strictSsl?: boolean;
  /** Whether the operating system's certificate authorities are trusted. Default true. */
  systemCertificates?: boolean;
}

export interface ModelOptions {
  /** The name of a model in `models/`, or a folder with a `manifest.json`. Default `gemini`. */
  model?: string;
  /** Default `auto`: the fastest device that gives the CPU's results. */
  device?: DeviceChoice;
  /** CPU threads for inference. Default, or 0: one for each physical core. */
  threads?: number;
  /** Where the base weights come from. Default `HF_ENDPOINT`, or else Hugging Face. */
  endpoint?: string;
  network?: NetworkOptions;
  /** How long the inference process stays after its last use. Default five minutes. */
  idleMs?: number;
  onProgress?: (progress: Progress) => void;
  /** Takes one-line notes, such as why a GPU was passed over. */
  log?: (line: string) => void;
}

const MOST_THREADS = 256;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Options may come from plain JavaScript or from an editor's settings. */
export function checkOptions({ device = "auto", threads = 1, idleMs = 0 }: ModelOptions): void {
  if (!DEVICE_CHOICES.includes(device)) throw new UsageError(`The device must be one of ${DEVICE_CHOICES.join(", ")}.`);
  if (!(Number.isInteger(threads) && threads >= 0 && threads <= MOST_THREADS)) {
    throw new UsageError(`The number of threads must be a whole number up to ${MOST_THREADS}.`);
  }
  if (!(idleMs >= 0 && idleMs <= LONGEST_TIMER_MS)) throw new UsageError("The idle time must be from 0 to 24 days.");
}

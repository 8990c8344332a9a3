import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { loadNetwork } from "../../src/model/load.js";
import { packagePath } from "../../src/paths.js";

export const TINY = packagePath("test/fixtures/tiny");
export const recorded = JSON.parse(readFileSync(join(TINY, "recorded.json"), "utf8"));

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "gemini modèl "));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives this test, and the processes that it starts, an empty store and no way to the real Hub. */
export function emptyHome() {
  const home = scratchFolder();
  const unset = ["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE", "HF_ASSETS_CACHE", "HF_HUB_DOWNLOAD_TIMEOUT"];
  unset.push("HF_TOKEN", "HUGGING_FACE_HUB_TOKEN", "HF_TOKEN_PATH", "HF_HUB_DISABLE_IMPLICIT_TOKEN");
  unset.push("TRANSFORMERS_OFFLINE", "SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE");
  for (const name of ["http_proxy", "https_proxy", "all_proxy", "no_proxy"]) unset.push(name, name.toUpperCase());
  for (const name of unset) vi.stubEnv(name, undefined);
  vi.stubEnv("HF_HOME", home);
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  onTestFinished(() => void vi.unstubAllEnvs());
  return home;
}

/** A copy of the tiny model. Without its `base` folder, it needs a download. */
export function copyOfTiny({ withBase }) {
  const folder = scratchFolder();
  cpSync(TINY, folder, { recursive: true, filter: (path) => withBase || path !== join(TINY, "base") });
  return folder;
}

export async function loadTiny(options = {}) {
  const network = await loadNetwork({ model: TINY, device: "cpu", threads: 1, ...options });
  onTestFinished(() => network.dispose());
  return network;
}

export function expectClose(actual, expected, tolerance) {
  expect(actual.length).toBe(expected.length);
  expect(Math.max(...expected.map((value, index) => Math.abs(value - actual[index])))).toBeLessThanOrEqual(tolerance);
}

/** Holds a network against PyTorch's recorded results. `before` runs ahead of each call. */
export async function expectRecorded(network, tolerance = 1e-3, before = async () => {}, { window, calls } = recorded) {
  const reading = await network.read(window);
  for (const { call, result } of calls) {
    await before();
    const { logits, pointing } = await reading.decode(call);
    expectClose(logits, result.logits, tolerance);
    expect(pointing === undefined).toBe(result.pointing === undefined);
    for (const [name, values] of Object.entries(result.pointing ?? {})) {
      expectClose(name === "stop" ? [pointing.stop] : pointing[name], [values].flat(), tolerance);
    }
  }
}

export function startNode(args, options = {}) {
  const child = spawn(process.execPath, args, options);
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (output[name] += chunk));
  return { child, output, ended: once(child, "close").then(([code]) => ({ code, ...output })) };
}

export const startCli = (...args) => startNode([packagePath("dist/cli.js"), ...args]);

/** A dead process that nobody has collected yet does not count. */
export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

export const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 10 });

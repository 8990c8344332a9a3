import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { createServer, get } from "node:http";
import { join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { baseFolder, hubSnapshotFolder, storeFolder, weightsPath } from "../../src/model/locations.js";
import { openModel } from "../../src/model/manifest.js";
import { modelStatus, prepareModel } from "../../src/model/store.js";
import { copyOfTiny, emptyHome, expectRecorded, loadTiny, scratchFolder, startCli, TINY, until } from "./helpers.js";
import { CHECKPOINT, listen, mockHub, serve } from "./mock-hub.js";

const { base } = (await openModel(TINY)).manifest;
const ALL_BYTES = Object.values(base.files).reduce((sum, file) => sum + file.size, 0);
const PART = 100_000;

let model, folder, partial;
beforeEach(() => {
  emptyHome();
  model = copyOfTiny({ withBase: false });
  folder = baseFolder(base);
  partial = join(folder, "model.safetensors.partial");
});

const partLanded = () => until(() => existsSync(partial) && statSync(partial).size === PART);
const stall = (request, response) => serve(request, response, { count: PART });
const cut = (request, response) =>
  serve(request, response, { count: PART, then: () => partLanded().then(() => response.destroy()) });
const answer =
  (status, headers = {}, body = "") =>
  (_, response) =>
    response.writeHead(status, headers).end(body);
const sending = (bytes) => (request, response) => serve(request, response, { bytes });
const ignoreRange = (_, response) => response.end(CHECKPOINT);

async function expectSound() {
  expect(readdirSync(folder).sort()).toEqual(["config.json", "cpu-1.safetensors", "tokenizer.json"]);
  await expectRecorded(await loadTiny({ model }));
}

describe("a download", () => {
  test("reports its size and progress, and happens once", async () => {
    const ranges = await mockHub();
    expect(await modelStatus({ model })).toEqual({ ready: false, downloadBytes: ALL_BYTES });
    const last = {};
    await prepareModel({ model, onProgress: (progress) => (last[progress.stage] = progress) });
    expect(last.download).toMatchObject({ done: ALL_BYTES, total: ALL_BYTES });
    expect(last.build.done).toBe(last.build.total);
    expect(await modelStatus({ model })).toEqual({ ready: true, downloadBytes: 0 });
    await expectSound();
    expect(ranges).toHaveLength(1);
  });

  const resumed = [undefined, `bytes=${PART}-`];
  test.each([
    ["is cut", [cut], resumed],
    ["stalls", [stall], resumed],
    ["meets a server that ignores Range", [cut, ignoreRange], resumed],
    ["gets 429, then 503", [answer(429, { "retry-after": "0" }), answer(503)], [undefined, undefined, undefined]],
  ])("finishes when it %s", async (_, faults, expected) => {
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "1");
    const ranges = await mockHub(...faults);
    await prepareModel({ model });
    expect(ranges).toEqual(expected);
    await expectSound();
  });

  test("follows a redirect to another server, with its range", async () => {
    const seen = [];
    const location = await listen(
      createServer((request, response) => (seen.push(request.headers.range), serve(request, response))),
    );
    await mockHub(cut, answer(302, { location }));
    await prepareModel({ model });
    expect(seen).toEqual([`bytes=${PART}-`]);
  });

  test("waits as long as the Hub's RateLimit header says", async () => {
    await mockHub(answer(429, { ratelimit: '"resolvers";r=0;t=55' }));
    const cancel = new AbortController();
    const log = vi.fn(() => cancel.abort());
    await expect(prepareModel({ model, log }, cancel.signal)).rejects.toMatchObject({ name: "AbortError" });
    expect(log).toHaveBeenCalledWith("The download waits 55 s, since the server answered 429.");
  });

  test("goes through a proxy, with its password", async () => {
    await mockHub();
    const passwords = new Set();
    const proxy = createServer((request, response) => {
      passwords.add(request.headers["proxy-authorization"]);
      get(request.url, (answer) => answer.pipe(response));
    });
    vi.stubEnv("HTTP_PROXY", (await listen(proxy)).replace("//", "//me:p%40ss@"));
    await prepareModel({ model });
    expect([...passwords]).toEqual([`Basic ${btoa("me:p@ss")}`]);
  });

  test.each([
    ["refuses", (socket) => socket.end("HTTP/1.1 407 Sign in\r\n\r\n"), /\(407\)/],
    ["never answers", (socket) => socket.resume().on("end", () => socket.destroy()), /Timeout/],
  ])("explains a proxy that %s when it is asked for a tunnel", async (_, meet, message) => {
    const proxy = await listen(createServer().on("connect", (_, socket) => meet(socket.on("error", () => {}))));
    await mockHub();
    vi.stubEnv("HF_ENDPOINT", process.env.HF_ENDPOINT.replace("http", "https"));
    vi.stubEnv("HTTPS_PROXY", proxy);
    vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", "0.1");
    await expect(prepareModel({ model })).rejects.toThrow(message);
  });

  test.each([
    ["a web page", [answer(200, { "content-type": "text/html" }, "<p>Sign in")], /sent a web page/],
    ["wrong bytes", [sending(Buffer.alloc(CHECKPOINT.length))], /other bytes/],
    ["too many bytes", [sending(Buffer.concat([CHECKPOINT, CHECKPOINT]))], /other bytes/],
    ["a short file", [sending(Buffer.alloc(99)), answer(416)], /answered 416/],
    ["404", [answer(404)], /answered 404/],
    ["503 each time", Array(4).fill(answer(503, { "retry-after": "0" })), /answered 503.*will resume/],
  ])("explains %s, and the next try finishes", async (_, faults, message) => {
    await mockHub(...faults);
    await expect(prepareModel({ model })).rejects.toMatchObject({
      name: "SummarizerError",
      message: expect.stringMatching(message),
    });
    expect((await modelStatus({ model })).ready).toBe(false);
    await prepareModel({ model });
    await expectSound();
  });

  test.each([
    ["HF_HUB_OFFLINE", "1"],
    ["TRANSFORMERS_OFFLINE", "yes"],
    ["HTTPS_PROXY", "no address"],
    ["HF_ENDPOINT", "no address"],
  ])("names %s when it is %s", async (variable, value) => {
    await mockHub();
    vi.stubEnv(variable, value);
    await expect(prepareModel({ model })).rejects.toThrow(variable);
  });

  test("can be cancelled, and resumes", async () => {
    const ranges = await mockHub(stall);
    const cancel = new AbortController();
    const preparing = prepareModel({ model }, cancel.signal);
    await partLanded();
    cancel.abort();
    await expect(preparing).rejects.toMatchObject({ name: "AbortError" });
    expect((await modelStatus({ model })).downloadBytes).toBe(CHECKPOINT.length - PART);
    await prepareModel({ model });
    expect(ranges).toEqual(resumed);
  });

  test("resumes after its process is killed", async () => {
    const ranges = await mockHub(stall);
    const { child, ended } = startCli("model", "download", "--model", model);
    await partLanded();
    child.kill("SIGKILL");
    await ended;
    await prepareModel({ model });
    expect(ranges).toEqual(resumed);
    await expectSound();
  });

  test("happens once when two processes want it", async () => {
    const waiting = () => runs.some(({ output }) => output.stderr.includes("Waiting for another process"));
    const ranges = await mockHub((request, response) => until(waiting).then(() => serve(request, response)));
    const runs = [0, 1].map(() => startCli("model", "download", "--model", model));
    for (const { ended } of runs)
      expect(await ended).toMatchObject({ code: 0, stdout: expect.stringContaining("ready") });
    expect(ranges).toHaveLength(1);
    await expectSound();
  });
});

describe("the store", () => {
  test("takes the base from the Hub cache, and leaves it there", async () => {
    cpSync(join(TINY, "base"), hubSnapshotFolder(base), { recursive: true });
    expect(await modelStatus({ model })).toEqual({ ready: false, downloadBytes: 0 });
    await prepareModel({ model });
    await expectSound();
    expect(readdirSync(hubSnapshotFolder(base))).toHaveLength(3);
  });

  test("passes over a damaged file in the Hub cache", async () => {
    const ranges = await mockHub();
    cpSync(join(TINY, "base"), hubSnapshotFolder(base), { recursive: true });
    writeFileSync(join(hubSnapshotFolder(base), "model.safetensors"), Buffer.alloc(CHECKPOINT.length));
    await prepareModel({ model });
    expect(ranges).toHaveLength(1);
    await expectSound();
  });

  test("works offline and read-only when it is copied from another machine", async () => {
    await prepareModel({ model: TINY });
    const other = storeFolder();
    emptyHome();
    cpSync(other, storeFolder(), { recursive: true });
    const copied = (folder = baseFolder(base));
    chmodSync(copied, 0o555);
    onTestFinished(() => chmodSync(copied, 0o755));
    const changed = () => [storeFolder(), copied].map((path) => statSync(path).mtimeMs);
    const before = changed();
    await expectSound();
    expect(changed()).toEqual(before);
  });

  test("builds again after a cancel, a kill or a file that was cut short", async () => {
    const cancel = new AbortController();
    await expect(prepareModel({ model: TINY, onProgress: () => cancel.abort() }, cancel.signal)).rejects.toMatchObject({
      name: "AbortError",
    });
    writeFileSync(`${weightsPath(folder, "cpu")}.partial`, "what a kill leaves");
    writeFileSync(weightsPath(folder, "cpu"), "");
    await prepareModel({ model: TINY });
    for (const path of [weightsPath(folder, "cpu"), join(folder, "tokenizer.json")]) {
      truncateSync(path, statSync(path).size - 1);
      expect((await modelStatus({ model: TINY })).ready).toBe(false);
      await prepareModel({ model: TINY });
    }
    writeFileSync(join(folder, "model.safetensors"), CHECKPOINT);
    await prepareModel({ model: TINY });
    await expectSound();
  });

  test("replaces built weights in which one byte has changed, and says so", async () => {
    await prepareModel({ model: TINY });
    const path = weightsPath(folder, "cpu");
    const bytes = readFileSync(path);
    bytes[bytes.length - 999] ^= 1;
    writeFileSync(path, bytes);
    const log = vi.fn();
    await prepareModel({ model: TINY, log });
    expect(log).toHaveBeenCalledWith(expect.stringContaining(`${path} is damaged`));
    await expectSound();
  });

  test.runIf(existsSync("/dev/full")).each(["model.safetensors", "cpu-1.safetensors"])(
    "explains a full disk at %s",
    async (name) => {
      await mockHub();
      mkdirSync(folder, { recursive: true });
      symlinkSync("/dev/full", join(folder, `${name}.partial`));
      await expect(prepareModel({ model })).rejects.toThrow(/the disk is full.*HF_HOME/);
      expect((await modelStatus({ model })).ready).toBe(false);
    },
  );

  test("explains a folder that cannot be written", async () => {
    const home = scratchFolder();
    vi.stubEnv("HF_HOME", home);
    // Permissions do not stop root, nor anyone on Windows.
    if (process.getuid?.()) chmodSync(home, 0o555);
    else writeFileSync(join(home, "assets"), "");
    await expect(prepareModel({ model })).rejects.toThrow(/^Cannot write the model to .*HF_HOME/);
  });
});

test("model list shows disk use, and model remove deletes only what the product wrote", async () => {
  const run = async (...args) => (await startCli("model", ...args).ended).stdout;
  cpSync(join(TINY, "base"), hubSnapshotFolder(base), { recursive: true });
  await prepareModel({ model });
  expect(await run("list", "--model", model)).toBe(`tiny (on test/tiny-bart): ready\n  0.4 MB in ${folder}\n`);
  expect(await run("list")).toMatch(/^gemini .*: 1,627 MB to download\n[^]*For other models:\n {2}0.4 MB/m);
  writeFileSync(join(folder, "notes.txt"), "mine");
  expect(await run("remove", "--model", "gemini")).toBe("There is nothing to remove.\n");
  expect(await run("remove")).toBe(`Removed 0.4 MB from ${folder}\n`);
  expect(readdirSync(folder)).toEqual(["notes.txt"]);
  expect(readdirSync(hubSnapshotFolder(base))).toHaveLength(3);
});

test("a model that is whole in its folder needs nothing, and is never removed", async () => {
  const run = (...args) => startCli("model", ...args, "--model", "tp-eabs").ended;
  expect((await run("download")).stdout).toMatch(
    /^tp-eabs: ready, with nothing to download or remove\n {2}[\d.]+ MB in /,
  );
  expect((await run("remove")).stdout).toBe("There is nothing to remove.\n");
});

test("a model whose own weights are damaged is not listed as ready, and starts no download", async () => {
  const ranges = await mockHub();
  truncateSync(join(model, "weights.safetensors"), 99);
  expect((await startCli("model", "list", "--model", model).ended).stdout).toMatch(/^tiny .*is missing or damaged/);
  await expect(prepareModel({ model })).rejects.toThrow(/is missing or damaged/);
  expect(ranges).toEqual([]);
});

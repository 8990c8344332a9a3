import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { RECORDS, toJsonLines } from "../dataset/folder.js";
import { CLI, jsonLines, TINY_MODEL, workspace } from "./run.js";

const { run, cwd, env } = workspace({
  "in.jsonl": `${toJsonLines(RECORDS)}{oops\n`,
  "gaps.jsonl": toJsonLines([...RECORDS, { document: "", summary: "Nothing." }, { document: "Text.", summary: null }]),
});

test("label names bad records, sums up, and writes a report", () => {
  const { status, stderr } = run(["label", "in.jsonl", "-o", "out.jsonl", "--report", "report.html", "--skip-damaged"]);
  expect(status).toBe(0);
  expect(stderr).toMatch(/^in.jsonl:3: skipped, .*\nLabelled 2 records .* 66.7% rewrites.\n/);
  expect(stderr).toMatch(/\nwarning: The output lacks 1 bad record of 3\..*\n$/);
  expect(jsonLines(readFileSync(join(cwd, "out.jsonl"), "utf8"))).toMatchObject(RECORDS);
  expect(readFileSync(join(cwd, "report.html"), "utf8")).toContain("<dd>66.7%</dd>");
});

test("a damaged record fails the run, which keeps the rest, and an empty one does not", () => {
  expect(run(["label", "in.jsonl", "-o", "rest.jsonl"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/\nerror: The output lacks 1 bad record of 3\..*--skip-damaged\.\n$/),
  });
  expect(jsonLines(readFileSync(join(cwd, "rest.jsonl"), "utf8"))).toMatchObject(RECORDS);
  expect(run(["label", "gaps.jsonl", "-o", "rest.jsonl"])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("warning: The output lacks 2 bad records of 4."),
  });
});

test.each([
  [["label", "in.jsonl"], 2],
  [["label", "in.jsonl", "-o", "in.jsonl"], 2],
  [["label", "in.jsonl", "-o", "x.jsonl", "--shard", "half"], 2],
  [["label", "in.jsonl", "-o", "new/"], 2],
  [["label", "in.jsonl", "-o", "in.jsonl/x.jsonl"], 1],
  [["label", "gone.jsonl", "-o", "x.jsonl"], 1],
  [["evaluate", "in.jsonl", "--baseline", "best"], 2],
  [["evaluate", "in.jsonl", "--style", "rewrite", "--style", "generate"], 2],
  [["evaluate", "in.jsonl", "--baseline", "lead", "--prediction-column", "output"], 2],
  [["evaluate", "in.jsonl", "--predictions", "gone.txt"], 1],
])("%j fails in one line", (args, status) => {
  expect(run(args)).toMatchObject({ status, stderr: expect.stringMatching(/^error: (?!Unexpected).*\n$/) });
});

test.skipIf(process.platform === "win32")("Ctrl+C leaves no file, even while waiting for input", async () => {
  const child = spawn(process.execPath, [CLI, "label", "-", "-o", "stopped.jsonl"], { cwd });
  child.stdin.write(toJsonLines(Array(200).fill(RECORDS[1])));
  const files = () => readdirSync(cwd).filter((name) => name.startsWith("stopped"));
  await vi.waitUntil(() => files().length, 60_000);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(files()).toEqual([]);
});

test.each([
  [["label", "-", "-o"], "killed-labels.jsonl"],
  [["evaluate", "-", "--model", TINY_MODEL, "--sentences", "1", "--restart", "--save"], "killed-predictions.jsonl"],
])("a kill during %j keeps the old output, and the next run leaves only the new one", async (command, name) => {
  const path = join(cwd, name);
  const args = [...command, name];
  writeFileSync(path, "old", { mode: 0o600 });
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env });
  // The damaged record is reported after the first has been worked on, and the open pipe keeps the run from ending.
  const [first] = RECORDS;
  child.stdin.on("error", () => {}).write(`${toJsonLines([first])}{oops\n${toJsonLines(Array(2000).fill(first))}`);
  await new Promise((resolve) => child.stderr.on("data", (text) => text.includes("skipped") && resolve(undefined)));
  child.kill("SIGKILL");
  await once(child, "exit");
  expect(readFileSync(path, "utf8")).toBe("old");

  expect(run(args, toJsonLines(RECORDS)).status).toBe(0);
  expect(jsonLines(readFileSync(path, "utf8"))).toHaveLength(2);
  expect(readdirSync(cwd).filter((other) => other.startsWith(name))).toEqual([name]);
  if (process.platform !== "win32") expect(statSync(path).mode & 0o777).toBe(0o600);
});

test("evaluate prints tables, or JSON", () => {
  const args = ["evaluate", "in.jsonl", "--baseline", "lead,oracle", "--where", "id=b"];
  expect(run(args).stdout).toMatch(/^1 record\. Skipped 1 bad record\.[^]*^oracle +83\.33 \[83\.3, 83\.3\]/m);
  expect(JSON.parse(run([...args, "--json"]).stdout).systems).toMatchObject([{ name: "lead-3" }, { name: "oracle" }]);
});

test("label refuses to replace the file that standard input is open on", () => {
  const descriptor = openSync(join(cwd, "gaps.jsonl"), "r");
  const args = [CLI, "label", "-", "-o", "gaps.jsonl"];
  const result = spawnSync(process.execPath, args, { cwd, stdio: [descriptor], encoding: "utf8" });
  closeSync(descriptor);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("would replace") });
});

test("evaluate scores each --model, and names the columns", () => {
  const { stdout } = run(["evaluate", "gaps.jsonl", "--model", TINY_MODEL, "--model", "tp-eabs", "--limit", "1"]);
  expect(stdout).toMatch(/documents from "document" .* summaries from "summary"[^]*^Difference from [^]*^tp-eabs/m);
});

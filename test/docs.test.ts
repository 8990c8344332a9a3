import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { packagePath } from "../src/paths.js";
import { CLI, NOTES, TINY_MODEL, workspace } from "./cli/run.js";
import { RECORDS, toJsonLines } from "./dataset/folder.js";

const examples = (page: string, language: string) =>
  [...readFileSync(packagePath(page), "utf8").matchAll(new RegExp(`^\`\`\`${language}\n([^]*?)^\`\`\``, "gm"))].map(
    ([, code]) => code,
  );

// The built library, with the tiny model as its default.
const library = JSON.stringify(pathToFileURL(packagePath("dist/index.js")).href);
const { cwd, env, node, run } = workspace({
  "notes.md": NOTES,
  "news.jsonl.gz": gzipSync(toJsonLines(RECORDS)),
  "test.jsonl": toJsonLines(RECORDS.map((record) => ({ ...record, site: "dailymail" }))),
  "duc2004.jsonl": toJsonLines(RECORDS.map(({ document, summary }) => ({ document, summaries: [summary, document] }))),
  "bart.jsonl": toJsonLines(RECORDS.map(({ id, summary }) => ({ id, prediction: summary }))),
  "node_modules/gemini-summarizer/package.json": '{ "type": "module", "exports": "./index.js" }',
  "node_modules/gemini-summarizer/index.js": `
    import * as library from ${library};
    export * from ${library};
    const model = ${JSON.stringify(TINY_MODEL)};
    export const summarize = (text, options) => library.summarize(text, { model, ...options });
    export const createSummarizer = (options) => library.createSummarizer({ model, ...options });`,
});

test.each(examples("docs/library.md", "js"))("library example %# prints what it says, and exits by itself", (code) => {
  writeFileSync(join(cwd, "example.mjs"), code);
  const { status, stdout, stderr } = node(["example.mjs"]);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  const promised = [...code.matchAll(/^\/\/ → (.*\n)/gm)].map(([, line]) => line).join("");
  expect(stdout).toEqual(promised || expect.stringMatching(/\S/));
});

const commands = ["command-line", "datasets", "devices"]
  .flatMap((page) => examples(`docs/${page}.md`, "sh"))
  .flatMap((code) => code.match(/^gemini-summarizer [^#\n]*/gm) ?? []);

test.each(commands)("%s", (command) => {
  const args = command.trim().split(" ").slice(1);
  const needsModel = /\.md$|^model$/.test(args[0]) || args.includes("--styles") || args.includes("--profile");
  const { status, stdout, stderr } = run(
    needsModel && !args.includes("--model") ? [...args, "--model", TINY_MODEL] : args,
  );
  expect(status, stderr).toBe(0);
  expect(stdout + stderr).toMatch(/\S/);
});

test.skipIf(spawnSync("strace", ["true"]).status !== 0)("strace shows that a summary opens no connection", () => {
  const traced = ["-f", "-e", "trace=socket,connect", process.execPath, CLI, "notes.md", "--model", TINY_MODEL];
  const online = { ...env, HF_HUB_OFFLINE: undefined, ORT_DISABLE_TELEMETRY: undefined };
  const { status, stderr } = spawnSync("strace", traced, { cwd, env: online, encoding: "utf8" });
  expect(status).toBe(0);
  expect(stderr).toContain("exited with 0");
  expect(stderr).not.toMatch(/\b(?:socket|connect)\(/);
});

test("every link of the README and the manual leads to a file and its heading", () => {
  const read = (path: string) => readFileSync(path, "utf8");
  const anchors = (path: string) =>
    read(path)
      .match(/(?<=^#+ ).*/gm)
      .map((heading) =>
        heading
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-"),
      );
  for (const page of ["README.md", ...readdirSync(packagePath("docs")).map((name) => `docs/${name}`)].map(
    packagePath,
  )) {
    const prose = read(page).replace(/^```[^]*?^```|`[^`\n]*`/gm, "");
    for (const [, file, anchor] of prose.matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
      const target = file ? join(dirname(page), file) : page;
      expect(existsSync(target), `${page}: ${file}`).toBe(true);
      if (anchor) expect(anchors(target), page).toContain(anchor);
    }
  }
});

import { spawnSync } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { packagePath } from "../../src/paths.js";
import { NOTES, TINY_MODEL, workspace } from "../cli/run.js";

const { cwd, env, node } = workspace({
  "package.json": "{}",
  "notes.md": NOTES,
  "user.mts": `
    import { type Summary, summarize } from "gemini-summarizer";
    const summary: Summary = await summarize(${JSON.stringify(NOTES)}, { model: ${JSON.stringify(TINY_MODEL)} });
    console.log(summary.model);`,
});
const installed = join(cwd, "node_modules", manifest.name);

// What `npm run` adds would carry this project's settings into the user's folder.
const userEnv = Object.fromEntries(Object.entries(env).filter(([name]) => !/^npm_/i.test(name)));
const npm = (args: string[], folder = cwd) =>
  spawnSync(process.execPath, [process.env.npm_execpath, ...args], { cwd: folder, env: userEnv, encoding: "utf8" });
const npx = (...args: string[]) => npm(["exec", "--offline", "--", manifest.name, ...args]);

beforeAll(() => {
  expect(npm(["pack", "--pack-destination", cwd], packagePath(""))).toMatchObject({ status: 0 });
  expect(npm(["install", "--offline", `./${manifest.name}-${manifest.version}.tgz`])).toMatchObject({ status: 0 });
}, 600_000);

test("npx summarizes, and knows every shipped model", () => {
  expect(npx("notes.md", "--model", TINY_MODEL)).toMatchObject({ status: 0, stdout: expect.stringContaining("•") });
  const { stdout } = npx("model", "list");
  for (const name of readdirSync(packagePath("models"))) expect(stdout).toMatch(new RegExp(`^${name}[ :]`, "m"));
});

test("the library is imported with its types", () => {
  const tsc = packagePath("node_modules/typescript/bin/tsc");
  expect(node([tsc, "--strict", "--module", "nodenext", "user.mts"])).toMatchObject({ status: 0, stdout: "" });
  expect(node(["user.mjs"])).toMatchObject({ status: 0, stdout: "tiny\n" });
});

test("without a runtime, the message says why before any download, and split works", () => {
  rmSync(join(installed, "dist/node_modules/onnxruntime-node/bin"), { recursive: true });
  expect(npx("notes.md")).toMatchObject({ status: 1, stderr: expect.stringContaining("The model cannot run here") });
  expect(npx("split", "notes.md").status).toBe(0);
});

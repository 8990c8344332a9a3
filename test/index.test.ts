import { join } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { check, evaluateDataset, labelDataset, split, UsageError } from "../src/index.js";
import { packagePath } from "../src/paths.js";
import { workspace } from "./cli/run.js";

const { cwd, node } = workspace({
  "node_modules/gemini-summarizer/package.json": JSON.stringify(manifest),
  "pairs.jsonl": '{ "document": "A b.", "summary": "A b." }',
  "user.mts": `
    import { type SummaryLine, summarize } from "gemini-summarizer";
    export const lines: SummaryLine[] = (await summarize("", { profile: "news" })).sentences;
    // @ts-expect-error There is no such profile.
    await summarize("", { profile: "poems" });`,
});

test("the declarations compile for a user who has no other package", () => {
  const tsc = (...args: string[]) => node([packagePath("node_modules/typescript/bin/tsc"), ...args]);
  const outDir = join(cwd, "node_modules/gemini-summarizer/dist/types");
  expect(tsc("--project", packagePath("tsconfig.types.json"), "--outDir", outDir)).toMatchObject({ status: 0 });
  expect(tsc("--noEmit", "--strict", "--module", "nodenext", "user.mts")).toMatchObject({ status: 0, stdout: "" });
});

test("the format is Markdown unless given, and a wrong one is refused", () => {
  expect(split("*A* b.")).toEqual([{ number: 1, text: "A b.", start: 0, end: 6 }]);
  expect(split("*A* b.", { format: "text" })[0].text).toBe("*A* b.");
  expect(() => check("", { format: "html" })).toThrow(UsageError);
});

test("bytes in place of text, and a dataset's wrong options, are refused by name", async () => {
  expect(() => split(Buffer.from("A b."))).toThrow(/must be a string/);
  const input = join(cwd, "pairs.jsonl");
  await expect(labelDataset({ input, output: `${input}.gz`, format: "html" })).rejects.toThrow(UsageError);
  await expect(evaluateDataset({ input, baselines: ["lead"], references: "all" })).rejects.toThrow(UsageError);
});

test("importing the library loads none of the heavy modules", async () => {
  const { metafile } = await build({
    entryPoints: [packagePath("src/index.ts")],
    bundle: true,
    packages: "external",
    platform: "node",
    format: "esm",
    metafile: true,
    write: false,
  });
  const loaded = new Set(["src/index.ts"]);
  for (const file of loaded) {
    for (const { path, kind } of metafile.inputs[file]?.imports ?? []) if (kind !== "dynamic-import") loaded.add(path);
  }
  expect(loaded).toContain("@lezer/markdown");
  expect([...loaded].filter((name) => /^(?:wink|onnx|undici|hyparquet|@huggingface)/.test(name))).toEqual([]);
});

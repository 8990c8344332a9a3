import { linkSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { claimOutputs, commitOutputs } from "../../src/dataset/output-file.js";
import { folderWith } from "./folder.js";

test.each(["missing/../a.jsonl", "missing/../alias/../a.jsonl", "hard-link.jsonl"])(
  "the output %s is recognized as the input",
  async (name) => {
    const { path, names } = folderWith({ "a.jsonl": "input", "real/keep": "" });
    linkSync(path("a.jsonl"), path("hard-link.jsonl"));
    symlinkSync(path("real"), path("alias"), "junction");
    await expect(claimOutputs([path("a.jsonl")], [`${path(".")}/${name}`])).rejects.toThrow(/would replace/);
    expect(names()).not.toContain("missing");
  },
);

test("two new outputs are compared through symbolic links", async () => {
  const { path } = folderWith({ "real/keep": "" });
  symlinkSync(path("real"), path("alias"), "junction");
  await expect(claimOutputs([], [path("real/out"), path("alias/out")])).rejects.toThrow(/would replace/);
});

test("an output is claimed until its run ends, and a refused run leaves nothing", async () => {
  const { path, names, text } = folderWith({});
  const files = await claimOutputs([], [path("out")]);
  await expect(claimOutputs([], [path("other"), path("out")])).rejects.toThrow(/Another run .* is writing/);
  await files[0].append("first");
  await commitOutputs(files);
  await expect(claimOutputs([], [path("out")], false)).rejects.toThrow(/exists/);
  expect([names(), text("out")]).toEqual([["out"], "first"]);
});

test("a file that is written during the run is kept, and so is the run's output", async () => {
  const { path, names, text } = folderWith({});
  const files = await claimOutputs([], [path("out")]);
  await files[0].append("labels");
  writeFileSync(path("out"), "notes");
  await expect(commitOutputs(files)).rejects.toThrow(/changed during the run/);
  expect(names().map(text)).toEqual(["notes", "labels"]);
});

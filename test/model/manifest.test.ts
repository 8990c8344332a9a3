import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openModel } from "../../src/model/manifest.js";
import { scratchFolder, TINY } from "./helpers.js";

const text = readFileSync(join(TINY, "manifest.json"), "utf8");

test("a model is found by default, by name and by folder", async () => {
  expect(await openModel()).toEqual(await openModel("gemini"));
  expect(await openModel(TINY)).toMatchObject({ name: "tiny", folder: TINY });
  await expect(openModel("nothing")).rejects.toThrow(/^There is no model "nothing"/);
});

test.each([
  [text.slice(0, 50), /cannot be read as JSON/],
  [text.replace('"format": 2', '"format": 3'), /"format" is missing or wrong/],
  [text.replace("test/tiny-bart", "../elsewhere"), /"base.repository" is missing or wrong/],
])("a damaged manifest is explained (%#)", async (damaged, message) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, "manifest.json"), damaged);
  await expect(openModel(folder)).rejects.toThrow(message);
});

import { join } from "node:path";
import { expect, test } from "vitest";
import { readText } from "../../src/cli/input.js";
import { workspace } from "./run.js";

const TEXT = "Crème costs 3 € 🙂.\r\n";
const encodeUtf16 = (text: string) => Buffer.from(text, "utf16le");

const { cwd } = workspace({
  "utf-8": `\uFEFF${TEXT}`,
  "utf-16le": encodeUtf16(`\uFEFF${TEXT}`),
  "utf-16be": encodeUtf16(`\uFEFF${TEXT}`).swap16(),
  truncated: encodeUtf16(`\uFEFF${TEXT}`).subarray(0, -1),
  "no-byte-order-mark": encodeUtf16("Plain words."),
  "utf-32le": Buffer.from(Uint32Array.from("\uFEFFPlain words.", (character) => character.charCodeAt(0)).buffer),
});

test.each(["utf-8", "utf-16le", "utf-16be"])("readText decodes %s with a byte-order mark", async (name) => {
  expect(await readText(join(cwd, name))).toBe(TEXT);
});

test.each(["truncated", "no-byte-order-mark", "utf-32le"])("readText rejects the file %s", async (name) => {
  await expect(readText(join(cwd, name))).rejects.toThrow("Save it in UTF-8");
});

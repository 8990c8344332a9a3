import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isSoundSafetensors, Safetensors, writeSafetensors } from "../../src/model/safetensors.js";
import { scratchFolder } from "./helpers.js";

async function written() {
  const path = join(scratchFolder(), "some.safetensors");
  await writeSafetensors(path, [
    { name: "bytes", dtype: "I8", shape: [4], values: () => Int8Array.of(-1, 2, -3, 4) },
    { name: "none", dtype: "U8", shape: [0], values: () => new Uint8Array() },
    { name: "table", dtype: "F32", shape: [3, 2], values: () => Float32Array.of(1, 2, 3, 4, 5, 6) },
  ]);
  return path;
}

test("reads what it wrote, whole or by rows", async () => {
  const file = new Safetensors(await written());
  expect([...file.values("bytes", "I8")]).toEqual([-1, 2, -3, 4]);
  expect([...file.rows("table", [2, 0])]).toEqual([5, 6, 1, 2]);
  expect(() => file.values("bytes", "F32")).toThrow(/is I8, not F32/);
  expect(() => file.tensor("other")).toThrow(/has no tensor other/);
  file.close();
});

test("a file that is cut, grown or changed anywhere is not sound", async () => {
  const path = await written();
  expect(await isSoundSafetensors(path)).toBe(true);
  const whole = readFileSync(path);
  const place = fc.nat(whole.length - 1);
  const cut = place.map((length) => whole.subarray(0, length));
  const grown = fc.uint8Array({ minLength: 1 }).map((more) => Buffer.concat([whole, more]));
  const key = whole.indexOf("crc32");
  const flipped = fc
    // Without the checksum's name the file is an older one, and its tensors are right.
    .tuple(
      place.filter((at) => at < key || at >= key + 5),
      fc.nat(7),
    )
    .map(([at, bit]) => Uint8Array.from(whole).with(at, whole[at] ^ (1 << bit)));
  const property = fc.asyncProperty(fc.oneof(cut, grown, flipped, fc.uint8Array()), async (bytes) => {
    writeFileSync(path, bytes);
    return !(await isSoundSafetensors(path));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

const tensor = (dtype, shape, ...data_offsets) => ({ dtype, shape, data_offsets });

test.each([
  ["tensors in any order", true, { b: tensor("F32", [], 4, 8), a: tensor("F16", [2], 0, 4) }],
  ["an empty tensor and another type", true, { a: tensor("I64", [1], 0, 8), b: tensor("U8", [0, 3], 0, 0) }],
  ["other metadata", true, { __metadata__: { format: "pt" }, a: tensor("U8", [8], 0, 8) }],
  ["a shape that is larger than its bytes", false, { a: tensor("F32", [3], 0, 8) }],
  ["tensors that overlap", false, { a: tensor("U8", [8], 0, 8), b: tensor("U8", [4], 4, 8) }],
  ["a gap", false, { a: tensor("U8", [4], 4, 8) }],
  ["a tensor inside the header", false, { a: tensor("U8", [12], -4, 8) }],
])("a file with no checksum and %s is sound: %s", async (_, sound, header) => {
  const path = join(scratchFolder(), "other.safetensors");
  const json = Buffer.from(JSON.stringify(header));
  writeFileSync(
    path,
    Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, Buffer.alloc(8)]),
  );
  expect(await isSoundSafetensors(path)).toBe(sound);
});

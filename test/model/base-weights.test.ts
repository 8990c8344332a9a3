import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { roundCheckpoint } from "../../src/model/base-weights.js";
import { widenBfloat16 } from "../../src/model/float16.js";
import { Safetensors } from "../../src/model/safetensors.js";
import { scratchFolder, TINY } from "./helpers.js";

const truncateToBfloat16 = (values) => Uint16Array.from(new Uint32Array(values.buffer), (word) => word >>> 16);

/** For each dtype: the values in that type, and the float32s that they equal. */
const CONVERSIONS = {
  F16: (values) => ({ stored: new Float16Array(values), exact: values.map(Math.f16round) }),
  BF16: (values) => ({
    stored: truncateToBfloat16(values),
    exact: new Uint32Array(values.buffer).map((word) => word & 0xffff0000),
  }),
  I8: (values) => ({ stored: new Int8Array(values) }),
};

/** Writes the tiny base with `convert` applied to each tensor, and returns its rounded form. */
async function roundConvertedBase(dtype, convert) {
  const [input, output] = ["input", "output"].map((name) => join(scratchFolder(), name));
  const base = new Safetensors(join(TINY, "base/model.safetensors"));
  const [header, chunks] = [{}, []];
  let offset = 0;
  for (const [name, { shape }] of base.tensors) {
    const { buffer } = convert(base.values(name, "F32"));
    header[name] = { dtype, shape, data_offsets: [offset, (offset += buffer.byteLength)] };
    chunks.push(Buffer.from(buffer));
  }
  base.close();
  const json = Buffer.from(JSON.stringify(header));
  writeFileSync(input, Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer), json, ...chunks]));
  await roundCheckpoint(input, output);
  return readFileSync(output);
}

test.each(["F16", "BF16"])("a %s base gives the same weights as a float32 base with equal values", async (dtype) => {
  const actual = await roundConvertedBase(dtype, (values) => CONVERSIONS[dtype](values).stored);
  const expected = await roundConvertedBase("F32", (values) => CONVERSIONS[dtype](values).exact);
  expect(actual.equals(expected)).toBe(true);
});

test("a base of another dtype is refused by name", async () => {
  await expect(roundConvertedBase("I8", (values) => CONVERSIONS.I8(values).stored)).rejects.toThrow(/has dtype I8/);
});

test("bfloat16 keeps its sign, range and special values", () => {
  expect([...widenBfloat16(Uint16Array.of(0x3f80, 0xc020, 0x8000, 0x0001, 0x7f80, 0x7fc0))]).toEqual([
    1,
    -2.5,
    -0,
    2 ** -133,
    Infinity,
    NaN,
  ]);
});

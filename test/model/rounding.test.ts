import fc from "fast-check";
import { expect, test } from "vitest";
import { widen } from "../../src/model/float16.js";
import { roundRows, transpose } from "../../src/model/rounding.js";

test("weights cannot saturate 16 bits without VNNI, and are within half a step", () => {
  const row = fc.float32Array({ minLength: 1, min: -1000, max: 1000, noNaN: true });
  const property = fc.property(row, (weights) => {
    const { rounded, scales } = roundRows(weights, weights.length);
    weights.forEach((weight, index) => {
      expect(2 * 255 * Math.abs(rounded[index])).toBeLessThan(2 ** 15);
      expect(Math.abs(rounded[index] * scales[0] - weight)).toBeLessThanOrEqual(0.5001 * scales[0]);
    });
  });
  fc.assert(property, { seed: 1 });
});

test("halves round to even, as in PyTorch", () => {
  expect([...roundRows(Float32Array.of(64, 0.5, 1.5, -2.5, 0, 0, 0, 0), 4).rounded]).toEqual([
    64, 0, 2, -2, 0, 0, 0, 0,
  ]);
});

test("a matrix of several tiles is transposed", () => {
  const matrix = new Int8Array(150 * 3).map((_, index) => index);
  expect(transpose(matrix, 3)).toEqual(matrix.map((_, index) => matrix[(index % 150) * 3 + Math.floor(index / 150)]));
});

test("float16 is widened exactly", () => {
  const halves = Uint16Array.of(0x3c00, 0xc000, 0x7bff, 0x0001, 0x03ff, 0x0400, 0xfc00, 0x7e00);
  expect([...widen(halves)]).toEqual([1, -2, 65504, 2 ** -24, 1023 * 2 ** -24, 2 ** -14, -Infinity, NaN]);
});

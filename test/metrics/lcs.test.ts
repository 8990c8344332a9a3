import fc from "fast-check";
import { expect, test } from "vitest";
import { commonSubsequence } from "../../src/metrics/lcs.js";

function byTable(a: number[], b: number[]) {
  const table = Array.from({ length: a.length + 1 }, () => Array(b.length + 1).fill(0));
  a.forEach((x, i) =>
    b.forEach((y, j) => (table[i + 1][j + 1] = x === y ? table[i][j] + 1 : Math.max(table[i][j + 1], table[i + 1][j]))),
  );
  const pairs = [];
  for (let i = a.length, j = b.length; i && j;) {
    if (a[i - 1] === b[j - 1]) pairs.push([--i, --j]);
    else if (table[i - 1][j] > table[i][j - 1]) i--;
    else j--;
  }
  return pairs;
}

test("picks the same pairs as the textbook table, also past 32 items", () => {
  const items = fc.array(fc.nat(11), { maxLength: 140, size: "max" });
  const property = fc.property(items, items, (a, b) => {
    const pairs: number[][] = [];
    commonSubsequence(a, b, 12, (i, j) => pairs.push([i, j]));
    expect(pairs).toEqual(byTable(a, b));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { expectedWords } from "../../src/summarizer/graft/coverage.js";
import { bestTogether } from "../../src/summarizer/graft/selection.js";
import { markdown } from "./fixtures.js";

const option = (text, merit = 0) => ({ words: text.split(" "), merit });
const room = { said: [], fewest: 2, most: 2, words: 0, strictness: 0 };
const expected = new Map(Object.entries({ ferry: 1, late: 1, noon: 0.6, sail: 0.6, sorry: 0.01 }));
const never = () => false;

test("a word counts once, so the second best line gives way to one that says something new", () => {
  const options = [option("ferry late"), option("late ferry"), option("sail noon"), option("sorry")];
  expect(bestTogether(options, expected, room, never)).toEqual([options[0], options[2]]);
  expect(bestTogether(options, expected, { ...room, said: ["ferry", "late"], fewest: 1, most: 1 }, never)).toEqual([
    options[2],
  ]);
});

test("a line that is not due is written only if it pays for its words", () => {
  const optional = { ...room, fewest: 0, most: 1 };
  expect(bestTogether([option("sorry", -0.3)], expected, optional, never)).toEqual([]);
  expect(bestTogether([option("ferry", -0.3)], expected, optional, never)).toHaveLength(1);
});

test("whatever the options, none clash, there are not too many, and too few only if the rest clash", () => {
  const one = fc.record({
    words: fc.array(fc.constantFrom(...expected.keys()), { minLength: 1 }),
    merit: fc.integer({ min: -9, max: 9 }),
    group: fc.nat(4),
  });
  fc.assert(
    fc.property(fc.array(one), fc.nat(4), fc.nat(2), (options, fewest, spare) => {
      const asked = { ...room, fewest, most: fewest + spare, words: 12, strictness: 0.01 };
      const groups = bestTogether(options, expected, asked, (a, b) => a.group === b.group).map(({ group }) => group);
      expect(new Set(groups).size).toBe(groups.length);
      expect(groups.length).toBeLessThanOrEqual(asked.most);
      expect(groups.length).toBeGreaterThanOrEqual(Math.min(fewest, new Set(options.map(({ group }) => group)).size));
    }),
    { seed: 1 },
  );
});

test("a word is expected as often as its first tokens add up to, and not past the end of a cut sentence", () => {
  const { sentences } = markdown("Go by ox. Go far away.");
  // A token for each letter and space. The second sentence is cut after "far".
  const owners = [-1, ...Array(10).fill(0), ...Array(7).fill(1), -1];
  const uses = owners.map((_, token) => token);
  const words = expectedWords({ sentences, window: { owners } }, uses, (text) => [...text]);
  expect(Object.fromEntries(words)).toEqual({ go: 1 + 11, by: 4, ox: 7, far: 14 });
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { fitHints } from "../../src/extension/hint-length.js";

const createHints = (labels: string[]) => labels.map((label) => ({ position: { line: 0 }, label }));

test("every badge is kept, and the hints of a line fit the maximum length in order", () => {
  const texts = fc.array(fc.lorem({ maxCount: 30 }), { maxLength: 4 });
  fc.assert(
    fc.property(texts, fc.integer({ min: 8, max: 300 }), (lines, maximumLength) => {
      const badges = lines.map((_, index) => `${index + 1}R`);
      const hints = createHints([...badges, ...lines.map((text, index) => `${badges[index]} ▸ ${text}`)]);
      const labels = fitHints(hints, maximumLength).map(({ label }) => label);
      expect(labels.slice(0, badges.length)).toEqual(badges);
      expect(labels.slice(badges.length)).toEqual(labels.slice(badges.length).sort());
      expect(labels.join("").length).toBeLessThanOrEqual(maximumLength);
    }),
    { seed: 1 },
  );
});

test("a maximum length of 0 truncates nothing", () => {
  const labels = [`1R ▸ ${"word ".repeat(50)}`];
  expect(fitHints(createHints(labels), 0)).toEqual(createHints(labels));
});

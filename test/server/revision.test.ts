import fc from "fast-check";
import { expect, test } from "vitest";
import { OpenDocument } from "../../src/server/open-document.js";
import { follow, smallestEdit } from "../../src/server/revision.js";

const open = (text: string) => new OpenDocument({ uri: "file:///a.md", languageId: "markdown", version: 1, text });
const words = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n", "é"), maxLength: 30 });
const between = (a: number, b: number, text: string) => {
  const [start, end] = [a, b].map((n) => n % (text.length + 1)).sort((x, y) => x - y);
  return { start, end };
};

test("a followed range stays in the text, and cuts out the same words unless it is marked changed", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(), words, fc.boolean()), { maxLength: 6 });
  fc.assert(
    fc.property(words, fc.nat(), fc.nat(), edits, (text, a, b, changes) => {
      const document = open(text);
      const [range, since] = [between(a, b, text), document.revision];
      for (const [from, to, added, whole] of changes) {
        const before = document.text.getText();
        const { start, end } = between(from, to, before);
        const change = whole
          ? { text: before.slice(0, start) + added + before.slice(end) }
          : { range: document.range({ start, end }), text: added };
        document.edit([change], 2);
      }
      const { start, end, changed } = follow(range, since);
      expect(0 <= start && start <= end && end <= document.text.getText().length).toBe(true);
      if (!changed) expect(document.text.getText().slice(start, end)).toBe(text.slice(range.start, range.end));
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test.each([
  ["before", 0, 2, 5, { start: 13, end: 23, changed: undefined }],
  ["after", 20, 25, 0, { start: 10, end: 20, changed: undefined }],
  ["inside", 12, 14, 5, { start: 10, end: 23, changed: true }],
  ["over its start", 5, 12, 1, { start: 6, end: 14, changed: true }],
  ["over its end", 18, 25, 3, { start: 10, end: 18, changed: true }],
  ["over all of it", 5, 25, 30, { start: 5, end: 5, changed: true }],
])("an edit %s", (_, start, end, length, expected) => {
  expect(follow({ start: 10, end: 20 }, { next: { edit: { start, end, length }, revision: {} } })).toEqual(expected);
});

test("replacing a whole text counts only what differs", () => {
  expect(smallestEdit(0, "one two three", "one 2 three")).toEqual({ start: 4, end: 7, length: 1 });
});

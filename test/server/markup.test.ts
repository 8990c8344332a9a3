import { GFM, parser } from "@lezer/markdown";
import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt, markdown, withoutIcons } from "../../src/server/markup.js";
import { sharedWords } from "../../src/server/shared-words.js";

const pieces = ["[a](command:b)", "![a](http://b.example/c)", "<img src=a>", "www.a.example", "https://a.example"];
const marks = [
  "a@b.example",
  "`",
  "**",
  "_",
  "~~",
  "\\",
  "&lt;",
  "\n\n",
  "# ",
  "- ",
  "1. ",
  "> ",
  "---",
  "    ",
  "word ",
];

test("text stays one paragraph of text, whatever it holds", () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces, ...marks), { maxLength: 8 }), (parts) => {
      const kinds = new Set<string>();
      const text = markdown.text(parts.join("").trim());
      parser
        .configure(GFM)
        .parse(text)
        .iterate({ enter: ({ name }) => void kinds.add(name) });
      expect(["Document", "Paragraph", "Escape"]).toEqual(expect.arrayContaining([...kinds]));
    }),
    { seed: 5, numRuns: 1000 },
  );
});

test("braces are escaped, since MDX and site templates would run them", () => {
  expect(markdown.text("Set {a} or {{ b }}.")).toBe(String.raw`Set \{a\} or \{\{ b \}\}.`);
});

test("ordinary prose is not escaped", () => {
  const prose = 'It costs 3.5 (or 4) per cent: "well-known", isn\'t it?';
  expect(markdown.text(prose)).toBe(prose);
});

test("a shell's substitution is not taken for an icon", () => {
  expect(withoutIcons("Run $(date) or $(pwd).")).not.toContain("$(");
});

test("an excerpt drops control characters and never splits a character", () => {
  expect(excerpt("a\u001b[31m\nb😀😀", 11)).toBe("a [31m b😀…");
  expect(excerpt("a😀😀", 3)).toBe("a…");
});

test("shared words are runs, in any inflection, and never a slight word alone", () => {
  const sentence = "Deploys are frozen in the rush, and the team agreed.";
  const runs = sharedWords("The deploy is frozen in spring.", sentence);
  expect(runs.map(({ start, end }) => sentence.slice(start, end))).toEqual(["Deploys", "frozen in the"]);
});

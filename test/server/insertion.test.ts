import { parse as parseYaml } from "yaml";
import { describe, expect, test } from "vitest";
import { planInsertion, type Place } from "../../src/server/worker/insertion.js";
import type { Format } from "../../src/text/document.js";
import { parseDocument } from "../../src/text/parse.js";

function insert(text: string, place: Place, texts = ["One.", "Two."], format: Format = "markdown") {
  const lines = texts.map((line) => ({ text: line, section: null }));
  const edit = planInsertion({ content: { text, format }, lines, place });
  return text.slice(0, edit.start) + edit.text + text.slice(edit.end);
}

const BLOCK = "<!-- gemini-summary -->\n\n- One.\n- Two.\n\n<!-- /gemini-summary -->";
const DOCUMENTS = [
  "The body is here.\n",
  "# Title #\nThe body is here.",
  "**Title**\n=====\n\nThe body is here.\n",
  "---\n# a comment\ntitle: Title\nSummary: |\n  Old.\n\n  Older.\ntags: [a]\n---\n\n# Title\n\nThe body is here.\n",
  "---\n---\nThe body is here.\n",
  '+++\ntitle = "Title"\nsummary = """\nOld.\n"""\n[extra]\nsummary = "Kept."\n+++\nThe body is here.\n',
  "---\r\ntitle: Title\r\n---\r\n# Title\r\n\r\nThe body is here.\r\n",
  `# Title\n\n\`\`\`\n${BLOCK}\n\`\`\`\n\nThe body is here.\n`,
];

describe.each(["top", "front matter"] as const)("into %s", (place) => {
  test.each(DOCUMENTS)("%j keeps its sentences and line ends, and a second run replaces the first", (text) => {
    const once = insert(text, place);
    const [before, after] = [text, once].map((source) => parseDocument(source, "markdown"));
    expect(after.sentences.map((sentence) => sentence.text)).toEqual(["The body is here."]);
    expect(after.title).toBe(before.title);
    expect(after.ownSummary?.map((sentence) => sentence.text)).toEqual(expect.arrayContaining(["One.", "Two."]));
    expect(insert(insert(text, place, ["Other."]), place)).toBe(once);
    if (text.includes("\r\n")) expect(once).not.toMatch(/[^\r]\n/);
  });
});

test("the top is under the title", () => {
  expect(insert("# Title\n\nBody.\n", "top")).toBe(`# Title\n\n${BLOCK}\n\nBody.\n`);
  expect(insert("## Part\n\nBody.\n", "top")).toBe(`${BLOCK}\n\n## Part\n\nBody.\n`);
});

test("a line is read back as it was written, whatever marks it has", () => {
  const line = 'Call __init__ with <b>, "x: y" # z, or [a](b).';
  expect(parseDocument(insert("Body.", "top", [line]), "markdown").ownSummary?.[0].text).toBe(line);
  expect(parseYaml(insert("---\na: 1\n---\n", "front matter", [line]).split("---")[1])).toEqual({
    a: 1,
    summary: line,
  });
});

test("a text file takes a summary at the top only", () => {
  expect(parseDocument(insert("The body.", "top", ["One."], "text"), "text").sentences).toHaveLength(1);
  expect(() => insert("The body.", "front matter", ["One."], "text")).toThrow("no front matter");
});

test("front matter that would break is left alone", () => {
  expect(() => insert("---\ntitle: [Title\n---\nBody.", "front matter")).toThrow("cannot be parsed");
});

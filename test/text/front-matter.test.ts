import fc from "fast-check";
import { getStaticTOMLValue, parseTOML } from "toml-eslint-parser";
import { expect, test } from "vitest";
import { parse as parseYaml } from "yaml";
import { SummarizerError } from "../../src/errors.js";
import { applyEdit, planFieldEdit } from "../../src/text/front-matter/edit.js";
import { readFrontMatter } from "../../src/text/front-matter/read.js";
import { parseDocument } from "../../src/text/parse.js";

const BODY = "\n# Locks\n\nThe lock opens at six.\n";
const SETTINGS = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
const setSummary = (text: string, lines = ["One.", "Two."]) => applyEdit(text, planFieldEdit(text, "summary", lines));
const getSentences = (text: string) => parseDocument(text, "markdown").sentences.map((sentence) => sentence.text);

test.each([
  "---\nReviewer(s): Ida\n---",
  "---\nDay of the next audit: 2025-02-03\n---",
  "---\nstart/end: May\n---",
  "---\núltima revisión: ayer\n---",
  "---\n? explicit\n: key\n...",
  "---\n\ntags: [a]\n\n---",
  "\n---\ntags: [a]\n---",
  "---\n{ tags: [a] }\n---",
  "---\n# only a comment\n---",
  '+++\n"a key" = 1\n+++',
  "---toml\ndraft = true\n---",
  '{\n  "brace": "\\"}",\n  "nested": {}\n}',
  ';;;\n{ "draft": true }\n;;;',
])("%j is front matter, and stays the only block after an edit", (block) => {
  expect(readFrontMatter(block + BODY)).toMatchObject({ end: block.length });
  const edited = setSummary(block + BODY);
  expect(edited.slice(readFrontMatter(edited)!.end)).toBe(BODY);
  expect(getSentences(edited)).toEqual(["The lock opens at six."]);
});

test.each([
  "---\n\nThe rule is simple: no pets.\n\n---",
  "---\nWe met at 10:30, with no pets.\n\nIt rained.\n\n---",
  "---\n- There are no pets.\n\n---",
  "---\n[Read](a.md) why there are no pets.\n\n---",
  "+++\nThere are no pets.\n+++",
  '{"a": 1} means no pets.',
])("%j is prose", (text) => {
  expect(readFrontMatter(text)).toBeUndefined();
  expect(getSentences(text).join(" ")).toContain("no pets");
});

test.each([
  ["---\nsummary: # to do\na: 1\n---", "---\nsummary: >- # to do\n  One.\n  Two.\na: 1\n---"],
  ["---\nsummary:\n# about a\na: 1\n---", "---\nsummary: >-\n  One.\n  Two.\n# about a\na: 1\n---"],
  ["---\nsummary:\n  # to do\na: 1\n---", '---\nsummary: "One. Two."\n  # to do\na: 1\n---'],
  ["---\nSummary:\n  - a # x\n  - b # y\n---", "---\nSummary: >- # x\n  One.\n  Two.\n# y\n---"],
  ["---\nsummary: |\n  # text\n\na: 1\n---", "---\nsummary: >-\n  One.\n  Two.\n\na: 1\n---"],
  [
    "---\na: 'x\ny'\nb: [\n1]\nsummary: \"p\nq\" # z\n---",
    "---\na: 'x\ny'\nb: [\n1]\nsummary: >- # z\n  One.\n  Two.\n---",
  ],
  ["---\n{ summary: a, b: 1 }\n---", '---\n{ summary: "One. Two.", b: 1 }\n---'],
  ["+++\nsummary = [\n  'a', # x\n] # y\n+++", '+++\n# x\nsummary = "One. Two." # y\n+++'],
  ["+++\n  'summary'='a'\n+++", "+++\n  'summary'=\"One. Two.\"\n+++"],
  ["+++\na = 1\n [extra]\nsummary = 'b'\n+++", "+++\na = 1\nsummary = \"One. Two.\"\n [extra]\nsummary = 'b'\n+++"],
  ['{\n\t"a": 1\n}', '{\n\t"summary": "One. Two.",\n\t"a": 1\n}'],
])("the edit of %j", (text, expected) => {
  for (const lineBreak of ["\n", "\r\n"])
    expect(setSummary(`${text}\n`.replaceAll("\n", lineBreak))).toBe(`${expected}\n`.replaceAll("\n", lineBreak));
});

test.each([
  "---\ntitle: Locks: a guide\n---",
  "---\nsummary: a\nsummary: b\n---",
  "---\nsummary: &shared a\nblurb: *shared\n---",
  "+++\n[summary]\nshort = 'a'\n+++",
  "+++\nsummary.short = 'a'\n+++",
  "+++\ntitle = Locks\n+++",
  '{\n  "title": Locks\n}',
])("%j is front matter that cannot be edited", (block) => {
  expect(getSentences(block + BODY)).toEqual(["The lock opens at six."]);
  expect(() => setSummary(block + BODY)).toThrow(SummarizerError);
});

test.each([
  ["summary:", undefined],
  ["summary: '' # to do", undefined],
  ["summary: []", undefined],
  ["summary: Mine. # checked", "Mine."],
  ["summary: false", "false"],
  ["summary:\n  a: b", "a: b"],
])("the old value of %j is %j", (field, expected) => {
  expect(planFieldEdit(`---\n${field}\n---\n`, "summary", ["One."]).oldValue).toBe(expected);
});

const LANGUAGES = [
  {
    name: "YAML",
    wrap: (entries: string[]) => `---\n${entries.map((entry) => `${entry}\n`).join("")}---`,
    parse: (content: string) => parseYaml(content),
    entries: [
      ...["Owner(s): Ida # c1", "# c2", "", "tags:\n- a\n- 'b'", "note: |\n  summary: no\n  ---", "n:   010"],
      ...["nested:\n  summary: kept", 'é: "😀\\u00e9"', "base: &b [1]\ncopy: *b"],
    ],
    summaries: [
      ...["summary:", "summary: # c3", "summary: old\n  text # c3", "'summary': \"a # b\"", "summary:\n    # c3"],
      ...["summary: |- # c3\n    old", "summary:\n- a # c3\n# c4\n- b", "summary: !!str &s old", "summary: {a: 1}"],
    ],
  },
  {
    name: "TOML",
    wrap: (entries: string[]) => `+++\n${entries.map((entry) => `${entry}\n`).join("")} [t]\nsummary = 'kept'\n+++`,
    parse: (content: string) => getStaticTOMLValue(parseTOML(content)),
    entries: ["a = 1 # c1", "# c2", "", 'b = """\nsummary = 1\n[x]\n"""', "c = [\n[1],\n]", "d.summary = '😀'"],
    summaries: ["summary = ''", '  "summary"="old" # c3', "summary = [\n1, # c3\n# c4\n]", "summary = '''\nold'''"],
  },
  {
    name: "JSON",
    wrap: (entries: string[]) => `{\n  ${[...entries, '"z": 0'].join(",\n  ")}\n}`,
    parse: (content: string) => JSON.parse(content),
    entries: ['"a": 1.50', '"b" : "}\\"😀"', '"c": { "summary": "kept" }'],
    summaries: ['"summary": null', '"summary":"old"', '"summary": [\n"a"\n]'],
  },
];

test.each(LANGUAGES)("a $name edit sets one field and preserves all other bytes", (language) => {
  const word = fc.oneof(
    fc.constantFrom(..."--- +++ # : - \" ' \\ } 😀 &a *a |".split(" ")),
    fc.stringMatching(/^[!-~]{1,6}$/),
  );
  const line = fc.array(word, { minLength: 1, maxLength: 4 }).map((words) => words.join(" "));
  const property = fc.property(
    fc.shuffledSubarray(language.entries),
    fc.option(fc.constantFrom(...language.summaries)),
    fc.nat(),
    fc.array(line, { minLength: 1, maxLength: 3 }),
    fc.constantFrom("\n", "\r\n"),
    (entries, summary, index, lines, lineBreak) => {
      const allEntries = summary === null ? entries : entries.toSpliced(index % (entries.length + 1), 0, summary);
      const text = (language.wrap(allEntries) + BODY).replaceAll("\n", lineBreak);
      const edit = planFieldEdit(text, "summary", lines);
      const edited = applyEdit(text, edit);
      const [before, after] = [text, edited].map((source) => {
        const { start, end } = readFrontMatter(source)!.content;
        return language.parse(source.slice(start, end));
      });
      expect(after).toEqual({ ...before, summary: lines.join(" ") });
      expect(summary ?? "").toContain(text.slice(edit.start, edit.end).replaceAll("\r", ""));
      for (const comment of text.match(/# c\d/g) ?? []) expect(edited).toContain(comment);
      expect(edited.replaceAll(lineBreak, "")).not.toMatch(/[\r\n]/);
      expect(setSummary(edited, lines)).toBe(edited);
    },
  );
  fc.assert(property, SETTINGS);
});

test.each([
  ['---\nsummary: "A caf\\u00e9\\n\\\n  \\U0001F600 opens. It \\"shuts\\"." # 9\n---', 'It \\"shuts\\".'],
  ["---\nabstract: 'A café 😀 opens.\n  It \"shuts\".'\n---", 'It "shuts".'],
  ['---\nsummary: "A café\n😀 opens.\nIt \\"shuts\\"."\n---', 'It \\"shuts\\".'],
  ['---\nDescription: >- # 9\n  A café 😀\n  opens. It "shuts".\n---', 'It "shuts".'],
  ['---\nblurb: &b A café 😀 opens. It "shuts".\nsummary: *b\n---', 'It "shuts".'],
  ['+++\nsummary = """\nA caf\\u00e9 😀 \\\n  opens. It "shuts"."""\n+++', 'It "shuts".'],
  ['{ "summary": ["A caf\\u00e9 \\ud83d\\ude00 opens. It \\"shuts\\"."] }', 'It \\"shuts\\".'],
])("the summary in %j is decoded and mapped to its source", (block, expectedSource) => {
  for (const text of [block + BODY, (block + BODY).replaceAll("\n", "\r\n")]) {
    const sentences = parseDocument(text, "markdown").ownSummary!;
    expect(sentences.map((sentence) => sentence.text)).toEqual(["A café 😀 opens.", 'It "shuts".']);
    expect(text.slice(sentences[1].start, sentences[1].end)).toBe(expectedSource);
  }
});

test("a title that differs from the only H1 does not change the document", () => {
  const block = "---\ntitle: Canal guide\n---";
  expect(parseDocument(block + BODY, "markdown")).toEqual(parseDocument("\n".repeat(block.length) + BODY, "markdown"));
});

test("JavaScript front matter is refused, and gets no second block", () => {
  expect(() => planFieldEdit("---js\n{title: 'A'}\n---\nText.", "summary", ["New."])).toThrow(
    /JavaScript front matter/,
  );
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { SummarizerError } from "../../src/errors.js";
import { MAX_SIZE } from "../../src/text/limits.js";
import { SUMMARY_END, SUMMARY_START } from "../../src/text/markers.js";
import { formatOf, parseDocument } from "../../src/text/parse.js";

const parse = (input: string) => parseDocument(input, "markdown");
const texts = (input: string) => parse(input).sentences.map(({ text }) => text);

test.each([
  ["a template in a link's target", 'Read [the guide]({{ "/a b/" | url }}) first.', ["Read the guide first."]],
  [
    "template statements",
    '{% if x %}\nIt works.\n{% endif %}\n\n{{ toc }}\n\n{{< figure src="a.png" >}}',
    ["It works."],
  ],
  [
    "a template that stands for a word",
    'Ask in {% channel "ops" %} about {{ site.name }}.',
    ["Ask in ops about {{ site.name }}."],
  ],
  [
    "a template's comment in a line",
    "It works.{% comment %}Ask first{% endcomment %} Try it.",
    ["It works.", "Try it."],
  ],
  ["highlighted code", "{% highlight js %}\na();\n\nb();\n{% endhighlight %}\nDone.", ["Done."]],
  ["attribute lists", "A note.\n{: .tip }", ["A note."]],
  ["brackets in a link", "See [the paper [1]](x) and [[2]](y).", ["See the paper [1] and [2]."]],
  ["brackets that are no link", "Use a[i][j] or [*this*].", ["Use a[i][j] or [this]."]],
  ["prices", "It costs $5 or *only* $4 today.", ["It costs $5 or only $4 today."]],
  ["math in a quote", "> $$\n> a = b.\n> $$\n> So it holds.", ["So it holds."]],
  ["Obsidian's marks", "It is ==very== late %%fix%% now. ^ab12cd\n\n%%\nHidden.\n\nToo.\n%%", ["It is very late now."]],
  ["comparisons", "Test a == b and c == d.", ["Test a == b and c == d."]],
  ["fields of minutes", "**Date:** 3 May\n**Chair:** Ana", ["Date: 3 May", "Chair: Ana"]],
  ["a hard break before a capital", "Ana Roe  \nHarbour Office", ["Ana Roe", "Harbour Office"]],
  ["content tabs", '=== "Linux"\n\n    Use apt.', ["Use apt."]],
  ["JSX", '<Tabs items={["a", "b"]} style={{ gap: 1 }}>\nPick one.\n</Tabs>', ["Pick one."]],
  ["prose that starts like MDX", "import duties rose from May.", ["import duties rose from May."]],
  [
    "HTML that is not prose",
    "<style>\np { a: b }\n</style>\n<pre>\nx. y.\n</pre>\n\n<ul><li>One</li><li>Two &amp; three</li></ul>",
    ["One", "Two & three"],
  ],
  ["Markdown in an HTML table", "<table><tr><td>\n\nA cell.\n\n</td></tr></table>\n\nAfter.", ["After."]],
  ["text after a comment", "<!-- x --> Shown.", ["Shown."]],
  ["NUL", "One\0two.\0\0Three.", ["One two.", "Three."]],
  ["two dividers around prose", "---\nThis is prose.\n\n---\nSo is this.", ["This is prose.", "So is this."]],
])("%s", (_, input, expected) => {
  expect(texts(input)).toEqual(expected);
});

test("blocks know their place", () => {
  const input =
    "# T\n\nSteps:\n\n1. One\n   - [x] Two\n   - [ ] Three\n2. Four\n\n```\nx\n```\n\n## U\n\n> Five\n\n![a](b)\n\n[^1]: Six";
  expect(parse(input).sentences.map(({ block }) => block)).toEqual([
    { index: 0, kind: "paragraph", depth: 0, heading: 0, next: "list" },
    { index: 1, kind: "item", depth: 1, heading: 0, parent: 0, marker: "number", next: "list" },
    { index: 2, kind: "item", depth: 2, heading: 0, parent: 1, marker: "done-task", next: "list" },
    { index: 3, kind: "item", depth: 2, heading: 0, parent: 1, marker: "open-task", next: "list" },
    { index: 4, kind: "item", depth: 1, heading: 0, parent: 0, marker: "number", next: "code" },
    { index: 5, kind: "quote", depth: 0, heading: 1, next: "image" },
    { index: 6, kind: "footnote", depth: 0, heading: 1, next: "end" },
  ]);
});

test("sentences know their code, links and strong text", () => {
  const marked = parse("Run `a.b()` **now. Then** see [the docs](x).").sentences.map((sentence) =>
    [sentence.code, sentence.links, sentence.strong].map((ranges) =>
      ranges.map(({ start, end }) => sentence.text.slice(start, end)),
    ),
  );
  expect(marked).toEqual([
    [["a.b()"], [], ["now."]],
    [[], ["the docs"], ["Then"]],
  ]);
});

test.each([
  ['---\ntitle: "Tides: a guide" # old\nx: 1\n---\n## Other', "Tides: a guide"],
  ["---\ntitle: Tides\n---\n# One\n\nText.\n\n# Two", "Tides"],
  ["---\r\ntitle: >-\r\n  Two\r\n  lines\r\n---\r\n", "Two lines"],
  ['+++\ntitle = "Oven"\n+++\n', "Oven"],
  ["[![a](b)](c)\n\n# The *tide* {#top} #\n\nText.", "The tide"],
  ['<h1 align="center">Fish</h1>\n\nText.', "Fish"],
  ["Text.\n\n# Late", ""],
])("the title of %j", (input, title) => {
  expect(parse(input).title).toBe(title);
});

test("other text has headings, tables and code", () => {
  const { otherText } = parse(
    "# Ports\n\nText.\n\n| a | b |\n| - | - |\n| web | [8080](hidden) |\n\n```sh\nserve\n```",
  );
  expect(otherText.match(/\w+/g)).toEqual(["Ports", "a", "b", "web", "8080", "serve"]);
});

describe("an inserted summary", () => {
  const inserted = `${SUMMARY_START}\n## Summary\n\n- Short \`x\`.\n${SUMMARY_END}`;

  test.each(["markdown", "text"] as const)("is no part of its %s document", (format) => {
    const document = parseDocument(`Before.\n\n${inserted}\n\nAfter.`.replaceAll("\n", "\r\n"), format);
    expect(document.sentences.map(({ text }) => text)).toEqual(["Before.", "After."]);
    expect(document).toMatchObject({ headings: [], otherText: "" });
    expect(document.ownSummary?.at(-1)?.text).toContain("Short");
  });

  test("is not one in a code block, or without its end", () => {
    expect(parse(`\`\`\`\n${inserted}\n\`\`\`\n\nAfter.`).ownSummary).toBeUndefined();
    expect(texts(`${SUMMARY_START}\n\nKept.`)).toEqual(["Kept."]);
  });
});

test("the format follows the extension, in any case", () => {
  expect(["a.txt", "A.TXT", "a.md", "txt", "-"].map(formatOf)).toEqual([
    "text",
    "text",
    "markdown",
    "markdown",
    "markdown",
  ]);
});

describe("any input", () => {
  test.each([
    ["nothing", "", 0],
    ["NUL bytes", "\0".repeat(10_000), 0],
    ["a long divider", "=".repeat(200_000), 0],
    ["one word again and again", "word ".repeat(50_000), 167],
    ["open brackets", "[".repeat(100_000), 0],
    ["a long table", `a|b\n-|-\n${"one|two\n".repeat(60_000)}`, 0],
    ["unbalanced emphasis", "*a **b _c. ".repeat(10_000), 10_000],
    ["emphasis nested deep", `${"*".repeat(50_000)}a${"*".repeat(50_000)}`, 1],
  ])("%s gives a result", (_, input, count) => {
    expect(parse(input).sentences.length).toBe(count);
  });

  test.each([
    ["nested quotes", `${">".repeat(20_000)} a`, /nested more than 50/],
    ["nested lists", Array.from({ length: 1500 }, (_, i) => `${"  ".repeat(i)}- a\n`).join(""), /nested more than 50/],
    ["too many marks", "*a* ".repeat(600_000), /million marks/],
    ["too much text", "a".repeat(MAX_SIZE + 1), /10 MB/],
  ])("%s is refused", (_, input, message) => {
    expect(() => parse(input)).toThrow(SummarizerError);
    expect(() => parse(input)).toThrow(message);
  });

  test("a summary that was inserted into MDX is not part of its document", () => {
    const { sentences, ownSummary } = parse("{/* gemini-summary */}\n\n- Short.\n\n{/* /gemini-summary */}\n\nLong.");
    expect([ownSummary, sentences]).toMatchObject([[{ text: "Short.", start: 26 }], [{ text: "Long." }]]);
  });

  test("markup in one very long paragraph is still read", () => {
    expect(new Set(texts("See **the** [page](a_b_c) for `it`. ".repeat(3000)))).toEqual(
      new Set(["See the page for it."]),
    );
  });
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };
  const pieces = [
    ...[
      "Word",
      "word",
      "Dr.",
      "é",
      "𝔸",
      "3",
      ". ",
      ". ",
      "? ",
      "。",
      " ",
      " ",
      "  ",
      "\t",
      "\u00a0",
      "\n",
      "\n",
      "\n\n",
      "    ",
    ],
    ...[
      "*",
      "**",
      "_",
      "`",
      "```",
      "[",
      "]",
      "](x)",
      "![",
      "[[",
      "]]",
      "|",
      "[^1]",
      "[^1]: ",
      "[a]: b",
      "\\",
      "$",
      "$$",
      "~~",
      "==",
    ],
    ...[
      "> ",
      "- ",
      "1. ",
      "- [x] ",
      "# ",
      "---",
      "===",
      "!!! note",
      ":::",
      "[!NOTE]",
      "%%",
      "{{",
      "}}",
      "{%",
      "%}",
      '{% a "b" %}',
    ],
    ...[
      "<b>",
      "</b>",
      "<p>",
      "</p>",
      "<h1>",
      "<br>",
      "<",
      ">",
      "<!--",
      "-->",
      "<table>",
      "&amp;",
      "&nbsp;",
      "&#0;",
      "&x;",
      "&",
      '"',
    ],
  ];
  const soup = fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: "max" }).map((parts) => parts.join(""));
  const format = fc.constantFrom("markdown" as const, "text" as const);
  const letters = (text: string) => text.match(/Word|word|é|𝔸/g) ?? [];

  test("ranges are in order and cut out their sentences", () => {
    const property = fc.property(soup, format, (input, format) => {
      let done = 0;
      parseDocument(input, format).sentences.forEach(({ number, text, start, end, code, links, strong }, i) => {
        expect(number).toBe(i + 1);
        expect(done <= start && start < end && end <= input.length).toBe(true);
        expect(text).toBe(text.trim().replace(/\s+/g, " "));
        const source = input.slice(start, end);
        if (format === "text") expect(source.replace(/\s+/g, " ")).toBe(text);
        else expect(source).toMatch(new RegExp(letters(text).join("[^]*")));
        for (const span of [...code, ...links, ...strong])
          expect(0 <= span.start && span.start < span.end && span.end <= text.length).toBe(true);
        done = end;
      });
    });
    fc.assert(property, settings);
  });

  test("plain text loses no word", () => {
    const property = fc.property(soup, (input) => {
      expect(parseDocument(input, "text").sentences.flatMap(({ text }) => letters(text))).toEqual(letters(input));
    });
    fc.assert(property, settings);
  });

  test("line ends and a byte-order mark change no sentence", () => {
    const property = fc.property(soup, format, fc.constantFrom("\r\n", "\r"), (input, format, lineEnd) => {
      const read = (text: string) => parseDocument(text, format).sentences.map((sentence) => sentence.text);
      expect(read(`\uFEFF${input.replaceAll("\n", lineEnd)}`)).toEqual(read(input));
    });
    fc.assert(property, settings);
  });
});

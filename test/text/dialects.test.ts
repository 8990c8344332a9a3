import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Format } from "../../src/text/document.js";
import { formatOf, parseDocument } from "../../src/text/parse.js";

const getSentences = (input: string, format: Format = "markdown") =>
  parseDocument(input, format).sentences.map(({ text }) => text);

/** Without `expected`, the input is one sentence that must not change. */
type Case = [input: string, expected?: string[]];

function testCases(name: string, cases: Case[], formats: Format[] = ["markdown"]): void {
  describe.each(formats)(`${name} in %s`, (format) => {
    test.each(cases.map(([input, expected = [input]]) => ({ input, expected })))("$input", ({ input, expected }) => {
      expect(getSentences(input, format)).toEqual(expected);
      expect(getSentences(`${input}\n`.replaceAll("\n", "\r\n"), format)).toEqual(expected);
    });
  });
}

testCases("superscripts and subscripts", [
  ["It has 3<sup>12</sup> keys and 10<sup>-3</sup> s.", ["It has 3^12 keys and 10^-3 s."]],
  ["<p>It is 2<sup>n+1</sup> m<sup>2</sup>.</p>", ["It is 2^(n+1) m^2."]],
  ["On the 4<sup>th</sup>, Acme<sup>®</sup> sold CO<sub>2</sub>.", ["On the 4th, Acme® sold CO2."]],
  ["Write 101<sub>2</sub> here.", ["Write 101_2 here."]],
  ["It rose to 40.<sup>3</sup> Then it fell.", ["It rose to 40.[3]", "Then it fell."]],
  ["It is 7<sup>[2](#note)</sup> now.", ["It is 7[2] now."]],
  ["<sup>Prices include tax.</sup>", ["Prices include tax."]],
  ["It holds 2^16^ drops of H~2~O.", ["It holds 2^16 drops of H2O."]],
  ["It holds 2{sup}`16` drops.", ["It holds 2^16 drops."]],
]);

testCases("angle brackets", [
  ["Run copy <source> <target dir> on <HOST>."],
  ["Return Vec<U> or Map<String> if a<b and c>d."],
  ["<p>Pass <token> to it.</p>", ["Pass <token> to it."]],
  ["Type <name> but not `</name>`.", ["Type <name> but not </name>."]],
  ['Press <Key>F</Key> <Icon /> <x-y z="1">now<br>and then.', ["Press F now and then."]],
  ['<div>\n<iframe src="a" />\nIt plays.\n</div>', ["It plays."]],
]);

testCases("hidden HTML", [
  ["<div hidden>\n\n# No\n\n<div>No.</div>\n\n- No.\n\n</div>\n\nYes.", ["Yes."]],
  ['<span style="color: red; DISPLAY : none">No. </span>**Yes** it is.', ["Yes it is."]],
  ["It is <i style='visibility:hidden'>not </i>safe <b hidden>yet</b>.", ["It is safe."]],
  ["<template>\n\nNo.\n\n</template>\n\nYes<script>no()</script>.", ["Yes."]],
  ["<ul><li hidden>No<li>Yes</ul>", ["Yes"]],
  ["<div hidden>No.\n\nYes.", ["Yes."]],
  ['<p aria-hidden="true" title="a hidden door" style="overflow:hidden">Yes.</p>', ["Yes."]],
  ["Use `<div hidden>` and `</div>`.", ["Use <div hidden> and </div>."]],
  ["```\n<div hidden>\n```\n\nYes.\n\n```\n</div>\n```", ["Yes."]],
]);

testCases("CriticMarkup", [
  ["We {~~lost~>**won**~~} {==four==}{>>sure?<<} games {--again--}.", ["We won four games."]],
  ["Yes.{-- No.\n\nNo.--}\n\n{++One.\n\nTwo{>>no<<}.++}", ["Yes.", "One.", "Two."]],
  ["Type `{--a--}` or {--flag}.", ["Type {--a--} or {--flag}."]],
]);

testCases("MyST", [
  ["```{note} It starts here\nand goes on.\n```\nAfter.", ["It starts here and goes on.", "After."]],
  ["````{admonition} Title\n:class: tip\n\nYes.\n\n```py\nno()\n```\n````\n\nAfter.", ["Yes.", "After."]],
  [":::{figure} a.png\n---\nwidth: 5\n---\nA caption.\n:::\n\n:::{code-cell}\nno()\n:::", ["A caption."]],
  ["- Item.\n\n  ```{tip}\n  :warning: Yes.\n  ```\n- Next.", ["Item.", ":warning: Yes.", "Next."]],
  ["```{r}\nno()\n```\n\n```{toctree}\nno\n```", []],
  ['(a-b)=\nYes.\n% No.\n+++ {"tags": []}\nSee {doc}`the guide <a/b>` {cite:p}`x`.', ["Yes.", "See the guide."]],
  ["$$\na = b\n$$ (label)\n\nYes.", ["Yes."]],
  ["Only 40\n% of them came.", ["Only 40 % of them came."]],
]);

testCases("Pandoc", [
  ["+----+----+\n| a  | b  |\n+:===+====+\n| c. | d  |\n+----+----+\n\n: A caption {#tbl-a}", ["A caption"]],
  ["Name   Size\n-----  ----\nBolt   4\nNut    5\n\nYes.", ["Yes."]],
  ["-----------\nName   Size\n-----  ----\nBolt   4\n\nNut    5\n-----------\n\nYes.", ["Yes."]],
  ["% A title\n% An author\n\nYes.", ["Yes."]],
  ["It [works]{.mark} well [see @roe2020, p. 3; @doe].", ["It works well."]],
  ["Ask [@roe] first."],
  ["![A](a.png){width=50%}\n\n::: {.content-hidden}\nNo.\n:::\n\n::: {.callout-note}\nYes.\n:::", ["Yes."]],
]);

testCases("LaTeX", [
  ["It is\n\\begin{equation*}\n\\begin{split}\na\n\nb\n\\end{split}\n\\end{equation*}\nSo.", ["It is", "So."]],
  ["\\begin{itemize}[nosep]\n\\item One\n\\item Two\n\\end{itemize}", ["One", "Two"]],
  ["\\begin{warning}\nIt is \\textbf{hot} \\cite{a}.\n\\end{warning}\n\n\\vspace{1cm} \\clearpage", ["It is hot."]],
  ["\\textcolor{red}{Do not touch.}", ["Do not touch."]],
  ["\\begin{align}\n\nYes.", ["Yes."]],
  ["$$ is the process id.\n\nYes.", ["$$ is the process id.", "Yes."]],
]);

testCases("Logseq", [
  [
    "tags:: a, b\n\n- Yes ((0a1b2c3d-0000-4000-8000-0a1b2c3d4e5f))\n\t- Two\n\t  SCHEDULED: <2026-01-01 Thu>",
    ["Yes", "Two"],
  ],
  ["- #+BEGIN_TIP\n  Yes.\n  #+END_TIP\n- #+BEGIN_QUERY\n  {:a 1}\n  #+END_QUERY", ["Yes."]],
  ["- reason:: The pump is old.", ["The pump is old."]],
  ["std::vector is fine."],
  ["See this\nexample::", ["See this example::"]],
]);

testCases("comments", [
  ["%%bash runs a shell.\n\nYes.\n\n%%sql runs a query.", ["%%bash runs a shell.", "Yes.", "%%sql runs a query."]],
  ["%%\nNo.\n\nNo.\n%% Yes.\n\nIt is %%up 5% maybe%% so.", ["Yes.", "It is so."]],
  ["Yes. %% No.\n\nNo. %%\n\nToo.", ["Yes.", "Too."]],
  ["{% comment %}\n\nYes.\n\n{% highlight js %}\n\nToo.", ["Yes.", "Too."]],
]);

testCases(
  "MDX",
  [
    [
      '<Tabs>\n    <Tab\n      a={{ b: "c>" }}\n    >\n        It is **on**.\n\n        - One\n        - Two\n    </Tab>\n</Tabs>',
      ["It is on.", "One", "Two"],
    ],
    ["<Note>\n    ```js\n    no();\n    ```\n</Note>", []],
    ["export const a = {\n  b: 1,\n\n  c: `\n\nNo.`,\n};\n\n    Yes.", ["Yes."]],
    ["export const a = (\n\nYes :)", ["Yes :)"]],
    ["{/*\nNo.\n\nNo.\n*/} Yes.", ["Yes."]],
    ['It is{" "}<b style={{ a: 1 }}>so</b> <Ui.Tag>new</Ui.Tag>.', ["It is so new."]],
  ],
  ["markdown", "mdx"],
);

test("indented text is prose in an .mdx file, and code in Markdown", () => {
  const input = "<Note>\nOne.\n</Note>\n\n    Two.";
  expect(getSentences(input, formatOf("a.MDX"))).toEqual(["One.", "Two."]);
  expect(getSentences(input, formatOf("a.md"))).toEqual(["One."]);
});

testCases(
  "transcripts",
  [
    [
      "WEBVTT - Call\nKind: captions\n\nNOTE no\nno\n\nintro\n00:01.000 --> 00:02.000 align:start\n<v Ann>We <i>sell</i>\n\n00:02.000 --> 00:03.000\n<v Ann>R&amp;D and\n\n00:03.000 --> 00:04.000\n<v Bo>No.",
      ["We sell R&D and", "No."],
    ],
    [
      "1\n00:00:01,000 --> 00:00:02,000\nAnn Roe: We need\n\n2\n00:00:02,000 --> 00:00:03,000\nAnn Roe: 12\n\n3\n00:00:03,000 --> 00:00:04,000\nBo: Yes.",
      ["Ann Roe: We need 12", "Bo: Yes."],
    ],
    ["Ann Roe  0:03\nWe start at 9:30 and\nBo  1:10\nthat is fine.", ["We start at 9:30 and", "that is fine."]],
    ["**Ann** (12:03): One.\n\n**Bo** (12:09): Two.\n\n**Ann** (12:30): Three.", ["One.", "Two.", "Three."]],
    ["Ann Roe 12:03\nWe agree.\n\nBo Li 12:09\nSo do we.", ["We agree.", "So do we."]],
    ["[00:00:05] Ann: Hello\n[00:00:09] Bo: Hi", ["Ann: Hello", "Bo: Hi"]],
    ["0:00\ntoday we build\n0:04\na small shed.", ["today we build a small shed."]],
    ["0:00 Intro\n\n2:14 Setup", ["0:00 Intro", "2:14 Setup"]],
    ["Ann Roe 9:02 AM\nIt came.\n\nBo Li 9:03 AM\nGood.", ["It came.", "Good."]],
    ["Lunch 12:30\n\nKeynote 14:00\n\n15:00 UTC", ["Lunch 12:30", "Keynote 14:00", "15:00 UTC"]],
  ],
  ["markdown", "text"],
);

testCases(
  "PDF exports",
  [
    [
      "Staff may park in the yard of the\n\nPage 2 of 9\n\n\fNorth wing on Sundays.",
      ["Staff may park in the yard of the North wing on Sundays."],
    ],
    [
      "The deposit is returned within ten working\n\ndays of the end of the lease unless some\n\ndamage is found.",
      ["The deposit is returned within ten working days of the end of the lease unless some damage is found."],
    ],
    ["You can install the tool with\n\nnpm install tool", ["You can install the tool with", "npm install tool"]],
    [
      "a. The first of the items in this long list\n\nb. Another",
      ["a. The first of the items in this long list", "b. Another"],
    ],
    ["Next steps\n\nnothing is planned.", ["Next steps", "nothing is planned."]],
    ["The infor-\nmation on Castle-\nford is well-\nknown.", ["The information on Castleford is well-known."]],
    [
      "An Anglo-\nSaxon pre-\nand post-war day-to-\nday co-\nop is a co-op.",
      ["An Anglo-Saxon pre- and post-war day-to-day co-op is a co-op."],
    ],
    [
      "It fell.[note 2][a] It rose.[dubious – discuss] So.",
      ["It fell.[note 2][a]", "It rose.[dubious – discuss]", "So."],
    ],
  ],
  ["markdown", "text"],
);

test.each([
  ["It is ~on Monday~ on Friday.", ["on Monday"]],
  ["It takes ~5 to ~10 ms (~3%) in ~/a and ~/b.", []],
])("the struck text of %j", (input, expected) => {
  const { text, struck } = parseDocument(input, "markdown").sentences[0]!;
  expect(struck.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test.each([
  ["Ann Roe 0:03\nHello.", "Ann Roe"],
  ["WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann Roe>Hello.", "Ann Roe"],
  ["- Hello.\n  owner:: Ann Roe", "Ann Roe"],
  ["+-----+\n| 412 |\n+-----+", "412"],
])("otherText of %j has %j", (input, expected) => {
  expect(parseDocument(input, "markdown").otherText).toContain(expected);
});

test("a MyST admonition's sentences have its title as their callout", () => {
  const { sentences } = parseDocument("```{admonition} Summary\nOne.\n```\n\n```{tip}\nTwo.\n```", "markdown");
  expect(sentences.map(({ block }) => block.callout)).toEqual(["Summary", "tip"]);
});

describe("properties", () => {
  const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };
  const format = fc.constantFrom<Format>("markdown", "mdx");
  const delimiters = [
    ["<div hidden>", "</div>"],
    ["{--", "--}"],
    ["{>>", "<<}"],
    ["{/*", "*/}"],
    ["%%", "%%"],
    ["\\begin{align}", "\\end{align}"],
    [":LOGBOOK:", ":END:"],
    ["{% comment %}", "{% endcomment %}"],
  ] as const;

  test("closed markup hides its content and nothing else", () => {
    const property = fc.property(fc.array(fc.constantFrom(...delimiters)), format, (pairs, format) => {
      const input = pairs
        .map(([opening, closing], index) => `${opening}\nNo.\n\nNo.\n${closing}\n\nYes ${index}.`)
        .join("\n\n");
      expect(getSentences(input, format)).toEqual(pairs.map((_, index) => `Yes ${index}.`));
    });
    fc.assert(property, settings);
  });

  test("unclosed markup hides no later paragraph", () => {
    const property = fc.property(fc.shuffledSubarray([...delimiters]), format, (pairs, format) => {
      const input = pairs.map(([opening], index) => `${opening}\n\nYes ${index}.`).join("\n\n");
      expect(getSentences(input, format)).toEqual(expect.arrayContaining(pairs.map((_, index) => `Yes ${index}.`)));
    });
    fc.assert(property, settings);
  });

  test("any mix of dialects gives ordered ranges and no mask character", () => {
    const fragments = [
      ...delimiters.flat(),
      ...[
        "Word",
        "word",
        "of the",
        "2",
        ". ",
        " ",
        "    ",
        "\t",
        "\n",
        "\n",
        "\n\n",
        "-\n",
        "> ",
        "- ",
        ": ",
        "# ",
        "~",
        "^",
        "`",
      ],
      ...[
        "```{note}",
        "```",
        ":::{tip}",
        ":class: a",
        "<Tab>",
        "</Tab>",
        "<sup>",
        "</sup>",
        "<p>",
        "<a b>",
        "{++",
        "++}",
      ],
      ...[
        "export {",
        "}",
        "\\item",
        "a:: ",
        "Ann 0:01",
        "0:02",
        "WEBVTT\n",
        "<v A>",
        "{ref}`a`",
        "$$",
        "\\emph{",
        "+--+\n|a|\n+--+",
      ],
    ];
    const input = fc
      .array(fc.constantFrom(...fragments), { maxLength: 30, size: "max" })
      .map((parts) => parts.join(""));
    const property = fc.property(input, fc.constantFrom<Format>("markdown", "mdx", "text"), (source, format) => {
      let previousEnd = 0;
      for (const { text, start, end } of parseDocument(source, format).sentences) {
        expect(previousEnd <= start && start < end && end <= source.length).toBe(true);
        expect(text).toBe(text.trim().replace(/[\s\0]+/g, " "));
        previousEnd = end;
      }
    });
    fc.assert(property, settings);
  });
});

testCases("prose that resembles a property or a comment", [
  ["std:: is the namespace of the library."],
  [
    "Call it with the\nFoo:: prefix and any name\nthat the class has.",
    ["Call it with the Foo:: prefix and any name that the class has."],
  ],
  ["Write 5%% for the rate and 10%% for the limit."],
]);

testCases("text of zero opacity or font size", [
  ['It is <span style="opacity: 0">not </span>ready.', ["It is ready."]],
  ['<p style="font-size:0px;color:red">It is hidden.</p>\n\nIt is ready.', ["It is ready."]],
  ['<p style="visibility: collapse">It is hidden.</p>\n\nIt is ready.', ["It is ready."]],
  ['<p style="opacity:0.5;font-size:0.8em">It is ready.</p>', ["It is ready."]],
]);

testCases(
  "notes in lowercase",
  [
    [
      "Discussed the roadmap with the platform team today\n\nneed to follow up with Bob.",
      ["Discussed the roadmap with the platform team today", "need to follow up with Bob."],
    ],
    [
      "The deposit is returned within ten working\n\n7\n\ndays of the end of the lease.",
      ["The deposit is returned within ten working days of the end of the lease."],
    ],
    [
      "Things to remember for the trip to the coast next week\n\nask the neighbour. she has the keys",
      ["Things to remember for the trip to the coast next week", "ask the neighbour.", "she has the keys"],
    ],
  ],
  ["markdown", "text"],
);

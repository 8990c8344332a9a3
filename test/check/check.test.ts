import { expect, test } from "vitest";
import { checkSummary } from "../../src/check/check.js";
import { mayHoldSummary } from "../../src/check/labels.js";
import { SUMMARY_END, SUMMARY_START } from "../../src/text/markers.js";

const BODY =
  "The harbour board met in Kelby on Monday. It voted to spend 40 million on dredging. Work starts in spring.";
const CLAIM = "The board voted to spend 45 days on dredging.";
const check = (text: string) => checkSummary(text, "markdown").lines;

test.each([
  ["a heading", `# Harbour\n\n## Summary\n\n${CLAIM}\n\n## Detail\n\n${BODY}`],
  ["a numbered heading", `## 1. Executive summary:\n${CLAIM}\n### Detail\n${BODY}`],
  ["a heading at the end", `${BODY}\n\n## 📝 TL;DR\n\n- ${CLAIM}`],
  ["a heading and a divider", `Abstract\n========\n\n${CLAIM}\n\n---\n\n${BODY}`],
  ["a bold label", `**TL;DR:** ${CLAIM}\n\n${BODY}`],
  ["a bold label with no colon", `> **Summary** ${CLAIM}\n\n${BODY}`],
  ["a plain label", `tl;dr - ${CLAIM}\n\n${BODY}`],
  ["a label with a semicolon", `**TL;DR**; ${CLAIM}\n\n${BODY}`],
  ["a label with a stop", `**Abstract.** ${CLAIM}\n\n${BODY}`],
  ["a label on its own line", `**Summary**\n\n${CLAIM}\n\n${BODY}`],
  ["a label above a list", `TL;DR:\n\n- ${CLAIM}\n\n${BODY}`],
  ["a callout", `> [!summary]\n> ${CLAIM}\n\n${BODY}`],
  ["an admonition", `!!! note "TL;DR"\n\n    ${CLAIM}\n\n${BODY}`],
  ["details", `<details><summary>TL;DR</summary>\n\n${CLAIM}\n\n</details>\n\n${BODY}`],
  ["YAML", `---\nsummary: "${CLAIM}"\nx: 1\n---\n${BODY}`],
  ["a YAML block", `---\nsummary: >\n  ${CLAIM}\n---\n${BODY}`],
  ["a YAML list", `---\nsummary:\n  - ${CLAIM}\n---\n${BODY}`],
  ["a YAML list of quoted lines", `---\nsummary:\n  - "${CLAIM}"\n---\n${BODY}`],
  ["Hugo's params table", `+++\n[params]\nauthor = "Ann"\nsummary = "${CLAIM}"\n+++\n${BODY}`],
  ["a dotted TOML key", `+++\nparams.summary = "${CLAIM}"\n+++\n${BODY}`],
  ["an inline TOML table", `+++\nparams = { description = "${CLAIM}" }\n+++\n${BODY}`],
  ["Zola's extra table", `+++\n[extra]\nsummary = ["${CLAIM}"]\n+++\n${BODY}`],
  ["TOML", `+++\nsummary = """\n${CLAIM}\n"""\n+++\n${BODY}`],
  ["JSON", `{ "summary": "${CLAIM}" }\n\n${BODY}`],
  ["a description", `---\nOwner(s): Ida\ndescription: ${CLAIM} # 45\n---\n${BODY}`],
  ["a subheading", `## Summary\n\n### Vote\n\n${CLAIM}\n\n## Detail\n\n${BODY}`],
  ["the inserted block", `${SUMMARY_START}\n- ${CLAIM}\n${SUMMARY_END}\n\n${BODY}`],
])("a summary is found by %s", (_, lf) => {
  for (const text of [lf, lf.replaceAll("\n", "\r\n")]) {
    const lines = check(`\uFEFF${text}`);
    expect(lines.map((line) => [line.text, text.slice(line.start, line.end)])).toEqual([[CLAIM, CLAIM]]);
    expect(lines[0].findings).toEqual([{ word: "45", start: text.indexOf("45"), end: text.indexOf("45") + 2 }]);
    expect(mayHoldSummary(text)).toBe(true);
  }
});

test("a summary is found in plain text", () => {
  expect(checkSummary(`SUMMARY\n\n${CLAIM}\n\n${BODY}`, "text").lines).toMatchObject([
    { text: CLAIM, unsupported: ["45"] },
  ]);
});

test.each([
  ["no summary", BODY],
  ["a word that is no label", `Abstract classes cost 45 bytes.\n\n**Summary** tables hold 45 rows.\n\n${BODY}`],
  ["a heading about something else", `## Summary statistics\n\n${CLAIM}\n\n## More\n\n${BODY}`],
  ["a table of contents", "# Summary\n\n- [Chapter 1](a.md)\n- [Chapter 2](b.md)"],
  ["an empty section of a template", `## Summary\n\n<!-- Write it here. -->\n\n## Detail\n\n${BODY}`],
  ["invalid front matter without a summary", `---\ntitle: a: b\n---\n${BODY}`],
])("nothing is checked in %s", (_, text) => {
  expect(checkSummary(text, "markdown")).toMatchObject({ lines: [], skipped: [] });
});

test.each([
  ["no prose or table outside", `# Summary\n\n${CLAIM}`],
  ["no prose or table outside", `# Summary\n\n## Cost\n\n${CLAIM}`],
  ["YAML front matter cannot be parsed", `---\nsummary: Note: ${CLAIM}\n---\n${BODY}`],
  ["TOML front matter cannot be parsed", `+++\nsummary = ${CLAIM}\n+++\n${BODY}`],
  ["no sentence or table row", `## Summary\n\n    45 days\n\n## Detail\n\n${BODY}`],
])("a summary that cannot be checked is reported: %s", (reason, text) => {
  expect(checkSummary(text, "markdown").skipped).toMatchObject([{ reason: expect.stringContaining(reason) }]);
});

test.each([
  [
    "subsections",
    `## Summary\n\nIt met.\n\n### A\n\nIt took 45 days.\n\n---\n\n### B\n\nIt was in Oslo.\n\n## C\n\n${BODY}`,
  ],
  ["a table", `## Summary\n\n| Days | Town |\n| - | - |\n| 45 | Oslo |\n\n## Detail\n\n${BODY}`],
  [
    "repeated labels",
    ["It took 45 days.", "It met.", "It was in Oslo."].map((line) => `Summary: ${line}\n\n${BODY}\n\n`).join(""),
  ],
  ["list items", `- Summary: It took 45 days.\n- ${BODY}\n- TL;DR:\n  - It was in Oslo.`],
  ["a document that is a table", "TL;DR: It took 45 days in Oslo.\n\n| Days | Town |\n| - | - |\n| 40 | Kelby |"],
])("every part of a summary is checked: %s", (_, text) => {
  expect(check(text).flatMap(({ unsupported }) => unsupported)).toEqual(["45", "Oslo"]);
});

test.each([
  ["The fault hit 15% of shops.", "The fault hit 62% of shops. The pool has 15 sockets.", "15"],
  ["The fault hit 15% of shops.", "The fault hit 62% of shops. The disk was 15% full.", "15"],
  ["The fault hit 15 shops.", "The fault hit 62 shops and 15 vans.", "15"],
  ["The fault hit 15 shops.", "The fault hit many shops. The pool has 15 sockets.", "15"],
  ["The outage lasted 15 minutes.", "The outage lasted 62 minutes. The call lasted 15 minutes.", "15"],
  ["The outage lasted 15 hours.", "The outage lasted 15 minutes.", "15"],
  ["The outage hit 15 servers.", "Several servers failed. The pool has 15 connections.", "15"],
  ["The firm hired 40 developers.", "We hired 12 engineers. The office has 40 desks.", "40"],
  ["The licence costs $15.", "The licence costs $62. Lunch was $15.", "15"],
  ["The proxy listens on port 81.", "The proxy listens on port 80. The database uses port 81.", "81"],
  ["The bridge opened in 1990.", "The bridge opened in 1987. Our firm was founded in 1990.", "1990"],
])("the number in %j is unrelated to its use in %j", (claim, body, word) => {
  expect(check(`TL;DR: ${claim}\n\n${body}`)[0].findings).toMatchObject([{ word, unrelated: true }]);
});

test.each([
  ["The fault hit 15% of shops.", "The fault hit 15 percent of shops. The disk was 62% full."],
  ["The fault hit 10% of shops or more.", "The fault hit 10 to 15% of shops."],
  ["The team has 5 people.", "The team has five members."],
  ["The outage lasted 62 minutes and the call 15 minutes.", "The outage lasted 62 minutes. A call took 15 minutes."],
  ["The error rate was 15%.", "It failed.\n\n| Error rate | Day |\n| - | - |\n| 15 | Monday |"],
  ["Two servers failed.", "Both servers failed. It has 2 doors."],
  ["It followed 240 people for 18 months.", "The trial enrolled 240 patients. Follow-up lasted 18 months."],
  ["Two people were killed and five injured.", "A fire started. Five people were hurt and two died."],
  ["The crossing dates from 1932.", "The bridge was built in 1932. It was repainted in 2010."],
  ["Nine engineers delivered 14 improvements.", "We shipped 14 features. The team grew to 9."],
  ["Fifteen people will meet on Friday at 14:00.", "The meeting is at 2 pm on Friday. We have 15 attendees."],
  ["Approval is up 5 points.", "Support rose by 5 percentage points."],
  ["The pool has 15 sockets.", "## Pool\n\nThe limit is 15."],
])("the numbers in %j are supported by %j", (claim, body) => {
  expect(check(`TL;DR: ${claim}\n\n${body}`)[0].findings).toEqual([]);
});

test("evidence lies outside the summary, and has the numbers of split", () => {
  const { document, lines } = checkSummary(
    `## Summary\n\nIt voted to spend 40 million.\n\n## Detail\n\n${BODY}`,
    "markdown",
  );
  expect(lines).toMatchObject([{ style: "rewrite", source: { number: 3 }, findings: [] }]);
  for (const { number, text } of lines[0].evidence) expect(document.sentences[number - 1].text).toBe(text);
});

test("front matter, tables and code support a summary, but another summary does not", () => {
  const text = `---\nauthor: Imre\nsummary: It was Oslo.\n---\nTL;DR: It was Imre, on port 8080, in Oslo.\n\n${BODY}\n\n    port 8080\n`;
  expect(check(text).map(({ unsupported }) => unsupported)).toEqual([["Oslo"], ["Oslo"]]);
});

test("a finding points at the word and not into a link's target", () => {
  const text = `TL;DR: The [board](http://x/45) voted for 145 or **45** boats.\n\n${BODY} It wants 145 boats.`;
  expect(check(text)[0].findings).toMatchObject([{ start: text.indexOf("**45") + 2 }]);
});

test("findings follow their words over line ends and markup, and each has its own place", () => {
  const text = `> TL;DR: It is **45**\n> million in Oslo, not in Oslo.\n\n${BODY}`;
  const { findings } = check(text)[0];
  expect(findings.map(({ start, end }) => text.slice(start, end))).toEqual(["45**\n> million", "Oslo", "Oslo"]);
  expect(findings[2].start).toBe(text.lastIndexOf("Oslo"));
});

test("the summary of the document and of each chapter is checked", () => {
  const chapters = `## Chapter\n\n${BODY}\n\n### Summary\n\nIt took 99 days.\n\n`.repeat(3);
  expect(check(`## Summary\n\n${CLAIM}\n\n${chapters}`)).toMatchObject(
    [["45"], ["99"], ["99"], ["99"]].map((unsupported) => ({ unsupported })),
  );
});

test("a summary of over 500 sentences is checked up to there, and the rest is reported", () => {
  const summaryOf = (sentences: number) => `## Summary\n\n${`${CLAIM} `.repeat(sentences)}\n\n## Detail\n\n${BODY}`;
  expect(check(summaryOf(500))).toHaveLength(500);
  const { lines, skipped } = checkSummary(summaryOf(501), "markdown");
  expect(lines).toHaveLength(500);
  expect(skipped).toMatchObject([{ reason: expect.stringContaining("501 sentences, over the limit of 500") }]);
});

test("struck-out text supports nothing", () => {
  const [line] = check(`TL;DR: The fee is 40 pounds.\n\n## Detail\n\nThe fee is ~~40~~ 55 pounds. It is due in May.`);
  expect(line.findings.map(({ word }) => word)).toEqual(["40"]);
});

test("other fields of a TOML params table are evidence, and nested tables hold no summary", () => {
  const fields = `[params]\nauthor = "Ann Verity"\nsummary = "Ann Verity reports on dredging."\n[params.cover]\ndescription = "Boats in Oslo."`;
  expect(check(`+++\n${fields}\n+++\n${BODY}`)).toMatchObject([
    { text: "Ann Verity reports on dredging.", findings: [] },
  ]);
});

test.each([
  ["at 00:12:03", []],
  ["at 00:14:09", ["00:14:09"]],
  ["12 times", ["12"]],
])("a log's timestamps are evidence for times only: %s", (phrase, expected) => {
  const log = "00:12:03 The alert fired for the database.\n\n00:31:44 Alice restarted the primary.";
  const [line] = check(`TL;DR: The alert fired ${phrase}.\n\n${log}`);
  expect(line?.findings.map(({ word }) => word)).toEqual(expected);
});

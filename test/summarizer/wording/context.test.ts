import { describe, expect, test } from "vitest";
import { Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";
import { allowedLines } from "./lines.js";

describe("a line says what it is about", () => {
  test.each([
    ["# Shed\n\n**Goals**\n\n- Every tool has a hook.", "Goals: every tool has a hook."],
    ["# Kiln\n\n## var pipe = streamOf(a, b)\n\nReturn a paused stream.", "streamOf returns a paused stream."],
    ["# Minutes\n\n## Pond lights garden#4\n\nConsensus: we wait a year.", "Pond lights (Consensus): we wait a year."],
    ["# Minutes\n\n## Pond lights\n\nThe decision is to wait a year.", "Pond lights: the decision is to wait a year."],
    ["# kiln\n\n## walk(path)\n\nNote: Excludes the hidden files.", "walk excludes the hidden files."],
    ["# kiln\n\n## Parameters\n\n- Old files are kept.", "Old files are kept."],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));

  test.each([
    "Run it:\n\n    LIMIT=4 kiln\n\nThe LIMIT variable is set to four.",
    "Run it:\n\n    kiln | sort\n\nI added `| sort` at the end.",
    "Run it:\n\n    kiln\n\nWhen I click the button the page turns red.",
    "- Should we move the shed?\n  - no objections were raised",
    "The cover story has a fine image.\n\n> The town is a sleeping cat.",
    "Tentatively moved to June 3.",
    "One day, the firm's owner called her.",
    "I uploaded that file to the archive.",
    "In this release, that `Lid` type is stable.",
    "The plugins it installs come from a mirror.",
    "We can change the default here.",
    "Most commands in the previous script need a login.",
    "The job runs\n\n    kiln\n\nand the log is kept.",
    "Which gives me a second shell.",
    "From 1 March it is limited to ten guests.",
    "All were caught within an hour.",
  ])("%j makes no line", (markdown) => expect(allowedLines(markdown)).toEqual([]));

  test("the first item alone does not stand for its list", () => {
    const item = `- ${"a very long and winding path ".repeat(4)}`;
    expect(allowedLines(`The garden has several parts:\n\n${item}\n${item}`, [1])).toEqual([]);
  });
});

test.each([
  ["If a pump is loud at night it's probably because the seal is worn.", /probably\.$/],
  ["While you are in the cellar, you cannot get a signal on the phone.", /^You/],
  ["The charter sets out the old aims of speed, cutting waste, and public safety.", /speed\.$/],
  ["We plan two talks:\n\n- May 4: a tour of the pond\n- May 9: a talk on the bees", /May \d(?!:)/],
  ["The beans grow up the fence together—very tall and very fast.", /— /],
  ["# pond-lights\n\nPond lights, as seen in old gardens, in JavaScript.", /lets you/],
])("a shorter %j stays whole", (markdown, fault) => {
  const lines = allowedLines(markdown, [1]);
  expect(lines).not.toEqual([]);
  for (const line of lines) expect(line).not.toMatch(fault);
});

test("a word before 'I' is no name", () => {
  expect(allowedLines("The pump was too loud at night. Today I found a quieter motor.", [1, 2])).toEqual([
    "The pump was too loud at night, and today I found a quieter motor.",
  ]);
});

test.each([
  ["## One\n\nThe club bought a pump.\n\n## Two\n\nA neighbour once repaired the pump.", true],
  ["## One\n\nThe club bought a pump.\n\n## Two\n\nThe pump fills the pond.", false],
  ["## One\n\nThe club bought a hose.\n\n## Two\n\nA neighbour repaired the hose.", true],
  ["A filter designed for small ponds and tanks.\n\n## Two\n\nThe filter needs no power.", true],
  ["The club bought a hose.\n\nThe choir is away.", true],
  ["The club bought a hose. The choir is away.", false],
  [
    `The club bought ${"a long and heavy hose with ".repeat(4)}a tap. The hose lies in the old shed behind the pond at the far end of the garden.`,
    true,
  ],
  ["- The hose is new.\n- The gate is open.", false],
])("sentences are joined unasked only if they are short and belong together: %j", (markdown, abrupt) => {
  const document = parseDocument(`# Our pump\n\n${markdown}`, "markdown");
  expect(new Wordings(document).standalone(document.sentences).abrupt).toBe(abrupt);
});

test("a verb inside a name is no verb", () => {
  for (const line of allowedLines("Kiln Parse is a fast reader. Kiln Parse can read from a stream.", [1, 2]))
    expect(line).not.toContain("and Parse");
});

test("'only you also need' keeps the word that makes 'only' a 'but'", () => {
  expect(allowedLines("The gate opens. Only you also need a key.").join()).toContain("only you also need");
});

import { describe, expect, test } from "vitest";
import { Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";
import { allowedLines } from "./lines.js";

describe("a sentence that points at something unnamed makes no line", () => {
  test.each([
    "You can mend that using a patch.",
    "I opened that gate and let the geese out.",
    "The club waits until that meeting is over.",
    "For now, that is enough for the whole club.",
    "The club wants to run that same course in May.",
    "It's useful for keeping the pond clean.",
    "During the storm, it flooded the cellar.",
    "The crowd halted his cart on the bridge.",
    "The nine will move to the north plot.",
    "Fifteen happened in the morning.",
    "Each gets a new label.",
    "One failed in November.",
    "If yours is broken, call the office.",
    "Bookings there fell by a fifth.",
    "No other shed is affected.",
    "The next morning a pipe burst in the cellar.",
    "Until then, nobody may use the ladder.",
    "We will do the same for the north plot.",
    "We will take the third option.",
    "I thought the gate was locked on Sundays.",
    "# Pond\n\n## You may need a new pump if…\n\n- You spend two hours a day on the pond.",
    "Ask the model for a motto:\n\n```\nask motto\n```\n\n> The club is the finest in the land.",
    "You are, as long as you sign the book.",
    "We bought a pump. We dug a pond. We laid a path.\n\nIt cost $400 in all.",
    "The rules:\n\n- Guests sign the book.\n- Dogs stay on a lead.\n\nNight visits do not meet this rule.",
  ])("%j", (markdown) => expect(allowedLines(markdown)).toEqual([]));

  test.each([
    "The two sheds will move to the north plot.",
    "One can see the pond from the gate.",
    "The keeper lost his keys on the bridge.",
    "The survey showed that water is scarce.",
    "It is hard for guests to find the gate.",
    "Of the ten boats, three are sound.",
  ])("but %j does", (sentence) => expect(allowedLines(sentence)).toContain(sentence));
});

test.each([
  ["A review will start on Monday, and no final decision will be taken until it is complete.", /^No final/],
  ["# Kiln 2\n\nKiln adds `sort` for old photos. It works like a sieve.", /Kiln works/],
  ["Just one snag: the pump is loud. You can wrap the motor in felt.", /snag/],
  ["The flag checks the whole file for faults. You can run it like this:\n\n    kiln", /run it\.$/],
  ["Things that help with that:\n\n- big pots\n- a mulch", /that big/],
])("no line from %j matches %s", (markdown, fault) => {
  for (const line of allowedLines(markdown)) expect(line).not.toMatch(fault);
});

describe("a sentence keeps its label", () => {
  test.each([
    ["**4. Water.** The bill has doubled.", "Water: the bill has doubled."],
    ["**Water.** The water bill has doubled.", "The water bill has doubled."],
    ["# Help\n\n## Lost your card?\n\nCall the office.", "Lost your card: call the office."],
    ["# Help\n\n## I clicked a link.\n\nCall the office.", "I clicked a link: call the office."],
    ["# Notes\n\n## pond-team\n\n- The pond is dry.", "pond-team: the pond is dry."],
    ['"Move the shed" garden#12\n\nThe vote is on Friday.', "Move the shed: the vote is on Friday."],
    ["# Marks\n\n## Rubric\n\n### Short\n\nNo essay is over a page.", "Rubric: no essay is over a page."],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));

  test("a signed paragraph is its signer's", () => {
    expect(allowedLines("We need more bees. _Ann Lee, head gardener_", [1])).toEqual(["Ann Lee: we need more bees."]);
  });

  test.each([
    ["The grant has these conditions:\n\n1. The club owns the shed.", /conditions/],
    ["Ann went through last year:\n\n- The fair made a loss.", /last year/],
    ["You will need:\n\n- A hose\n- A pump fitted with a filter", /need/],
  ])("%j keeps its lead-in", (markdown, lead) => {
    for (const line of allowedLines(markdown)) expect(line).toMatch(lead);
  });

  test.each([
    "# Hiring\n\n## The stages\n\n1. A short call with the head gardener about pay\n2. A day in the garden with the whole crew",
    "# Pages\n\n## When you have read it, either:\n\n- Update the page with all of your own edits",
    "The keeper will do one of the following:\n\n- Lock the gate",
    "- [Drop the old pump](https://example.org)\n  This fixes a leak in the cellar.",
  ])("%j gives no part as the whole", (markdown) => expect(allowedLines(markdown)).toEqual([]));

  test("a title in bold is no command", () => {
    expect(allowedLines("**Add a second pond to the north plot** #12\n\n- The club is unsure.", [1])).toEqual([]);
  });
});

describe("lists", () => {
  const long = "along the very long and winding path that leads to the old north gate of the garden";
  test("a counted pair is given whole", () => {
    for (const line of allowedLines(`We have two plans:\n\n- a hedge ${long}\n- a ditch ${long}`, [2]))
      expect(line).toMatch(/hedge.*ditch/);
  });

  test("some of several clauses are not spliced", () => {
    const markdown = `The club agreed that:\n\n1. The gate will be oiled.\n2. The shed will be painted.\n3. A hedge will be planted ${long} ${long}.`;
    expect(allowedLines(markdown, [1])).toEqual([
      "The club agreed that the gate will be oiled and the shed will be painted, among other things.",
    ]);
  });
});

describe("joins", () => {
  test.each([
    ["We take names until May, and the vote follows in June. We will announce the result.", /June, and will/],
    ["The geese move first. Reopen this if the pond freezes.", /and reopen/],
    ["Sadly the shop has no hose. The pump works well.", /, and the pump/],
    ["# Club\n\n## Talks\n\n- May 4: a tour of the pond.\n- May 9: a talk on the bees.", /\(May 4\).*; May 9/],
  ])("%j never reads %s", (markdown, fault) => {
    for (const line of allowedLines(markdown, [1, 2])) expect(line).not.toMatch(fault);
  });

  test.each([
    "We keep the tools in the shed.\n\nThe choir is away.\n\nThe shed needs a roof.",
    "Remove the valve. Wait for an hour. Replace the valve.",
  ])("the ends of %j are not joined unasked", (text) => {
    const document = parseDocument(text, "markdown");
    expect(new Wordings(document).standalone([document.sentences[0], document.sentences[2]]).abrupt).toBe(true);
  });
});

test.each(["Photo: Ann Lee opens the new shed.", "fn fill() { let depth = 22; }"])("%j is not worth saying", (text) => {
  const document = parseDocument(text, "markdown");
  expect(new Wordings(document).isWorthSaying(document.sentences[0])).toBe(false);
});

test.each([
  ["The office issues a new Harbour (interim) pass to each guest who asks for one at the gate.", "(interim)"],
  [
    "# Shed\n\n## Drain the water from the spare north tank\n\n1. Shut the gate.\n2. Enter the names of all helpers in the book.",
    "spare north tank",
  ],
  ["A buddy will sit in the same room as the new joiner eg: a new cook would sit with a cook.", "new cook"],
  ["# pond-kit\n\nIt has two parts.\n\n## csv\n\nThis module is slow on large files.", "csv"],
  ["# Announcing Kiln 1.2.0\n\n## Glaze queue rewritten\n\nThis release contains no API changes.", "Glaze queue"],
  [
    "The team was told that the tool wrongly rewrote the addresses of outside stores using the new protocol.",
    "using the new",
  ],
  ["Teach your editors to use the plain and common terms along with the official terms.", "official"],
  ["# Chores\n\n- [x] Update the board with the new plots", "Done"],
])("every line for %j keeps %j", (markdown, kept) => {
  const lines = allowedLines(markdown);
  expect(lines).not.toEqual([]);
  for (const line of lines) expect(line).toContain(kept);
});

test.each([
  ["While a flat list works for many clubs, sometimes it helps to group the tools by shed.", "it helps group"],
  ["The pump runs once prior to water returning to the pond.", "before water"],
  ["We encourage you to report any damage to the keeper of the shed.", "Report"],
  [
    "Members may ask us to remove data that is private (secret and a risk to safety), but that is not their own.",
    "private,",
  ],
  ["getGate: returns the gate.  \ngetKey: returns the key. If the shed has no key, a spare is made.", "getGate"],
  ["- `low water`. This means the pond is losing more than it gains.", "The pond is losing"],
  ["# Lists\n\n## What to avoid\n\nThe list should hold items that apply to all.", "avoid"],
  ['# Notes\n\n## "fn() -> Out is a valid type" rust#82\n\nThere is a patch for the compiler.', "fn:"],
])("no line for %j has %j", (markdown, wrong) => {
  expect(allowedLines(markdown).join("\n")).not.toContain(wrong);
});

test.each([
  ["There are two sheds on the plot. There is a pump by the pond.", [1, 2], /there is a pump/],
  ["The flag turns warnings into errors. Which means you can study them later.", [1, 2], /errors, which means/],
  [
    "# Club\n\nThe club has opened a shed.\n\n## Faults\n\nHeavy rain has spoiled most of the seeds.",
    [1, 2],
    /; separately, heavy rain/,
  ],
])("every join of %j is sound", (markdown, numbers, sound) => {
  const lines = allowedLines(markdown, numbers);
  expect(lines).not.toEqual([]);
  for (const line of lines) expect(line).toMatch(sound);
});

import { describe, expect, test } from "vitest";
import { allowedLines } from "./lines.js";

describe("a sentence keeps what it stands under", () => {
  test.each([
    ["- Mobile app\n  - The release is frozen.", "Mobile app: the release is frozen."],
    ["- Option B (rejected)\n  - We rent a second hall.", "Option B (rejected): we rent a second hall."],
    ["- If the vendor is late\n  - We cancel the order.", "If the vendor is late: we cancel the order."],
    ["# Plan\n\n## Non-goals\n\n### Storage\n\nWe replace the queue.", "Non-goals: we replace the queue."],
    ["# Plan\n\n## Non-goals\n\n### Features\n\n- Offline maps for phones", "Non-goals: offline maps for phones."],
    ["# Plan\n\n## Rejected\n\nWe buy:\n\n- a van\n- a shed", "Rejected: we buy: a van and a shed."],
    ["# Plan\n\n## Option 2\n\nWe rent a second hall.", "Option 2: we rent a second hall."],
    ["# Log\n\n## 2.0.0\n\n### Fixed\n\n- The app loses the last row.", "Fixed in 2.0.0: the app loses the last row."],
    [
      "# Log\n\n## 2.0.0\n\n### Fixed\n\n- The app now keeps the last row.",
      "In 2.0.0, the app now keeps the last row.",
    ],
    ["Suppose the pump fails. The tank runs dry.", "Suppose the pump fails; the tank runs dry."],
    ["# Kiln\n\n## Windows\n\n### Setup\n\nThe service needs a restart.", "Windows: the service needs a restart."],
    ["# Kiln\n\n## Windows\n\nWindows asks for a restart.", "Windows asks for a restart."],
    ["# Kiln on Linux\n\n## Linux\n\nThe service needs a restart.", "The service needs a restart."],
    ["# Kiln\n\n## Sliding windows\n\nEach sum covers ten rows.", "Each sum covers ten rows."],
    [
      "# Fees\n\n## Free plan\n\nText.\n\n## Team plan\n\nReports arrive every hour.",
      "Team plan: reports arrive every hour.",
    ],
    ["# Fees\n\n## Guests\n\nThe fee is $5.", "Guests: the fee is $5."],
    ["# Help\n\n## If the card is lost\n\nThe fee is $5.", "If the card is lost, the fee is $5."],
    ["# Style\n\n## Before\n\nForms shall be submitted.", "Before: forms shall be submitted."],
    ["# Fees\n\n## Example\n\nA member pays $40 a year.", "Example: a member pays $40 a year."],
    ["# Kiln\n\n## Future work\n\nThe cache lives on a server.", "Future work: the cache lives on a server."],
    ["# Log\n\n## Unreleased\n\n- The button shows the progress.", "Unreleased: the button shows the progress."],
    ["# Changelog\n\n## Kiln 4.2\n\n- Tags now ignore case.", "In 4.2, tags now ignore case."],
    ["Priya: The bins are small. We should buy a shed.", "Priya: we should buy a shed."],
    [
      "- Billing: on hold\n  - The vendor is late.\n    - The launch moves to May.",
      "Billing: the launch moves to May.",
    ],
    ["# Names\n\n## 2. Naming gems\n\nUse short words only.", "Naming gems: use short words only."],
    [
      "# Storing pears and apples\n\n## Storing pears\n\nText.\n\n## Storing apples\n\nThe cellar stays dry.",
      "Storing apples: the cellar stays dry.",
    ],
    ['# Minutes\n\n## "Move the shed" garden#12\n\nThe vote is on Friday.', "Move the shed: the vote is on Friday."],
    ['- "Move the shed" garden#12\n  - The vote is on Friday.', "Move the shed: the vote is on Friday."],
    ["Memo 4 was accepted. This memo ends the fee.", "Memo 4 was accepted, and this memo ends the fee."],
    ["# Kiln\n\n## Backups\n\nThe script runs every night.", "Backups: the script runs every night."],
    ["# Kiln\n\n## Overview\n\nUse short words only.", "Use short words only."],
    ["If the pump fails, call us. The tank will run dry.", "If the pump fails, call us; the tank will run dry."],
    ["# Kiln\n\nKiln is fast.\n\n> Note: the cache needs a disk.", "The cache needs a disk."],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));

  test.each([
    "A neighbour wrote:\n\n> The garden attracts rats.",
    "Opinions differ.\n\n> We dislike gardens. The garden attracts rats.",
    'A neighbour wrote, "The soil is poor. The garden attracts rats.',
    "The program printed this:\n\n> - The soil is poor.\n> - The garden attracts rats.",
    "The rules below apply only to tenants.\n\nThe shed is locked.\n\nThe fee is $5.",
    "We hope to visit other gardens. Probably starting with the school's, to learn from it.",
    "Imagine a small town. The pump fails. The tank runs dry.",
  ])("%j is not the document's claim", (markdown) => expect(allowedLines(markdown)).toEqual([]));

  test("a verdict above its items is not given without them", () => {
    expect(allowedLines("# Minutes\n\n## Ideas\n\n- out of reach for this year\n  - a pond\n  - a well", [1])).toEqual(
      [],
    );
  });

  test("a clause that completes its noun is not cut off", () => {
    const sentence =
      "The move leaves the two sheds on the north plot, which are still in use, that will need a new home.";
    expect(allowedLines(sentence)).not.toContain("The move leaves the two sheds on the north plot.");
  });

  test.each([
    "The storm caused two faults in the harbour: a leak in the old roof, and a crack in the north wall.",
    "The fee applies to the following boats: ferries, barges, yachts, and dinghies.",
  ])("a counted or closed list stays whole: %s", (sentence) => {
    for (const line of allowedLines(sentence).filter((one) => one.includes(":"))) expect(line).toBe(sentence);
  });

  test("a lead-in that lacks its colon still gets its items", () => {
    expect(allowedLines("The agenda included\n1. Fees\n2. Boats", [1])).toEqual([
      "The agenda included fees and boats.",
    ]);
  });

  test("a whole sentence is not taken for a tagline, nor a command's name cut at its colon", () => {
    for (const line of allowedLines("# riverside\n\nThe council met on Monday to discuss the plan."))
      expect(line).not.toContain("riverside is");
    expect(allowedLines("Open a long text file and run Tools: Restart.")).not.toContain(
      "Open a long text file and run Tools.",
    );
  });

  test("a series of verbs keeps its last joint", () => {
    const head = "The harbour office and the night crew show a permit beside each boat, trace each rope to its owner";
    expect(allowedLines(`${head}, and let you rent one berth at a time.`)).not.toContain(`${head}.`);
  });

  test("a second claim does not become part of the first one's reason", () => {
    const lines = allowedLines("The boats left early because the tide was high. The crew will get a day off.", [1, 2]);
    expect(lines).toContain("The boats left early because the tide was high; the crew will get a day off.");
    expect(lines.join()).not.toContain("high, and");
  });

  test("items that are clauses follow a colon", () => {
    const lines = allowedLines("The benefits include:\n\n- The soil stays wet\n- The weeds grow slowly", [1]);
    expect(lines).toEqual(["The benefits include: the soil stays wet and the weeds grow slowly."]);
  });

  test("no line starts after a speaker's name", () => {
    for (const line of allowedLines("Tom: the bins are large enough; the real trouble is the plastic in the compost."))
      expect(line).toMatch(/^Tom: /);
  });

  test.each([
    [
      "## Windows\n\nThe service is slow.\n\nThe service needs a disk.",
      "Windows: the service is slow and needs a disk.",
    ],
    [
      "## Windows\n\nThe service is slow.\n\n## Linux\n\nThe service is fast.",
      "Windows: the service is slow; Linux: the service is fast.",
    ],
    [
      "## Windows\n\nThe service is slow.\n\n## Notes\n\nThe service is free.",
      "Windows: the service is slow; separately, the service is free.",
    ],
  ])("a fused line holds each sentence under its own heading: %j", (markdown, line) =>
    expect(allowedLines(`# Kiln\n\n${markdown}`, [1, 2])).toEqual([line]),
  );

  test("a part of numbered steps says that there is more", () => {
    const steps = Array.from({ length: 9 }, (_, at) => `${at + 1}. Remove the cap on line ${at + 1}`).join("\n");
    const lines = allowedLines(`Drain the tank like so:\n\n${steps}`, [1]);
    expect(lines).not.toEqual([]);
    for (const line of lines) expect(line).toMatch(/among other steps\.$/);
  });
});

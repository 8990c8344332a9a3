import { describe, expect, test } from "vitest";
import { allowedLines } from "./lines.js";

describe("a sentence stands alone once its reference is named", () => {
  test.each([
    ["We hold the triage meetings. These meetings are open to all.", "The triage meetings are open to all."],
    ["Kiln is a small scheduler. This scheduler needs no server.", "Kiln needs no server."],
    ["Kiln is a build tool. It's very small.", "Kiln is small."],
    ["# The pond experiment\n\nWe dug in May.\n\nThis experiment ends in June.", "The experiment ends in June."],
    ["# Pear tart\n\nThis recipe needs six pears.", "This recipe needs six pears."],
    ["# kilnly\n\nThis is a small library for dates.", "kilnly is a small library for dates."],
    ["# Dates\n\nThis is a short guide to dates.", "This is a short guide to dates."],
    ["# kilnly\n\n> Parse any date format\n>\n> It needs no tables.", "kilnly needs no tables."],
    ["- Recovery time: This defines the longest outage.", "Recovery time defines the longest outage."],
    ["The new lab, called Kiln, opens in May.", "Kiln opens in May."],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toContain(line));

  test.each([
    "We list the log files that nobody reads. These files are deleted.",
    "If you add a swap file, it is slow. This file is deleted.",
    "We have a swap file and a log file. This file is deleted.",
    "If the pump is off, the lights are off. More specifically, the path stays dark.",
    "The worst case is a short pause. It has fired twice since May.",
    "If the pump is off, the water stands. This means that the fish get no air.",
    "If the shop is shut, do not wait. Instead, call the office.",
  ])("but not in %j", (markdown) => {
    for (const line of allowedLines(markdown)) expect(line).toMatch(/^(?:We|If|The worst case is)/);
  });
});

describe("a sentence stands alone without what ties it to another", () => {
  test.each([
    ["This is because the pump draws too much power.", "The pump draws too much power."],
    ["Instead, the club will rent a second hall.", "The club will rent a second hall."],
    ["Then I moved the pump to the shed.", "I moved the pump to the shed."],
    ["Turns out the pump needs a new seal.", "The pump needs a new seal."],
    ["To align with this, the club now opens at nine.", "The club now opens at nine."],
    ["The big challenge here is that the pump needs power.", "The big challenge is that the pump needs power."],
    ["Here's the pattern I found for testing pumps.", "I found a pattern for testing pumps."],
    ["Should you lose the key, you can ask the office.", "If you lose the key, you can ask the office."],
    [
      "The club has bought a second pump for the pond, which makes this a good year.",
      "The club has bought a second pump for the pond.",
    ],
    [
      "The new pump fills the pond in an hour, which gives the following chart:\n\n    chart",
      "The new pump fills the pond in an hour.",
    ],
    [
      "Here are the fees for day guests:\n\n- $5 a bed\n- $2 a towel",
      "The fees for day guests: $5 a bed and $2 a towel.",
    ],
  ])("%j", (markdown, line) => expect(allowedLines(markdown, [1])).toContain(line));
});

test.each([
  "The former mayor opened the new pool.",
  "Never enter the lab unless you have leave to do so.",
  "The law puts one officer in charge of IT spending.",
  "The club is a charity that, among other things, lends tools.",
  "United Ferries cancelled the night boat on Monday.",
  "Before a merge, we rebase the branch.",
])("%j leans on nothing", (sentence) => expect(allowedLines(sentence)).toContain(sentence));

describe("a sentence may lose words that it is true without", () => {
  test.each([
    ["Kiln is a small tool that sorts old photos.", "Kiln sorts old photos."],
    ["If you want to print a page, press the key.", "To print a page, press the key."],
    ["We encourage you to try the new pump this week.", "Try the new pump this week."],
    ["To improve safety, the club locks the gate at night.", "The club locks the gate at night."],
    ["The club wrote a detailed report on the pond.", "The club wrote a report on the pond."],
  ])("%j", (sentence, line) => expect(allowedLines(sentence)).toContain(line));

  test.each([
    ["To open the sluice, the keeper pulls the red lever.", "To open"],
    ["To improve safety, you must lock the gate at night.", "To improve"],
    ["Each team must write a detailed report on the pond.", "detailed"],
    ["The pond is almost completely dry this year.", "completely"],
    ["Kiln is a planned tool that sorts old photos.", "planned"],
  ])("%j keeps %j", (sentence, kept) => {
    expect(allowedLines(sentence)).not.toEqual([]);
    for (const line of allowedLines(sentence)) expect(line).toContain(kept);
  });
});

describe("a line reads as one sentence", () => {
  test.each([
    ["# kilnly\n\nA stream that emits other streams.", "kilnly is a stream that emits other streams."],
    ["# kilnly\n\nSimple parser for old dates.", "kilnly is a simple parser for old dates."],
    ["# kilnly\n\nSmall helpers for old dates.", "kilnly provides small helpers for old dates."],
    ["# kilnly\n\n## dump (value)\n\nSerializes the value as text.", "dump serializes the value as text."],
    ["# kilnly\n\n## dump(value)\n\nUse the flag for old files.", "dump: use the flag for old files."],
    ["# Plan\n\n## Alternatives\n\nAnn: the shed is too small.", "Alternatives (Ann): the shed is too small."],
    ["- Data checks: Check the data at each gate.", "Check the data at each gate."],
    ["- 14:02 A routine deploy added an index.", "At 14:02, a routine deploy added an index."],
    ["- **14:02 UTC** - The alarm rang twice.", "At 14:02 UTC, the alarm rang twice."],
    ["SO: we keep the old date.", "SO: we keep the old date."],
    [":warning: the old pump is leaking.", "The old pump is leaking."],
    ["1.1 The pump is old.\n\n1.2 The club will buy a pump.", "The club will buy a pump."],
    ["We set a parking fee.\n\nNobody minded.\n\nThe fee applies to guests.", "The parking fee applies to guests."],
    ["Why: the old pump leaks. We have a spare in the shed.", "We have a spare in the shed."],
    [":warning: Pumps. The old one is leaking oil.", "The old one is leaking oil."],
    ["# Kilnly\n\nThis is a small plugin for Kilnly.", "This is a small plugin for Kilnly."],
    ["10:30 is too late for the bus.", "10:30 is too late for the bus."],
    ["# Leave\n\n## Part-time staff\n\nThe allowance is ten days.", "Part-time staff: the allowance is ten days."],
    ["# Leave\n\n## Outside Europe\n\nThe allowance is ten days.", "Outside Europe: the allowance is ten days."],
    [
      "To leave, you must:\n\n1. Open the form\n2. Click Continue\n3. Sign the form",
      "To leave, you must open the form, click Continue, and sign the form.",
    ],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));
});

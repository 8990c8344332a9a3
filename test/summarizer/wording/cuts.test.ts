import { describe, expect, test } from "vitest";
import { Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";
import { spellings } from "./lines.js";

function linesOf(text: string): string[] {
  const document = parseDocument(text, "markdown");
  return [...spellings(new Wordings(document).exactly(document.sentences).start)];
}

const KEPT: Record<string, [sentence: string, kept: string][]> = {
  "the phrase that completes a noun or limits a verb": [
    ["Last spring we were approached by the Royal Society for the Blind.", "for the Blind"],
    ["The flood warning reached the village 40 minutes after the dam opened.", "after the dam"],
    ["The new patient received a monthly injection on two days running.", "two days"],
    ["The county published a short notice calling on farmers to report sick birds.", "to report"],
    ["We want to encourage anyone who is curious, regardless of age to come along.", "to come"],
  ],
  "its main clause": [
    ["Since the shed has a new lock and we have posted the code you can let yourself in.", "let yourself in"],
    ["Just as pruning is about removing dead wood, and mulch is about water, feeding is about growth.", "feeding"],
    ["For the old manual that covers the first model, including its pump, see the archive.", "see the archive"],
    ["Thanks to the loan of a good lathe, I could turn the legs, fit the top, and sell the table.", "I could"],
    ["Seeds we had thrown out as too old, like the leeks, turned out to be fine.", "turned out"],
    ["The big rise in sales I showed at the meeting: please stop quoting it.", "stop quoting"],
  ],
  "what a colon announces": [
    ["The club is trying something new this year: a regular night ride.", "night ride"],
    ["We have to watch for wear in three places: the chain, the rim and the pads.", "the chain"],
  ],
  "an exception or an addition after a comma": [
    ["The lane will be closed to all traffic from May, with an exemption for ambulances.", "exemption"],
    ["New staff receive 25 days of leave a year, plus public holidays.", "plus"],
    ["Members can now renew their loans online, even when they are overdue.", "even when"],
    ["We reach new readers both through fairs in small towns, as well as by post.", "by post"],
  ],
  "the other half of an 'and'": [
    ["The night clinic will be staffed by senior nurses and a doctor.", "doctor"],
    ["A stray cable lay across the loading bay and stopped the line for an hour.", "lay across.*stopped"],
    ["The hall must not open until the council has signed the form and the alarm has been tested.", "alarm"],
    ["The board is asked to note this paper and to approve the new budget.", "approve"],
    ["Cut the long grass in late July, then rake it all off.", "rake"],
    ["Juniors will pay £4 a month and have access to all our courts.", "will pay"],
  ],
  "an item of a list that reads as complete": [
    ["The office was split into a sales team, a repair team, and a design team.", "sales.*repair.*design"],
    ["Open a photo, rotate the phone before saving, and your edits are gone.", "rotate"],
    ["Savings on rent, heating and cleaning costs, put at £9,000, will pay for a cook.", "heating"],
  ],
  "a word that an idiom or a hedge needs": [
    ["The new saw has sped up the work quite a bit.", "quite a bit"],
    ["The letters were very obviously written by one hand.", "very obviously|were obviously|were written"],
    ["A sheet of glass keeps the tray damp the whole time.", "whole time"],
    ["The old barn made for a fantastic venue.", "fantastic"],
    ["Late fees, it seems, drove many readers away.", "it seems"],
  ],
  "a bracket that the sentence needs": [
    ["Of the two plans I would go with (b).", "\\(b\\)"],
    ["The proxy keeps each page for 3600 (seconds).", "seconds"],
    ["You need a year of service to apply (note: most veterans qualify at once).", "veterans"],
    ["I copied the long report ( with a script to save time) into the form.", "into the form"],
  ],
  "the time or place that a claim holds for": [
    ["Since 2004, the trust has planted oaks along the river.", "Since 2004"],
    ["In the six weeks since, we've had eleven false alarms.", "six weeks"],
    ["In our work with the port, we've published every draft contract.", "port"],
    ["Today, most members will renew their cards by phone.", "Today"],
  ],
  "the clause that a second one leans on": [
    ["A setting was changed by hand, and the app crashed at once when it tried to read it.", "setting"],
    ["We extend the leases by a year, so we can look at the market when the new vans are out.", "leases"],
  ],
  "an opening that only looks like padding": [
    ["We are happy to share more details about the plan.", "happy to"],
    ["To be counted, you must already have paid the fee.", "you must"],
    ["Please do, during office hours.", "Please"],
    ["So do changes to the price list.", "^So do"],
    ["This means sharing our drawings with other clubs.", "^This means"],
  ],
};

describe.each(Object.entries(KEPT))("no line drops %s", (_, cases) => {
  test.each(cases)("%s", (sentence, kept) => {
    const lines = linesOf(sentence);
    expect(lines).not.toEqual([]);
    for (const line of lines) expect(line).toMatch(new RegExp(kept));
  });
});

test.each([
  ["In May we moved the whole stall indoors, which pleased the traders.", "In May we moved the whole stall indoors."],
  ["The new tool reads old survey maps and writes a short report.", "The new tool reads old survey maps."],
  ["We sell tools, including saws, drills, and files.", "We sell tools, including saws and files."],
  ["Since the hall is shut, the choir meets in the school gym.", "The choir meets in the school gym."],
])("%s may still be shortened", (sentence, line) => expect(linesOf(sentence)).toContain(line));

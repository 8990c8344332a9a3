import fc from "fast-check";
import { expect, test } from "vitest";
import { Vocabulary } from "../../src/metrics/unsupported.js";

const flagged = (document: string, line: string) => new Vocabulary(document).unsupported(line).map(({ word }) => word);

test.each([
  ["The team has five members.", "It has 5 members."],
  ["The team has 25 members.", "It has twenty-five members."],
  ["The site had 1,000 visits.", "It had 1000 visits, a thousand in all."],
  ["The deal is worth $3.50m.", "The deal is worth $3.5 million."],
  ["The town has 2 million people.", "It has 2,000,000 people."],
  ["The build takes 50 ms and 4 GB.", "It takes 50ms and 4GB."],
  ["The call is at 09:00 on 2024-03-05.", "The call is at 9 on March 5th, 2024."],
  ["The call is on 5 March 2024.", "The call is on 2024-03-05."],
  ["The vote is on Tue, Sept. 3.", "The vote is on Tuesday, September 3."],
  ["The shop is open 08:30 to 17:00.", "It is open 8:30am to 5 p.m."],
  ["The shop is open 2–4 pm, and at noon.", "It is open at 12 PM, and from 14:00 to 16:00."],
  ["The shop shuts at 6 pm.", "It shuts at 6."],
  ["The shop shuts at six.", "It shuts at 6pm."],
  ["The road ends in Wester- holme.", "It ends in Westerholme."],
  ["Install the release v2.10.3.", "Install version 2.10.3."],
  ["Both of the servers failed.", "Two servers failed."],
  ["The servers failed.", "One server failed first."],
  ["The plan came from Priya.", "It was Priya's plan."],
  ["The API and the Widget changed.", "Its APIs and Widgets changed."],
  ["The servers failed.", "However, they recovered. Afterwards: Nothing broke. Refactoring helped. Don't worry."],
  ["The servers failed.", "Important Lessons About Failing Servers"],
  ["The U.S. and the National Health Service replied.", "Then the US and the NHS replied."],
  ["The CRI calls copy_bytes.", "The Container Runtime Interface has _bytes."],
  ["The envoy left Russia for China.", "The Russian envoy met Chinese hosts."],
  ["The author is José.", "It is by Jose."],
  ["Call api.client.fetch with --dry-run, as RFC 12 says.", "Call client.fetch or fetch() with --dry-run, by RFC-12."],
  ["Der Server fiel aus.", "Außerdem fiel der Server aus."],
  ["サーバーは3台です。", "3台のサーバーがあります。"],
])("%s bears out: %s", (document, line) => {
  expect(flagged(document, line)).toEqual([]);
});

test.each([
  ["Install the release v2.10.3.", "Install v2.10.", ["v2.10"]],
  ["Install the release 2.1.", "Install 2.10.", ["2.10"]],
  ["The site had 1,500 visits in 3.5 days.", "It had 500 visits in 5 days.", ["500", "5"]],
  ["The town has 2 million people.", "It has 2 billion people.", ["2 billion"]],
  ["The team has five members.", "It has twenty-five members.", ["twenty-five"]],
  ["The shop shuts at 6 pm and has 7 tills.", "It shuts at 6 am or 7 pm.", ["6 am", "7 pm"]],
  ["The file is 4 MB.", "The file is 4GB.", ["4GB"]],
  ["The launch may slip to Monday.", "Friday is the day, or else in May.", ["Friday", "May"]],
  ["The call is on 2024-03-05.", "The call is on 2024-05-03.", ["2024-05-03"]],
  ["The plan came from Danielle.", "Priya took the plan from Daniel.", ["Priya", "Daniel"]],
  ["The tool has 5 modes and uses GPT-4.", "It uses GPT-5.", ["GPT-5"]],
  [
    "Set the max_size in config.yaml.",
    "Set max_len and useCache in config.json with --force.",
    ["max_len", "useCache", "config.json", "--force"],
  ],
  ["サーバーは3台です。", "サーバーは4台です。", ["4"]],
])("%s does not bear out: %s", (document, line, words) => {
  expect(flagged(document, line)).toEqual(words);
});

test("a text bears itself out, and a finding's range holds its word", () => {
  const piece = fc.constantFrom(..."Ab|c|May|two|hundred|1|05|000|v|GB|RFC|é|東|.|,|:|-|_|$| | | ".split("|"));
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  const property = fc.property(text, (line) => {
    expect(flagged(line, line)).toEqual([]);
    for (const { word, start, end } of new Vocabulary("the").unsupported(line))
      expect(line.slice(start, end)).toBe(word);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

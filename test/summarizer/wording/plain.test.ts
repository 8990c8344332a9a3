import { describe, expect, test } from "vitest";
import { shortened, Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";
import { allowedLines, spellings } from "./lines.js";

describe("a wordy phrase is always put plainly", () => {
  test.each([
    ["In order to print, you need to press the key.", "To print, press the key."],
    ["Guests are not able to book prior to May.", "Guests cannot book before May."],
    ["The panel allows you to sort all of the rows.", "The panel lets you sort all the rows."],
    ["Please make sure to lock the door.", "Lock the door."],
    ["It is important to test the backups.", "Test the backups."],
    ["There are several tools that can read links.", "Several tools can read links."],
    ["We are thrilled to welcome Ann.", "We welcome Ann."],
    ["The job really runs on a daily basis.", "The job runs daily."],
    ["Kiln reads files that are stored on tape.", "Kiln reads files stored on tape."],
    ["The exporter keeps footnotes (#212).", "The exporter keeps footnotes."],
    ["Slack: Slack is our main channel.", "Slack is our main channel."],
    ["# Announcing Kiln 2.1\n\nThis release fixes two crashes.", "Kiln 2.1 fixes two crashes."],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));

  test.each([
    "The clerk keeps the files in order to the end.",
    "Guests must be able to book a room.",
    "Staff are able to read and to write.",
    "The fee applies whether or not you attend.",
    "There is a risk that users lose data.",
    "It is important to be on time.",
    "The new parser works as well.",
    "Keep the ladder as long as you like.",
    "We need your help to test the app.",
    "We never saw such a large number of guests.",
    'The sign says "please make sure to knock".',
    "Kiln reads the file `in order to` twice.",
    "Because of this change, we paid twice.",
  ])("but not in %j", (text) => {
    const document = parseDocument(text, "markdown");
    const lines = [...spellings(new Wordings(document).exactly(document.sentences).start)];
    expect(lines[0]).toBe(document.sentences[0].text);
  });
});

describe("a long sentence", () => {
  test("is not written out in full if it has an afterthought", () => {
    expect(
      allowedLines("The team moved the next release to the end of May, which gives the testers more time."),
    ).toEqual(["The team moved the next release to the end of May."]);
  });

  test("loses a phrase of its main claim only if the decoder or the user wants that", () => {
    const text = "The night crew restored the main billing database from the spare tape on Monday morning.";
    const document = parseDocument(text, "text");
    const wording = new Wordings(document).standalone(document.sentences);
    expect([...spellings(wording.start)]).toContain(text);
    const lines = [...spellings(shortened(wording).start)];
    expect(lines).not.toEqual([]);
    for (const line of lines) expect(line.length).toBeLessThan(text.length);
  });
});

describe("shorthand becomes a sentence", () => {
  test.each([
    ["- Agreed to put up a sign", "It was agreed to put up a sign."],
    ["- Priya to order the sign by Friday", "Priya is to order the sign by Friday."],
    ["# Log\n\n## 4.2.0\n\n- Add a dry run by @mira", "Version 4.2.0 adds a dry run."],
    ["# Log\n\n## 4.2.0\n\n- Use the new flag instead", "Version 4.2.0: use the new flag instead."],
    ["# kilnly\n\n> Parse any date format", "kilnly lets you parse any date format."],
    ["# kilnly - dates\n\nA small module to parse dates.", "kilnly is a small module to parse dates."],
    ["# kilnly\n\n## log.close();\n\nChecks if the file is open.", "log.close checks if the file is open."],
    [
      "# Trip\n\n## Packing\n\n- Passport\n- Two light jackets\n- Charger",
      "Packing: passport, two light jackets, charger.",
    ],
  ])("%j", (markdown, line) => expect(allowedLines(markdown)).toEqual([line]));
});

test.each([
  "Tom: I think the bins are too small.",
  "Tom: No, the bins are fine.",
  "- [Notes from the spring meeting](spring.md)",
  "- Bump lodash from 4.17.20 to 4.17.21",
  "Attendees: Priya, Tom, Hal",
  "We would love to hear from you.",
])("%j is not worth saying", (markdown) => {
  const document = parseDocument(markdown, "markdown");
  expect(new Wordings(document).isWorthSaying(document.sentences[0])).toBe(false);
});

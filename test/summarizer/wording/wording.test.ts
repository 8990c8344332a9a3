import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { nearestLine } from "../../../src/summarizer/wording/nearest.js";
import { Wordings } from "../../../src/summarizer/wording/wording.js";
import { parseDocument } from "../../../src/text/parse.js";
import { allowedLines, spellings } from "./lines.js";

describe("a sentence may be shortened", () => {
  test.each([
    ["The team moved the release to May, which gives testers more time.", "The team moved the release to May."],
    ["The cache stores each page (about 4 kB) on disk.", "The cache stores each page on disk."],
    ["As most of you will have heard by now, the shop closes in May.", "The shop closes in May."],
    ["However, the importer reads dates as text.", "The importer reads dates as text."],
    ["The importer, however, reads dates as text.", "The importer reads dates as text."],
    ["The exporter also writes a checksum file.", "The exporter writes a checksum file."],
    ["Because the disk was full, the nightly backup failed twice.", "The nightly backup failed twice."],
    ["Ann Lee, who joined the board in May, will lead the review.", "Ann Lee will lead the review."],
    ["Ann Lee, who joined the board in May, will lead the review.", "Ann Lee joined the board in May."],
    ["The team is pleased to announce a new editor.", "The team has announced a new editor."],
    ["We found that the old index doubles the query time.", "The old index doubles the query time."],
    ["You can set the limit in the file, like this:\n\n    limit = 4", "You can set the limit in the file."],
    ["Lima, Peru (Reuters) -- The port reopened on Monday.", "The port reopened on Monday."],
    ["(The archive is kept for audits.)", "The archive is kept for audits."],
  ])("%s", (sentence, line) => expect(allowedLines(sentence)).toContain(line));
});

describe("no line drops what limits a claim", () => {
  test.each([
    ["The server deletes the old logs if the disk is full.", "if the disk is full"],
    ["If the disk is full, the server deletes the old logs.", "If the disk is full"],
    ["Members can borrow the large tools, unless a deposit is overdue.", "unless"],
    ["The new parser is twice as fast, but only on short files.", "only on short files"],
    ["The plan covers the whole office (except the kitchen) from June.", "except the kitchen"],
    ["The service does not really store the card number.", "not really"],
    ["On Windows, the installer needs a restart.", "On Windows"],
    ["The free plan includes a limit of 5 GB for new accounts.", "for new accounts"],
    ["The driver supports the fast mode on Linux.", "on Linux"],
    ["Delete all the old build files that are empty.", "that are empty"],
    ["The bridge is unsafe for heavy lorries, the union claims.", "the union claims"],
    ["She said the tests passed, and the release is ready to ship.", "^She said"],
    ["You have one year from the date of our first letter.", "date of our first letter"],
    ["The alarm rings when the door opens and the code is wrong.", "and the code is wrong"],
    ["The kit has three parts: a pump, a hose and a valve.", "three parts"],
    ["Access requires a badge, a password, and a signed form.", "a badge, a password, and a signed form"],
    ["The Reading Project, dedicated to improving writing and learning in schools, issued a report.", "issued"],
    ["The outage began when a routine deploy, which was reviewed on Monday, added an index.", "added an index"],
    ["The school board banned the use of laptops during exams.", "during exams"],
    ["The fix reduced the error rate to 2% in the test environment.", "in the test environment"],
    ["We failed to move the billing database to the new cluster in time for the audit.", "in time"],
    ["For some users, the outage lasted a few minutes longer.", "For some users"],
    ["In the drill, the night crew restored the main database.", "In the drill"],
    ["You can delete the old backup folder, after the new server has passed its checks.", "after the new server"],
    ["We will ship the new feature on Friday, as soon as legal approves.", "as soon as"],
    ["The new index doubles the query speed, with one exception.", "exception"],
    ["The plan costs $40 per seat (billed yearly) for teams.", "billed yearly"],
    ["The new exporter (experimental) writes Parquet files.", "experimental"],
    ["In May, the old mayor signed the Clean Rivers and Harbours Act (CRH Act) into law.", "Harbours Act"],
    ["The police said they had hints that Lee was living and working in Peru.", "living and working"],
    ["The driver admitted the offence of operating a crane while impaired.", "while impaired"],
    ["Lee told a judge at a recent hearing that he had lost the key.", "lost the key"],
    ["Last week I found a neat pattern for testing shell scripts.", "for testing"],
    ["Lee ended up in a shed in York, painting on tiles, old doors and glass.", "painting on|(?:shed|York)\\.$"],
    ["The tool runs on Linux, macOS and Windows.", "Linux, macOS and Windows"],
    ["All staff members can use the shared van for internal projects.", "for internal projects"],
    ["Project teams can use the shared van for internal errands.", "for internal errands"],
    ["As a manager, your choices will set the tone for the whole team.", "As a manager"],
    ["Given a large, messy table I wanted to find the empty rows.", "Given a large"],
    ["The new engine gives a fast build, at the cost of slower programs.", "at the cost"],
    ["The tool turns plain sentences, like the ones in mail, into small trees.", "into small trees"],
    ["The old shell mangled the arguments of scripts (with the cmd extension).", "cmd extension"],
    ["Work on the fair has begun; the poster and the ticket site will come in May.", "(?:begun|in May|will come)\\.$"],
    [
      "Our rule for guests is simple: if a guest signs the book at the door, then the visit is free.",
      "(?:simple|free)\\.$",
    ],
    ["The office has clear and fair rules around interviews, hiring, pay, and leave.", "leave|pay|hiring"],
    ["The product, called Kiln, won the regional prize last year.", "Kiln"],
    ["You may not post a false claim of any kind, where it is likely to cause harm.", "cause harm"],
    ["After passing the exam, drivers can take the large van home.", "After passing"],
    ["The third pool is now :rocket:.", ":rocket:\\."],
    ["Set `max_retries` to 3 in v2.10.3, which fixes the loop.", "max_retries to 3 in v2\\.10\\.3"],
  ])("%s", (sentence, kept) => {
    const document = parseDocument(sentence, "markdown");
    const lines = [...spellings(new Wordings(document).exactly(document.sentences).start)];
    expect(lines.length).toBeGreaterThan(0);
    for (const line of lines) expect(line).toMatch(new RegExp(kept));
  });
});

describe("a line stands alone", () => {
  test("a pronoun with one reading is replaced", () => {
    expect(allowedLines("Kiln is a small build tool. It caches every step.")).toEqual(["Kiln caches every step."]);
  });

  test("a pronoun with two readings brings its sentence along", () => {
    expect(allowedLines("The script removed a line. It was the production override.")).toEqual([
      "The script removed a line, and it was the production override.",
    ]);
  });

  test("a lead-in comes with its list, and an item with its lead-in", () => {
    const markdown = "We refuse a claim if:\n\n- the form is late\n- the fee is unpaid";
    for (const number of [1, 3])
      expect(allowedLines(markdown, [number])).toEqual(["We refuse a claim if the form is late; the fee is unpaid."]);
  });

  test("an item that reads like a command keeps the lead-in that gives it a subject", () => {
    expect(allowedLines("On a valid request, we will\n\n- Notify the user")).toEqual([
      "On a valid request, we will notify the user.",
    ]);
  });

  test("a part of a counted list says that there is more", () => {
    const items = Array.from({ length: 9 }, (_, at) => `- a fault in pump ${at + 1}`).join("\n");
    for (const line of allowedLines(`The audit found nine faults:\n\n${items}`, [1]))
      expect(line).toMatch(/among others\.$/);
  });

  test.each([
    ["# Kilnly\n\n## Features\n\n- Reads the lock file", "Kilnly reads the lock file."],
    [
      "# Log\n\n## [1.4.0] - 2026-01-02\n\n### Added\n\n- Budgets per category",
      "Version 1.4.0 adds budgets per category.",
    ],
    ["# Log\n\n## 1.4.0\n\n- The old exporter has been removed.", "In 1.4.0, the old exporter has been removed."],
    ["# Log\n\n## 1.4.0\n\n- Files were readable by anyone.", "Version 1.4.0: files were readable by anyone."],
    ["# Log\n\n## 1.4.0\n\n### Added\n\n- Portuguese translation", "Version 1.4.0 adds Portuguese translation."],
    ["- [ ] The login link lasts an hour.", "To do: the login link lasts an hour."],
    [
      "# Plan\n\n## Non-goals\n\n- The service replaces the old queue.",
      "Non-goals: the service replaces the old queue.",
    ],
  ])("an item takes what it needs from its headings: %j", (markdown, line) => {
    expect(allowedLines(markdown)).toEqual([line]);
  });

  test.each([
    "Is the cache worth it?",
    "Ann can reproduce it.",
    "Containers make that possible.",
    "The first 2 are meant for managers.",
    "Copying a whole folder is as simple as:\n\n    cp",
    "If set to true, the stream is paused.",
    "The alert came late. She cancelled the job.",
    "In the process, he wasted an hour.",
    "Can we use a macro for it.",
    "Point it at a folder.",
    "We offer training. Here are the courses for new staff.",
    "Most plants reach that point in a year.",
    "Run the following command:\n\n    make",
    "Refuse them on the grounds that:",
    "Upgrading is as easy as closing the editor and running:\n\n    kiln up",
    "A large folder gives the following results.",
    "For example, a guest pays $5.",
    "Once we have finished that, we plan to print the posters.",
    "Last week, the team began to ask how all of this money is spent.",
    "A better answer is to add more lights.",
    "The size and colour of these is still open.",
    "The vendor leaves those out of the bill.",
    "If possible, ask a lead before doing this in production.",
    "By the time they arrived, the hall was shut.",
  ])("%j makes no line", (markdown) => expect(allowedLines(markdown)).toEqual([]));
});

describe("fused sentences keep their own subjects", () => {
  test.each([
    ["Staff pay no fee. Members pay $25.", "Staff pay no fee, and members pay $25."],
    ["The tool reads the file. The tool writes a report.", "The tool reads the file and writes a report."],
    [
      "The tool never reads the file. The tool writes a report.",
      "The tool never reads the file, and the tool writes a report.",
    ],
    ["If the disk is full, the job stops. The log is kept.", "If the disk is full, the job stops; the log is kept."],
    ["The patch is small. However, the review took a week.", "The patch is small, but the review took a week."],
    ["We may have paid twice. We cut the rate.", "We may have paid twice, and we cut the rate."],
    ["The index is sorted. This makes the search fast.", "The index is sorted, which makes the search fast."],
  ])("%s", (markdown, line) => expect(allowedLines(markdown, [1, 2])).toEqual([line]));

  test("'this' before a noun does not become 'which'", () => {
    const lines = allowedLines("You edit the manifest. This file is checked in.", [1, 2]);
    expect(lines).toEqual(["You edit the manifest, and this file is checked in."]);
  });

  test("no clause follows a quotation's full stop", () => {
    expect(allowedLines('Lee called the plan "a waste." The board met twice.', [1, 2])).toEqual([]);
  });

  test("sentences on different things are not fused unasked", () => {
    const document = parseDocument(
      "The pump is old. Nobody knows why. The choir is away. A new pump was ordered.",
      "text",
    );
    const abrupt = (...numbers) =>
      new Wordings(document).standalone(numbers.map((n) => document.sentences[n - 1])).abrupt;
    expect([abrupt(1, 3), abrupt(1, 4)]).toEqual([true, false]);
  });

  test("'but' joins only sentences that it joined in the document", () => {
    const lines = allowedLines("The patch is small. The tests are slow. However, the review took a week.", [1, 3]);
    expect(lines).toEqual(["The patch is small, and the review took a week."]);
  });
});

test("training aims at the allowed line nearest to the reference", () => {
  const document = parseDocument("The team moved the release to May, which gives testers more time.", "text");
  const { start } = new Wordings(document).exactly(document.sentences);
  expect(nearestLine(start, "The release was moved to May.").pieces.join("")).toBe(
    " The team moved the release to May.",
  );
});

test("whatever the words, a line ends, and has no word but its sentences' and the joints", () => {
  const words =
    'the a tool It This reads found is was , , ; : ( ) " - — and but if not which who also only 3 v1.2 `x_y` files to on Ann however'.split(
      " ",
    );
  const sentence = fc
    .array(fc.constantFrom(...words), { minLength: 1, maxLength: 14 })
    .map((all) => all.join(" ").replace(/ ([,;:)])/g, "$1"));
  const wordsOf = (text: string) => text.toLowerCase().match(/[\w.]*\w/g) ?? [];
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom("", "- "), sentence, fc.constantFrom(".", ":", "")), {
        minLength: 1,
        maxLength: 3,
      }),
      (blocks) => {
        const markdown = blocks.map((parts) => parts.join("")).join("\n\n");
        const document = parseDocument(markdown, "markdown");
        fc.pre(document.sentences.length > 0);
        const wordings = new Wordings(document);
        const known = new Set([...wordsOf(markdown), "and", "but", "which", "among", "others", "separately", "is"]);
        for (const wording of [
          wordings.exactly(document.sentences),
          wordings.standalone(document.sentences.slice(-1)),
        ]) {
          for (const line of wording ? spellings(wording.start) : []) {
            expect(line).not.toBe("");
            expect(wordsOf(line).filter((word) => !known.has(word))).toEqual([]);
          }
        }
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

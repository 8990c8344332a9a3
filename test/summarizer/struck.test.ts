import { expect, test } from "vitest";
import { withoutStruck } from "../../src/summarizer/struck.js";
import { Summarizer } from "../../src/summarizer/summarizer.js";
import { markdown, tinySummarizer } from "./fixtures.js";

test("struck-out words go, and code keeps its place", () => {
  const text = "~~Never.~~\n\nThe `sale` opens on ~~Monday~~ Friday at `gate 2`.\n\n<del>Some</del> All are welcome.";
  const { sentences } = withoutStruck(markdown(text));
  expect(
    sentences.map(({ number, text, code }) => [number, text, ...code.map((at) => text.slice(at.start, at.end))]),
  ).toEqual([
    [2, "The sale opens on Friday at gate 2.", "sale", "gate 2"],
    [3, "All are welcome."],
  ]);
});

test.each([tinySummarizer, () => new Summarizer({ model: "tp-eabs" })])(
  "every section gets a line, and none says what was struck out (%#)",
  async (create) => {
    const summarizer = create();
    const document = markdown(
      "## Cost\n\n~~The budget is 40 euros.~~\n\nThe budget is 55 euros.\n\n## Date\n\nWe sail ~~on Monday~~ on Friday.\n\n## Risks\n\nWill it rain?",
    );
    const { sentences } = await summarizer.summarize(document, { sections: true }).finally(() => summarizer.dispose());
    expect(sentences.map(({ section }) => section)).toEqual(["Cost", "Date", "Risks"]);
    expect(sentences.map(({ text }) => text).join()).not.toMatch(/40|Monday/);
  },
);

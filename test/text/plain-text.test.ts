import { expect, test } from "vitest";
import { parseDocument } from "../../src/text/parse.js";

function paragraphs(input: string) {
  const found: string[][] = [];
  for (const { block, text } of parseDocument(input, "text").sentences) (found[block.index] ??= []).push(text);
  return found;
}

test("a highlight a line, with or without stops", () => {
  const lines = [
    "Harbour board votes to dredge the channel next spring",
    "Fishing crews say the work is ten years overdue",
    'Mayor calls the plan "the best news in a decade"',
    "Work is expected to last for about seven months.",
  ];
  expect(paragraphs(lines.join("\n"))).toEqual(lines.map((line) => [line]));
});

test("a paragraph a line", () => {
  const long = `The board met ${"again and ".repeat(15)}again.`;
  expect(paragraphs(`Harbour news\n${long} It voted.\nNobody objected.`)).toEqual([
    ["Harbour news"],
    [long, "It voted."],
    ["Nobody objected."],
  ]);
});

test("wrapped prose is one paragraph, also where a line starts with a name", () => {
  expect(paragraphs("The harbour board met on Monday evening to hear Captain\nMorrow explain the plan.")).toEqual([
    ["The harbour board met on Monday evening to hear Captain Morrow explain the plan."],
  ]);
  expect(
    paragraphs(
      "The harbour board met on Monday and voted to dredge it.\nThe crews had asked for this work every year for ten\nyears.",
    ),
  ).toHaveLength(1);
});

test("a title above wrapped prose stands alone", () => {
  expect(paragraphs("Minutes\nThe harbour board met on Monday evening and voted to\ndredge the channel.")).toEqual([
    ["Minutes"],
    ["The harbour board met on Monday evening and voted to dredge the channel."],
  ]);
});

test("each item of a list is a paragraph, as typed", () => {
  expect(paragraphs("Bring:\n- a rope\n- a lamp and\n  spare oil\n1. Tie up.\n-----\nDone.")).toEqual([
    ["Bring:"],
    ["- a rope"],
    ["- a lamp and spare oil"],
    ["1. Tie up."],
    ["Done."],
  ]);
});

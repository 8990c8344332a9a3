import fc from "fast-check";
import { expect, test } from "vitest";
import { checkSummary } from "../../src/check/check.js";
import { mayHoldSummary } from "../../src/check/labels.js";
import { UsageError } from "../../src/errors.js";
import { checkRequest, namedIn } from "../../src/summarizer/request.js";
import { parseDocument } from "../../src/text/parse.js";

const settings = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 500) };
const soupOf = (pieces: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...pieces), { maxLength, size: "max" }).map((parts) => parts.join(""));

test("a summary's lines, findings and evidence lie in order inside the file, and apart", () => {
  const opening = fc.constantFrom(
    ...["TL;DR: ", "**Summary** ", "# Abstract\n", "> [!summary]\n> ", "<b>TL;DR</b> ", "Summary\n\n", "tl dr"],
    ...["---\nsummary: ", '---\nsummary: "', "---\nsummary:\n- ", "+++\nsummary = '''", "<!-- gemini-summary -->\n"],
  );
  const words = ["Kelby", " word", " 45", "$3.5", " million", " Zoë", " C++", "𝔸", "&amp;", "summary", "[a](b)", "Dr"];
  const marks = [
    ..." \n:*`\"'(|\\",
    ". ",
    "\n\n",
    "\r\n",
    "\n- ",
    "\n---\n",
    "\n+++\n",
    "\n<!-- /gemini-summary -->\n",
  ];
  const property = fc.property(opening, soupOf([...words, ...words, ...marks], 25), (start, soup) => {
    const text = `${start}${soup}\n\n# More\n\nThe word is here.`;
    const { lines } = checkSummary(text, "markdown");
    if (lines.length) expect(mayHoldSummary(text)).toBe(true);
    let done = 0;
    for (const line of lines) {
      expect(done <= line.start && line.start < line.end && line.end <= text.length).toBe(true);
      expect(line.text).toMatch(/[\p{L}\p{N}]/u);
      expect(line.fusionIndex >= 0 && line.fusionIndex <= 1).toBe(true);
      for (const { start, end } of line.findings) expect(line.start <= start && end <= line.end).toBe(true);
      expect(line.evidence.length).toBeGreaterThan(0);
      for (const { start, end } of line.evidence) expect(end <= line.start || start >= line.end).toBe(true);
      done = line.end;
    }
  });
  fc.assert(property, settings);
});

test("a plan names the numbers that were typed, or is a usage error", () => {
  const document = parseDocument("One. Two. Three.", "text");
  const property = fc.property(soupOf([..."1230gG+,,; -.e", "٣"], 6), (plan) => {
    let steps;
    try {
      steps = checkRequest(document, { plan });
    } catch (error) {
      expect(error).toBeInstanceOf(UsageError);
      return;
    }
    expect(steps.flatMap(namedIn)).toEqual((plan.match(/\d+/g) ?? []).map(Number));
    expect(plan).toMatch(/^[\dg+,; ]+$/i);
  });
  fc.assert(property, settings);
});

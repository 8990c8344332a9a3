import { expect, test } from "vitest";
import { parseDocument } from "../../src/text/parse.js";
import { MAX_SENTENCE_LENGTH } from "../../src/text/sentences.js";

const texts = (input: string) => parseDocument(input, "text").sentences.map(({ text }) => text);

// Each bar is the end of a sentence.
test.each([
  "Sen. Alba met Lt. Gen. Roe at St. Anne's.|They spoke for an hour.",
  "It took 20 ms.|Nobody noticed.",
  "She moved to the U.K.|Her brother stayed.",
  "The U.N. Security Council met.|It voted.",
  "We sell to Acme Inc. and others.|Ask Acme Inc.|They know.",
  "Bring nails, glue, etc. in a box.|Bring tape, string, etc.|Lunch is provided.",
  "It opens at 9 a.m. Monday.|It closes at 5 p.m.|Parking is free.",
  "See No. 4 and Eq. 2 on p. 7.|The answer was no.|Ask again on Jan. 5.",
  "J. A. Smith and Ann B. Lee wrote it.|We chose option A.|Marit agreed.",
  "1. Open the lid.|Then wait.",
  "Yahoo! bought it.|The println! macro prints.|Use the ? operator.",
  '"Is it over?" Tom asked.|"Yes."|He left.',
  "Well...|That went badly.|We waited... and I left.",
  "It was cold.[3]|It rained too.",
  "the mayor spoke .|nobody came .",
  "Am 3. März kamen z. B. ca. 40 Leute.|Es regnete.",
  "¿Vienes?|¡Claro que sí!|Él también.",
  "यह पहला है।|यह दूसरा है।",
])("%s", (marked) => {
  expect(texts(marked.replaceAll("|", " "))).toEqual(marked.split("|"));
});

test("Japanese stops need no space, and a quotation goes on into its particle", () => {
  expect(texts("雨が降った。「帰ろう。」と彼は言った。本当？")).toEqual([
    "雨が降った。",
    "「帰ろう。」と彼は言った。",
    "本当？",
  ]);
});

test("text with no stop is cut between words, and loses none", () => {
  const sentences = texts("word ".repeat(2000));
  expect(Math.max(...sentences.map(({ length }) => length))).toBeLessThanOrEqual(MAX_SENTENCE_LENGTH);
  expect(sentences.join(" ")).toBe("word ".repeat(2000).trim());
});

test("one endless word is never cut inside a character", () => {
  for (const text of texts(`a${"𝔸".repeat(2000)}`)) expect(text.isWellFormed()).toBe(true);
});

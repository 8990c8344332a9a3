import fc from "fast-check";
import { expect, test } from "vitest";
import { tokenize } from "../../src/text/tokens.js";

test.each([
  [`"Don't go," Mr. O'Neil's boss said.`, "`` Do n't go , '' Mr. O'Neil 's boss said ."],
  ["“We’re late”—it’s 3:30…", "`` We 're late '' -- it 's 3:30 ..."],
  ["It cannot cost $1,000.50 (or 5%) in the U.S. today!", "It can not cost $ 1,000.50 ( or 5 % ) in the U.S. today !"],
  ["The well-known twins' max_size is v2.10.3.", "The well-known twins ' max_size is v2.10.3 ."],
  ["東京のサーバーはv2です。", "東 京 の サーバー は v2 で す 。"],
  ["", ""],
])("%s", (sentence, tokens) => {
  expect(tokenize(sentence).join(" ")).toBe(tokens);
});

test("no letter or digit is lost or moved", () => {
  const letters = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const property = fc.property(
    fc.string({ unit: "grapheme" }),
    (text) => letters(tokenize(text).join("")) === letters(text),
  );
  fc.assert(property, { seed: 1 });
});

import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { loadTokenizer } from "../../src/model/tokenizer.js";
import { TINY } from "./helpers.js";

// The tiny vocabulary has four special tokens, and then one for each byte.
const { encode, decode } = await loadTokenizer(join(TINY, "base/tokenizer.json"));

test("any text becomes ordinary tokens, even where it spells a special one", () => {
  const piece = fc.oneof(fc.constantFrom("<s>", "</s>", "<pad>", "<unk>"), fc.string({ unit: "binary" }));
  const property = fc.property(fc.array(piece), (pieces) => {
    const tokens = encode(pieces.join(""));
    expect(tokens).toHaveLength(Buffer.byteLength(pieces.join("")));
    expect(tokens.every((token) => token >= 4)).toBe(true);
    if (tokens.length) expect(decode(tokens)).toBe(pieces.join(""));
  });
  fc.assert(property, { seed: 1 });
});

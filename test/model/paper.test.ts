import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CLOSE, FIRST_WORD } from "../../src/model/identifiers.js";
import { writeSource } from "../../src/summarizer/paper/source.js";
import { parseDocument } from "../../src/text/parse.js";
import { emptyHome, expectClose, loadTiny, TINY } from "./helpers.js";

const PAPER = `${TINY}-paper`;
const { texts, source, target, pointer, words } = JSON.parse(readFileSync(join(PAPER, "recorded.json"), "utf8"));

test("the paper recipe's source, words and pointer are PyTorch's", async () => {
  emptyHome();
  const network = await loadTiny({ model: PAPER });
  const { sentences } = parseDocument(texts.join(" "), "text");
  const { window } = writeSource(sentences, [], { encode: network.encode, size: 80, identifiers: true });
  expect({ tokens: window.tokens, tags: window.owners.map((owner) => owner + 1) }).toEqual(source);

  const reading = await network.read(window);
  for (const [at, token] of target.tokens.entries()) {
    const tagged = target.tags[at] ? [target.tags[at] - 1] : [];
    const rows = [{ token, position: at, parent: at - 1, plan: [], tagged, used: [] }];
    const { logits } = await reading.decode({ keep: at, rows, shortlist: [], wholeRows: [0] });
    // PyTorch's figures are unrounded. A swapped tag moves a logit several times as far as the rounding does.
    expectClose([logits[CLOSE], ...logits.subarray(FIRST_WORD, FIRST_WORD + 23)], words[at], 0.1);
    const choices = Object.keys(pointer[at]).map((choice) => logits[Number(choice)]);
    expectClose(choices, Object.values(pointer[at]), 0.2);
  }
});

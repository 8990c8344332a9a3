import { cpSync, readFileSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadNetwork } from "../../src/model/load.js";
import { packagePath } from "../../src/paths.js";
import { expectClose, loadTiny, scratchFolder } from "./helpers.js";

const variant = (name: string) => packagePath(`test/fixtures/tiny-tp-eabs/${name}`);
const rowsOf = (tokens, firstPosition, parentOf) =>
  tokens.map((token, at) => ({
    token,
    position: firstPosition + at,
    parent: parentOf(at),
    plan: [],
    tagged: [],
    used: [],
  }));

test.each(["add", "mlp", "transformer"])("the graphs of %s give PyTorch's results", async (name) => {
  const recorded = JSON.parse(readFileSync(join(variant(name), "recorded.json"), "utf8"));
  const { sentences, features, weights, shortlist, branches } = recorded;
  const network = await loadTiny({ model: variant(name) });
  const owners = sentences.flatMap((tokens, owner) => tokens.map(() => owner));
  const reading = await network.read({ tokens: sentences.flat(), owners, features, places: [] });
  expect([...(reading.weights ?? [])]).toEqual((weights ?? []).map((weight) => expect.closeTo(weight, 4)));

  const [first, second] = branches;
  const straight = await reading.decode({ keep: 0, rows: rowsOf(first.tokens, 0, (at) => at - 1), shortlist });
  expectClose(straight.logits, first.logits.flat(), 1e-3);

  // The second branch hangs from the second row, and must not see the cached rows after it.
  const rows = rowsOf(second.tokens.slice(2), 2, (at) => (at ? 4 + at : 1));
  const { logits } = await reading.decode({ keep: 5, rows, shortlist: [], wholeRows: [rows.length - 1] });
  expectClose(
    shortlist.map((token) => logits[token]),
    second.logits.at(-1),
    1e-3,
  );
  expect(logits.reduce((sum, logit) => sum + Math.exp(logit), 0)).toBeCloseTo(1, 4);
});

test.each([
  ["weights.safetensors", (path) => truncateSync(path, 1000)],
  ["tokenizer.json", (path) => truncateSync(path, 1000)],
  ["tokenizer.json", rmSync],
])("a damaged or missing %s is named", async (file, damage) => {
  const model = scratchFolder();
  cpSync(variant("add"), model, { recursive: true });
  damage(join(model, file));
  await expect(loadNetwork({ model })).rejects.toThrow(`${file} is missing or damaged`);
});

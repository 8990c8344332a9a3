import { expect, test } from "vitest";
import { LatticeCursor } from "../../src/summarizer/lattice-cursor.js";
import { Decoder, Step } from "../../src/summarizer/decoder.js";
import { planVector } from "../../src/summarizer/graft/plan-vector.js";
import { search } from "../../src/summarizer/search.js";
import { either, finish, offDraft, spell } from "../../src/summarizer/wording/lattice.js";
import { Wordings } from "../../src/summarizer/wording/wording.js";
import { emptyHome, loadTiny, recorded } from "../model/helpers.js";
import { filler, markdown } from "./fixtures.js";

const tag = { plan: planVector("docs", 0, "rewrite"), tagged: [1], used: [] };
const cursorAt = (start, encode) => LatticeCursor.at(start, { encode, tag, brevity: 0, patience: Infinity });

test("drafts save calls and change no word", async () => {
  emptyHome();
  const [network, document] = [await loadTiny(), markdown(filler(1))];
  const run = async (draft: number) => {
    const reading = await network.read(recorded.window);
    let calls = 0;
    const decoder = new Decoder({ decode: (call) => (calls++, reading.decode(call)) });
    const lines = [];
    for (const pair of document.sentences.slice(1).map((one, at) => [document.sentences[at], one])) {
      const cursor = cursorAt(new Wordings(document).exactly(pair).start, (piece) => network.encode(piece));
      lines.push(await search(decoder, new Step(2, tag), cursor, { beams: 1, draft }));
    }
    return { lines, calls };
  };
  const [stepwise, drafted] = [await run(0), await run(400)];
  expect(drafted.lines).toEqual(stepwise.lines);
  expect(drafted.calls).toBeLessThan(stepwise.calls);
});

test("a beam finds the likelier line that greedy search misses, and every row keeps its tag", async () => {
  // "a" is likelier than "b", but is followed by a toss-up.
  const logits = { "^": { a: 0.2, b: 0 }, a: { c: 0, d: 0 }, b: { e: 9, f: 0 } };
  const rowsSeen = [];
  const decode = async ({ rows, shortlist }) => {
    rowsSeen.push(...rows);
    const of = (row, token) => logits[String.fromCharCode(row.token)]?.[String.fromCharCode(token)] ?? 0;
    return { logits: Float32Array.from(rows.flatMap((row) => shortlist.map((token) => of(row, token)))) };
  };
  const start = either(["ac", "ad", "be", "bf"].map((line) => spell([...line], finish())));
  const run = (beams: number) =>
    search(
      new Decoder({ decode }),
      new Step("^".charCodeAt(0), tag),
      cursorAt(start, (piece) => [piece.charCodeAt(0)]),
      { beams },
    );
  expect(await run(1)).toEqual(["ac"]);
  expect(await run(2)).toEqual(["be", "ac"]);
  for (const row of rowsSeen) expect(row).toMatchObject(tag);
});

test("a network that gives no number is an error, not an empty result", async () => {
  const decoder = new Decoder({ decode: async () => ({ logits: Float32Array.of(NaN, NaN) }) });
  const cursor = cursorAt(either(["a", "b"].map((line) => spell([line], finish()))), (piece) => [piece.charCodeAt(0)]);
  await expect(search(decoder, new Step(2, tag), cursor, { beams: 1 })).rejects.toThrow("no finite score");
});

test("a line that should be shorter keeps its source's course only if the network finds the cut far less likely", async () => {
  const start = offDraft(spell(["a"], either([spell(["b", "."], finish()), spell(["."], finish())])), () => true);
  const run = async (lead: number, reluctance?: number) => {
    const decode = async ({ rows, shortlist }) => ({
      logits: Float32Array.from(rows.flatMap(() => shortlist.map((token) => (token === "b".charCodeAt(0) ? lead : 0)))),
    });
    const encode = (piece) => [piece.charCodeAt(0)];
    const cursor = LatticeCursor.at(start, { encode, tag, brevity: 0, patience: Infinity, reluctance });
    return (await search(new Decoder({ decode }), new Step(2, tag), cursor, { beams: 1 }))[0];
  };
  expect([await run(3, 4), await run(5, 4), await run(5)]).toEqual(["a.", "ab.", "a."]);
});

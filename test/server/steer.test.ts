import { afterAll, beforeEach, expect, test } from "vitest";
import { Client, type File } from "./client.js";
import { connect } from "./fixtures.js";

const REFUND = "Passengers who paid the higher fare on board will get the difference back automatically.";
const STAGING = "The migration had passed on staging in under a second.";
const SIZES = "Staging holds 5000 reservations, while production holds 31 million.";

const client = await new Client({ settings: { sentences: 3 } }).start();
afterAll(() => client.stop());

let file: File;
let before: string[];
beforeEach(async () => {
  client.messages.length = 0;
  file = client.open();
  await file.run("summarize");
  before = file.texts;
});

test.each(["forceRewrite", "forceGenerate", "tryAnother"])("%s leaves the other lines as they are", async (action) => {
  await file.run(action, { line: file.lines[1].id });
  expect(file.texts.toSpliced(1, 1)).toEqual(before.toSpliced(1, 1));
  // Random weights seldom find a true wording. Then the user is told so.
  expect(file.texts[1] !== before[1] || client.messages.length === 1).toBe(true);
});

test("a line is rewritten from the sentence that the user picks", async () => {
  client.answer = (choices) => choices.find((choice) => choice === REFUND);
  await file.run("rewriteFrom", { line: file.lines[0].id });
  expect(file.sources[0]).toEqual([REFUND]);
  expect(file.texts.slice(1)).toEqual(before.slice(1));
});

test("selected sentences are fused into a new line", async () => {
  await file.run("fuse", { range: file.rangeOf(STAGING) });
  expect(client.messages).toEqual([expect.stringContaining("two or more")]);
  await file.run("clear");
  await file.run("fuse", { range: file.rangeOf(`${STAGING} ${SIZES}`) });
  expect(file.lines).toHaveLength(1);
  expect(file.sources[0].some((source) => [STAGING, SIZES].includes(source))).toBe(true);
});

test("remove, shorter, longer and clear are undone one by one", async () => {
  await file.run("remove", { line: file.lines[0].id });
  await file.run("shorter");
  expect(file.texts).toEqual([before[1]]);
  await file.run("longer");
  expect(file.texts).toEqual([before[1], expect.any(String)]);
  await file.run("clear");
  expect(file.texts).toEqual([]);
  for (let step = 0; step < 4; step++) await file.run("undo");
  expect(file.texts).toEqual(before);
});

test("an action on a line that is gone, or on a heading, is explained", async () => {
  await file.run("tryAnother", { line: 99 });
  await file.run("add", { range: file.rangeOf("What happened") });
  expect(client.messages).toEqual([
    expect.stringContaining("not in the summary"),
    expect.stringContaining("no sentence"),
  ]);
  expect(file.texts).toEqual(before);
});

test("a line has its actions in the side document and on its source", async () => {
  const { sideRange, sources } = file.lines[1];
  const titles = (await file.actions(sideRange, file.side)).map(({ title }) => title);
  expect(titles.join()).toMatch(/^Force rewrite,Force generate,Try another,Rewrite from another sentence…,Remove,Undo/);
  const remove = (await file.actions(sources[0])).find(({ title }) => title === "Summary line 2: Remove")!.command!;
  await client.execute(remove.command, remove.arguments![0]);
  expect(file.texts).toEqual(before.toSpliced(1, 1));
});

test("a plain client summarizes by a code action or a bare command, and gets inlay hints", async () => {
  const plain = await connect({ plain: true, settings: { sentences: 2 } });
  const notes = plain.open();
  const range = notes.rangeOf(notes.text);
  expect((await notes.actions(range)).map(({ title }) => title)).toContain("Summarize");
  await plain.connection.sendRequest("workspace/executeCommand", { command: "gemini.summarize" });
  const hints = await notes.request<{ label: string }[]>("inlayHint", { range });
  expect(hints.map(({ label }) => /^\[(\d)[RGQ]\] \S/.exec(label)?.[1]).filter(Boolean)).toEqual(["1", "2"]);
  expect(plain.views.size).toBe(0);
  await expect(plain.execute("gemini.remove", { line: "one" })).rejects.toThrow("argument");
});

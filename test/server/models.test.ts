import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { ListModels } from "../../src/server/protocol.js";
import { TINY, TINY_TP_EABS, type Client } from "./client.js";
import { connect, eventually } from "./fixtures.js";

const PAPER = packagePath("test/fixtures/tiny-paper");
const ON_A_LINE = ["forceRewrite", "forceGenerate", "tryAnother", "rewriteFrom"];

function copyOf(model: string, { folder }: Client, changes: object = {}): string {
  const copy = join(folder, "my model");
  cpSync(model, copy, { recursive: true });
  const manifest = JSON.parse(readFileSync(join(model, "manifest.json"), "utf8"));
  writeFileSync(join(copy, "manifest.json"), JSON.stringify({ ...manifest, ...changes }));
  return copy;
}

test.each([
  ["the shipped kind", TINY, {}, [...ON_A_LINE, "add", "fuse", "longer"]],
  ["the paper's GEMINI", PAPER, {}, [...ON_A_LINE, "add", "longer"]],
  ["plain BART", PAPER, { tags: "none" }, []],
  ["TP-EABS", TINY_TP_EABS, {}, ["longer"]],
])("%s is traced, and offers just the actions that it takes", async (_, model, changes, expected) => {
  const client = await connect({ plain: true });
  await client.configure({ model: copyOf(model, client, changes) });
  const file = client.open();
  await file.run("summarize");
  expect(client.messages).toEqual([]);
  const { position } = (await file.hints()).find(({ label }) => String(label).startsWith("[1"))!;
  expect(await file.hover(position)).toMatch(/Summary line 1.*Fusion index.*> \[Line \d+\]/s);
  expect(await file.request("definition", { position: { line: 2, character: 0 } }, file.side)).not.toEqual([]);

  // A sentence that is already a source cannot be added, so every paragraph is tried.
  const selections = [file.text, ...file.text.split("\n\n")].map((text) => file.rangeOf(text));
  const actions = await Promise.all(selections.map((selection) => file.actions(selection)));
  const offered = actions.flat().map(({ command }) => command!.command);
  const range = file.rangeOf("in under a second. Staging holds");
  for (const action of [...ON_A_LINE, "add", "fuse", "longer"]) {
    client.messages.length = 0;
    await file.run(action, { line: 1, range });
    const refused = client.messages.some((message) => /does not have this action|cannot/.test(message));
    const wanted = expected.includes(action);
    expect({ action, offered: offered.includes(`gemini.${action}`), refused }).toEqual({
      action,
      offered: wanted,
      refused: !wanted,
    });
  }
});

test("what is offered follows the setting, and settings that a model lacks are named, not sent", async () => {
  const client = await connect({ settings: { sentences: 2, profile: "news", fusion: 0.5 } });
  const file = client.open();
  await file.run("summarize");
  const links = () => file.hover(file.lines[0].sideRange.end, file.side);
  expect(await links()).toContain("[Force rewrite]");
  expect(client.models.get(file.uri)).toMatchObject({ name: "tiny", device: "cpu" });

  await client.configure({ model: TINY_TP_EABS });
  await eventually(async () => expect(await links()).toMatch(/\n\[Remove\]/));
  expect(client.models.get(file.uri)?.commands).not.toContain("gemini.downloadModel");
  await file.run("summarize");
  expect(client.views.get(file.uri)?.sideText).toMatch(/do not apply to .*: profile, fusion\./);
  const { texts } = file;
  await file.run("shorter");
  await file.run("longer");
  expect([texts.length, file.texts, client.messages, client.questions]).toEqual([2, texts, [], []]);
  await file.run("downloadModel");
  expect(client.messages).toEqual([expect.stringContaining("nothing to download")]);
});

test("the list has the shipped models with their state, and says what is wrong with a folder", async () => {
  const client = await connect();
  const damaged = copyOf(TINY_TP_EABS, client);
  writeFileSync(join(damaged, "weights.safetensors"), "Not weights.");
  const models = await client.connection.sendRequest(ListModels, {
    settings: ["gemini", TINY, client.folder, damaged],
  });
  expect(models.filter(({ isDefault }) => isDefault)).toMatchObject([
    { setting: "gemini", state: expect.stringMatching(/^[\d.]+ GB to download$/), missing: true },
  ]);
  expect(models.slice(-3)).toMatchObject([
    { setting: TINY, name: "tiny", state: "ready", usable: true },
    { usable: false, detail: expect.stringContaining("manifest.json") },
    { usable: false, detail: expect.stringContaining("weights.safetensors is missing or damaged") },
  ]);
});

test("a wrong or damaged folder gets one line and no download, and the summary stays", async () => {
  const client = await connect({ settings: { sentences: 1 } });
  const file = client.open();
  await file.run("summarize");
  const { texts } = file;
  const damaged = copyOf(packagePath("models/gemini"), client);
  writeFileSync(join(damaged, "weights.safetensors"), "Not weights.");
  for (const model of [damaged, client.folder]) {
    await client.configure({ model });
    await file.run("summarize");
  }
  expect(client.messages).toEqual([
    expect.stringContaining("weights.safetensors is missing or damaged"),
    expect.stringMatching(/^GEMINI: The setting geminiSummarizer.model names no usable model. .*manifest.json.*$/),
  ]);
  expect([file.texts, client.questions, client.models.get(file.uri)?.name]).toEqual([texts, [], undefined]);
});

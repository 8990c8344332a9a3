import { expect, test } from "vitest";
import { FERRY } from "./client.js";
import { connect, eventually } from "./fixtures.js";

const FROZEN = "Deploys will be frozen on weekdays between 06:30 and 09:30.";

/** A file whose summary is one rewrite of a known sentence. */
async function withLine(sentence = FROZEN, text = FERRY) {
  const client = await connect();
  const file = client.open(text);
  await file.run("add", { range: file.rangeOf(sentence) });
  expect(file.sources).toEqual([[sentence]]);
  return { client, file };
}

test("lines stream in, and each leads to its sources from the side document", async () => {
  const client = await connect({ settings: { sentences: 3 } });
  const counts = new Set<number>();
  client.onView = ({ lines }) => counts.add(lines.length);
  const file = client.open();
  await file.run("summarize");
  expect([...counts]).toEqual([0, 1, 2, 3]);
  expect(client.spinning.size).toBe(0);
  const hints = await file.hints();
  for (const [index, { sideRange, sources, badge, hintPosition }] of file.lines.entries()) {
    const text = file.texts[index];
    const tooltip = { value: await file.hover(sideRange.end, file.side) };
    expect(hints.filter(({ label }) => (label as string).startsWith(badge))).toMatchObject([
      ...sources.map(({ start }) => ({ position: start, label: badge, tooltip })),
      ...(hintPosition ? [{ position: hintPosition, label: `${badge} ▸ ${text}`, tooltip }] : []),
    ]);
    expect(await file.hover(sideRange.end, file.side)).toMatch(
      /Fusion index \*\*\d\.\d\d\*\* \(recall .*scatter.*> \[Line \d+\]/s,
    );
    expect(await file.request("definition", { position: sideRange.end }, file.side)).toEqual(
      sources.map((range) => ({ uri: file.uri, range })),
    );
    expect(await file.hover(sources[0].start)).toContain(text);
  }
  await client.configure({ display: "side" });
  await eventually(async () => expect(await file.hints()).toEqual([]));
});

test("a selection is summarized alone, and stays the scope of a longer summary", async () => {
  const file = (await connect({ settings: { sentences: 1 } })).open();
  const part = FERRY.slice(FERRY.indexOf("The outage began"), FERRY.indexOf("## Why"));
  await file.run("summarize", { range: file.rangeOf(part) });
  file.replace("As most", "A new opening sentence comes first. As most");
  await file.run("longer");
  expect(file.lines).toHaveLength(2);
  for (const source of file.sources.flat()) expect(part).toContain(source);
});

test("by section, lines stand under their headings", async () => {
  const client = await connect();
  const file = client.open();
  await file.run("summarizeSections");
  expect(client.views.get(file.uri)?.sideText).toContain("\n## What we will change\n");
  expect(await file.run("text")).toContain("**What we will change**\n\n- ");
});

test("ranges follow edits, and an edited source makes its line stale until the edit is undone", async () => {
  const { file } = await withLine();
  file.replace("# Ferry", "😀 More text.\n\n# Ferry");
  await file.hover({ line: 0, character: 0 });
  expect([file.sources, file.lines[0].stale]).toEqual([[[FROZEN]], false]);
  file.replace("weekdays", "Sundays");
  expect(await file.hover(file.rangeOf("Sundays").start)).toMatch(/Stale.*as it was.*weekdays.*\[Refresh\]/s);
  file.replace("Sundays", "weekdays");
  await eventually(() => expect(file.lines[0].stale).toBe(false));
});

test("words put before a source make its line stale, and refresh takes the new sentence", async () => {
  const { file } = await withLine();
  file.replace("Deploys will", "No Deploys will");
  await eventually(() => expect(file.lines[0].stale).toBe(true));
  await file.run("refresh", { line: file.lines[0].id });
  expect([file.sources, file.lines[0].stale]).toEqual([[[`No ${FROZEN}`]], false]);
});

test("a source that is moved and rewrapped is found again, and one that is deleted is said to be", async () => {
  const { file } = await withLine();
  const wrapped = FROZEN.replace(" on ", "\non ");
  file.change({ text: `${wrapped}\n\n${FERRY.replace(FROZEN, "")}` });
  await eventually(() => expect([file.sources, file.lines[0].stale]).toEqual([[[wrapped]], false]));
  file.replace(`${wrapped}\n\n`, "");
  expect(await file.hover(file.lines[0].sideRange.end, file.side)).toContain("Deleted");
  expect(file.sources).toEqual([[]]);
});

test("a byte-order mark and CRLF move no range", async () => {
  const { file } = await withLine(FROZEN, `\uFEFF${FERRY.replaceAll("\n", "\r\n")}`);
  await file.run("insertAtTop");
  expect(file.text).toMatch(/^\uFEFF# Ferry booking outage: review\r\n\r\n<!-- gemini-summary -->\r\n/);
  await eventually(() => expect(file.sources).toEqual([[FROZEN]]));
});

test("no link, image or command of a document goes live in a hover", async () => {
  const sentence = "Run `[me](command:gemini.clear)` or `![x](http://a.example/x.png)` and `<a href=x>` at once.";
  const { file } = await withLine(sentence, `${FERRY}\n${sentence}\n`);
  const hover = await file.hover(file.rangeOf(sentence).start);
  expect(hover).toContain("command:gemini.clear");
  expect(hover).not.toMatch(/(?<!\\)\]\((?:command:gemini.clear|http)|(?<!\\)<|http:\/\//);
});

test("a summary that cannot be checked has a warning until it is corrected", async () => {
  const client = await connect({ plain: true });
  const file = client.open(`---\nsummary: Note: deploys are frozen.\n---\n${FERRY}`);
  await eventually(() => expect(client.diagnostics.get(file.uri)).toMatchObject([{ code: "skipped" }]));
  file.replace("Note: ", "");
  await eventually(() => expect(client.diagnostics.get(file.uri)).toEqual([]));
});

test("a summary that a person wrote is traced and checked with no model", async () => {
  const client = await connect({ plain: true, settings: { model: "no-such-model" } });
  const file = client.open(
    FERRY.replace("\n\n", "\n\n## TL;DR\n\nDeploys will be frozen for 86 days.\n\n## Impact\n\n"),
  );
  await eventually(() => expect(client.diagnostics.get(file.uri)).toMatchObject([{ range: file.rangeOf("86") }]));
  const position = file.rangeOf("for 86").start;
  expect(await file.hover(position)).toMatch(
    /Not in the document:\*\* 86.*\*\*Deploys will be frozen\*\* on weekdays/s,
  );
  expect(await file.request("documentHighlight", { position })).toContainEqual({
    range: file.rangeOf(FROZEN),
    kind: 2,
  });
  file.replace("for 86 days", "on weekdays");
  await eventually(() => expect(client.diagnostics.get(file.uri)).toEqual([]));
  expect(client.messages).toEqual([]);
});

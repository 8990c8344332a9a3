import { readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { type Client, FERRY, File } from "./client.js";
import { connect, eventually } from "./fixtures.js";
import { createLayout1Summary, writeStoredSummary } from "./stored-summary.js";

const SOURCE = "Deploys will be frozen on weekdays between 06:30 and 09:30.";
const SUMMARY = createLayout1Summary(FERRY, [{ kind: "rewrite", text: "Deploys will be frozen.", sources: [SOURCE] }]);

const getUri = (client: Client, name: string) => pathToFileURL(join(client.folder, name)).href;
const storeRecord = (client: Client, name: string, json: string) =>
  writeStoredSummary(join(client.folder, "storage"), getUri(client, name), json);
const readRecords = ({ folder }: Client) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /^storage.+\.json$/.test(path))
    .map((path) => readFileSync(join(folder, path), "utf8"))
    .filter((json) => json.includes('"lines"'));

async function openStoredSummary(client: Client, text = FERRY): Promise<File> {
  storeRecord(client, "notes.md", JSON.stringify(SUMMARY));
  writeFileSync(join(client.folder, "notes.md"), text);
  const file = client.open(text, "notes.md");
  await eventually(() => expect(file.texts).toEqual(["Deploys will be frozen."]));
  return file;
}

test.each([
  [JSON.stringify({ ...SUMMARY, lines: [{ ...SUMMARY.lines[0], text: 7 }] }), "lines[0].text"],
  [JSON.stringify({ ...SUMMARY, layout: 99 }), "Update GEMINI"],
  ['{"lines": [', "not valid JSON"],
  ["null", "the record"],
])("an unreadable stored summary is reported and left in place: %#", async (json, expected) => {
  const client = await connect();
  const path = storeRecord(client, "notes.md", json);
  client.open(FERRY, "notes.md");
  await eventually(() => expect(client.messages).toEqual([expect.stringContaining(expected)]));
  await client.shutDown();
  expect(readFileSync(path, "utf8")).toBe(json);
});

test("a summary whose every line is stale is restored, also after an edit by another program", async () => {
  const client = await connect();
  const edited = SOURCE.replace("weekdays", "Sundays");
  const file = await openStoredSummary(client, `A new opening comes first.\n\n${FERRY.replace(SOURCE, edited)}`);
  expect([file.sources, file.lines[0].stale]).toEqual([[[edited]], true]);

  file.replace(edited, "");
  await client.shutDown();
  const reopened = (await connect({ folder: client.folder })).open(file.text, "notes.md");
  await eventually(() => expect(reopened.lines).toMatchObject([{ stale: true, sources: [] }]));
});

test.each(["before", "after", "never"])(
  "a summary follows a rename that is reported %s the file opens",
  async (order) => {
    const client = await connect();
    const file = await openStoredSummary(client);
    const files = [{ oldUri: file.uri, newUri: getUri(client, "moved.md") }];
    const reportRename = () => client.connection.sendNotification("workspace/didRenameFiles", { files });
    renameSync(join(client.folder, "notes.md"), join(client.folder, "moved.md"));
    if (order === "before") await reportRename();
    const moved = client.open(order === "never" ? FERRY : `${FERRY}\nOne more sentence.`, "moved.md");
    if (order === "after") await reportRename();
    await eventually(() => expect(moved.sources).toEqual([[SOURCE]]));
    await client.shutDown();
    expect(readRecords(client)).toHaveLength(1);
  },
);

test("an untitled buffer's summary is stored only once the buffer is saved as a file", async () => {
  const client = await connect();
  const untitled = new File(client, "untitled:Untitled-1", FERRY);
  await untitled.run("summarize");
  const saved = client.open("", "saved.md");
  saved.change({ text: FERRY });
  untitled.close();
  await eventually(() => expect(saved.texts).toEqual(untitled.texts));
  await client.shutDown();
  expect(readRecords(client)).toHaveLength(1);
});

test("an insertion is undone and redone after edits elsewhere, but not after an edit to it", async () => {
  const client = await connect();
  const file = await openStoredSummary(client);
  for (const command of ["insertAtTop", "insertInFrontMatter"]) await file.run(command);
  file.replace("47 minutes", "48 minutes");
  const insertedText = file.text;
  for (const command of ["undo", "undo"]) await file.run(command);
  expect([file.text, file.lines.length]).toEqual([FERRY.replace("47 minutes", "48 minutes"), 1]);
  for (const command of ["redo", "redo", "clear", "undo"]) await file.run(command);
  expect([file.text, file.lines.length]).toEqual([insertedText, 1]);

  file.replace("be frozen.", "be frozen, says Ida.");
  await file.run("undo");
  expect(file.text).toContain("says Ida");
  expect(client.messages).toEqual([expect.stringContaining("Cannot undo")]);
});

test("a line whose source was deleted is not refreshed from a neighbour, and is inserted with a warning", async () => {
  const client = await connect();
  const text = FERRY.replace("A new alert", "Deploys aside, a new alert");
  const file = await openStoredSummary(client, text);
  file.change({ text: text.replace(`${SOURCE} `, "") });
  await file.run("refresh", { line: 1 });
  await file.run("insertAtTop");
  expect(file.texts).toEqual(["Deploys will be frozen."]);
  expect(client.messages).toEqual([expect.stringContaining("was deleted"), expect.stringContaining("line 1 is stale")]);
});

test("a sentence is added once, also from its list marker, and a heading has no such action", async () => {
  const client = await connect();
  const item = "The quay will reopen to foot passengers on Monday.";
  const file = await openStoredSummary(client, `${FERRY}\n- ${item}\n`);
  const getCursor = (text: string) => ({ start: file.rangeOf(text).start, end: file.rangeOf(text).start });
  const getCommands = async (text: string) =>
    (await file.actions(getCursor(text))).map(({ command }) => command?.command);
  expect(await getCommands("What happened")).toEqual([]);
  expect(await getCommands("- The quay")).toEqual(["gemini.add"]);
  await Promise.all(["- The quay", "reopen"].map((text) => file.run("add", { range: getCursor(text) })));
  expect(file.sources).toEqual([[SOURCE], [item]]);
  expect(client.messages).toEqual([expect.stringContaining("already the source of summary line 2")]);
  expect(await getCommands("reopen")).not.toContain("gemini.add");
});

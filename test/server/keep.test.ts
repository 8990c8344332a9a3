import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { FERRY } from "./client.js";
import { connect, eventually } from "./fixtures.js";

test("an inserted summary is not read as part of its document", async () => {
  const client = await connect();
  const file = client.open();
  await file.run("summarize");
  const { texts, sources } = file;
  await file.run("insertAtTop");
  await file.run("insertInFrontMatter");
  const inserted = file.text;
  await file.run("summarize");
  expect([file.texts, file.sources]).toEqual([texts, sources]);
  await file.run("insertAtTop");
  await file.run("insertInFrontMatter");
  expect(file.text).toBe(inserted);
  await eventually(() => expect(client.diagnostics.get(file.uri)).toEqual([]));
});

test("an MDX file gets markers that MDX takes, also in place of HTML ones", async () => {
  const client = await connect({ settings: { sentences: 1 } });
  const old = "<!-- gemini-summary -->\n\n- Old.\n\n<!-- /gemini-summary -->";
  const file = client.open(FERRY.replace("\n\n", `\n\n${old}\n\n`), "review.mdx");
  client.answer = () => "Replace";
  await file.run("summarize");
  await file.run("insertAtTop");
  await file.run("insertAtTop");
  const block = `{/* gemini-summary */}\n\n${await file.run("text")}\n\n{/* /gemini-summary */}`;
  expect(file.text).toBe(FERRY.replace("\n\n", `\n\n${block}\n\n`));
});

test.each([
  ["insertInFrontMatter", "---\nsummary: My own words. # reviewed\n---\n"],
  ["insertInFrontMatter", "---\nSummary:\n  short: My own words. # reviewed\n---\n"],
  ["insertInFrontMatter", '+++\nsummary = ["My own words."] # reviewed\n+++\n'],
  ["insertAtTop", "<!-- gemini-summary -->\nMy own words.\n<!-- /gemini-summary -->\n<!-- # reviewed -->\n\n"],
] as const)("%s replaces the user's text in %j only after a question", async (command, prefix) => {
  const client = await connect();
  const file = client.open(prefix + FERRY);
  const answer = vi.fn(() => "Cancel");
  client.answer = answer;
  await file.run("summarize");
  await file.run(command);
  expect(answer).toHaveBeenCalledOnce();
  expect(file.text).toBe(prefix + FERRY);

  answer.mockReturnValue("Replace");
  await file.run(command);
  const firstInsertion = file.text;
  expect(firstInsertion).not.toContain("My own words.");
  expect(firstInsertion).toContain("# reviewed");

  await file.run("longer");
  await file.run(command);
  expect(file.text).not.toBe(firstInsertion);
  expect(answer).toHaveBeenCalledTimes(2);
});

test("saving beside the file replaces nothing without asking", async () => {
  const client = await connect();
  const file = client.open(FERRY, "réview 1.md");
  const path = join(client.folder, "réview 1.summary.md");
  writeFileSync(path, "Mine.");
  await file.run("summarize");
  await file.run("saveBeside");
  expect(readFileSync(path, "utf8")).toBe("Mine.");
  client.answer = () => "Replace";
  await file.run("saveBeside");
  expect(readFileSync(path, "utf8")).toBe(`${await file.run("text")}\n`);
});

test("a summary comes back in a new server, on a file that was edited meanwhile, but not on another text", async () => {
  const first = await connect();
  const file = first.open(FERRY, "notes.md");
  await file.run("summarize");
  await first.shutDown();

  const second = await connect({ folder: first.folder });
  const other = second.open("Something else is written here now.", "notes.md");
  await eventually(() => expect(second.views.get(other.uri)?.lines).toEqual([]));
  other.close();
  const again = second.open(`A new opening.\n\n${FERRY}`, "notes.md");
  await eventually(() => expect([again.texts, again.sources]).toEqual([file.texts, file.sources]));
});

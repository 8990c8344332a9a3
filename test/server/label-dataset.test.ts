import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { ShowReport } from "../../src/server/protocol.js";
import { connect } from "./fixtures.js";

test("unknown columns are asked for, labels and report are written, and nothing is replaced unasked", async () => {
  const client = await connect();
  const input = join(client.folder, "my set.jsonl");
  writeFileSync(
    input,
    `${JSON.stringify({ long: "The cat sat down. The dog ran off.", brief: "The cat sat." })}\n{bad\n`,
  );
  const reports: string[] = [];
  client.connection.onNotification(ShowReport, ({ uri }) => void reports.push(uri));
  const label = () => client.execute("gemini.labelDataset", { uri: pathToFileURL(input).href });

  await label();
  expect(readdirSync(client.folder)).toEqual(["my set.jsonl"]);

  client.answer = ([first]) => first;
  await label();
  const output = join(client.folder, "my set.labelled.jsonl");
  expect(JSON.parse(readFileSync(output, "utf8")).labels).toMatchObject([{ style: "rewrite", source: 0 }]);
  expect(readFileSync(new URL(reports[0]), "utf8")).toContain("<html");
  expect(client.messages).toEqual([expect.stringContaining("Bad records left out: 1")]);

  writeFileSync(output, "Mine.");
  client.answer = ([first]) => (first === "Replace" ? "Cancel" : first);
  await label();
  expect(readFileSync(output, "utf8")).toBe("Mine.");
});

const NOTE = "## Summary\n\nThe mill reopened.\n\n## Details\n\nThe mill reopened in June. It employs ten people.\n";

test("a directory's outputs keep its whole name, and those of the workspace's root stay inside it", async () => {
  const client = await connect({ capabilities: { workspace: { workspaceFolders: true } } });
  const [root, directory] = [join(client.folder, "project"), join(client.folder, "project", "notes.v2")];
  client.connection.onRequest("workspace/workspaceFolders", () => [{ uri: pathToFileURL(root).href, name: "project" }]);
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, "mill.md"), NOTE);
  for (const input of [directory, root])
    await client.execute("gemini.labelDataset", { uri: pathToFileURL(input).href });
  expect(readdirSync(root).sort()).toEqual([
    "notes.v2",
    "notes.v2.labelled.jsonl",
    "notes.v2.report.html",
    "project.labelled.jsonl",
    "project.report.html",
  ]);
});

test("a column whose content disagrees is asked for and named, and the report can be opened again", async () => {
  const client = await connect();
  const input = join(client.folder, "set.csv");
  writeFileSync(input, "Piece,Summary,Source\nThe mill reopened in June. It employs ten.,The mill reopened.,agency\n");
  const reports: string[] = [];
  client.connection.onNotification(ShowReport, ({ uri }) => void reports.push(basename(uri)));
  client.answer = (choices) => choices.find((choice) => ["Piece", "Open report"].includes(choice));
  for (let run = 0; run < 2; run++) await client.execute("gemini.labelDataset", { uri: pathToFileURL(input).href });
  expect(client.messages).toEqual([expect.stringContaining('documents from "Piece"')]);
  expect(reports).toEqual(["set.report.html", "set.report.html"]);
});

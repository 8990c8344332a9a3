// What LSP 3.17 asks of a server, beyond the features themselves.
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { CancellationTokenSource, ResponseError } from "vscode-jsonrpc/node";
import { Client, FERRY } from "./client.js";
import { connect, eventually } from "./fixtures.js";

const START = { line: 0, character: 0 };

test("nothing is served before initialize or after shutdown", async () => {
  const client = new Client();
  onTestFinished(() => client.stop());
  const early = client.open();
  await expect(early.hover(START)).rejects.toMatchObject({ code: -32002 });
  await client.start();
  await expect(client.start()).rejects.toMatchObject({ code: -32600 });
  await early.run("undo");
  expect(client.messages).toEqual([expect.stringContaining("Open a Markdown")]);

  const file = client.open();
  const run = file.run("summarize");
  await client.shutDown();
  await run;
  expect([file.lines, client.spinning.size]).toEqual([[], 0]);
  await expect(file.hover(START)).rejects.toMatchObject({ code: -32600 });
  await client.connection.sendNotification("exit");
  expect(await once(client.server, "exit")).toEqual([0, null]);
});

test("exit without shutdown is a failure", async () => {
  const client = await connect();
  await client.connection.sendNotification("exit");
  expect(await once(client.server, "exit")).toEqual([1, null]);
});

test("a cancelled request says so, and ends no other", async () => {
  const client = await connect({ settings: { sentences: 2 } });
  const file = client.open();
  const source = new CancellationTokenSource();
  const first = file.run("summarize");
  const second = client.connection.sendRequest("workspace/executeCommand", { command: "gemini.longer" }, source.token);
  await file.hover(START);
  source.cancel();
  await expect(second).rejects.toMatchObject({ code: -32800 });
  await first;
  expect([file.lines.length, client.messages]).toEqual([2, []]);
});

test("a client may refuse progress and registration, take no edits, and prefer plain text", async () => {
  const client = new Client({
    plain: true,
    capabilities: {
      workspace: { configuration: true, didChangeConfiguration: { dynamicRegistration: true } },
      textDocument: { hover: { contentFormat: ["plaintext", "markdown"] } },
    },
  });
  onTestFinished(() => client.stop());
  client.connection.onRequest("window/workDoneProgress/create", () => new ResponseError(-32803, "No."));
  client.onProgress = () => client.messages.push("Progress was sent.");
  const file = (await client.start()).open();
  const range = file.rangeOf("Staging holds");
  await file.run("add", { range });
  expect(client.messages).toEqual([]);
  expect(await file.hover(range.start)).toMatch(/^Summary line 1 /);

  const actions = await file.actions(range);
  expect(actions).toContainEqual(expect.objectContaining({ command: "gemini.saveBeside" }));
  expect(actions.filter(({ title }) => title.startsWith("Insert"))).toEqual([]);
  await file.run("insertAtTop");
  expect([file.text, client.messages]).toEqual([FERRY, [expect.stringContaining("takes no edits")]]);
});

test("a URI may be spelled another way, a range may pass the end, and a change may be empty", async () => {
  const client = await connect({ settings: { sentences: 1 } });
  const file = client.open(FERRY, "a+b.md");
  await client.execute("gemini.summarize", { uri: file.uri.replace("+", "%2B") });
  const { sources } = file;
  expect(sources).toHaveLength(1);

  const change = (version: number, contentChanges: object[]) =>
    client.connection.sendNotification("textDocument/didChange", {
      textDocument: { uri: file.uri, version },
      contentChanges,
    });
  await change(2, [
    { range: { start: { line: 500, character: 0 }, end: { line: 900, character: 0 } }, text: "\nA.\n" },
  ]);
  await change(3, []);
  await eventually(() => expect(client.views.get(file.uri)?.version).toBe(3));
  expect(file.sources).toEqual(sources);

  const titles = async (only: string[]) =>
    file.request<unknown[]>("codeAction", { range: file.lines[0].sources[0], context: { diagnostics: [], only } });
  for (const kind of ["", "refactor", "refactor.rewrite"]) expect(await titles([kind])).not.toEqual([]);
  for (const kind of ["quickfix", "refactor.re"]) expect(await titles([kind])).toEqual([]);
});

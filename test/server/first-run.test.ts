import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { TINY, TINY_TP_EABS } from "./client.js";
import { connect, eventually } from "./fixtures.js";

/** A client whose model must be downloaded from a hub that can hold back the second half of a file. */
async function withoutModel() {
  const hub = { requests: [] as string[], stalls: false };
  const server = createServer((request, response) => {
    const bytes = readFileSync(join(TINY, "base", basename(request.url!)));
    const from = Number(/\d+/.exec(request.headers.range ?? "")?.[0] ?? 0);
    hub.requests.push(`${basename(request.url!)} ${from}`);
    const range = from ? { "content-range": `bytes ${from}-${bytes.length - 1}/${bytes.length}` } : {};
    response.writeHead(from ? 206 : 200, { "content-length": bytes.length - from, ...range });
    if (hub.stalls && request.url!.endsWith(".safetensors")) response.write(bytes.subarray(0, bytes.length / 2));
    else response.end(bytes.subarray(from));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  const settings = { endpoint: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, model: "" };
  const client = await connect({ settings });
  settings.model = join(client.folder, "model");
  cpSync(TINY, settings.model, { recursive: true, filter: (path) => basename(path) !== "base" });
  return { client, hub };
}

test("key sentences come at once, and the user is asked once, with the size", async () => {
  const { client, hub } = await withoutModel();
  client.answer = () => "Not now";
  const file = client.open();
  await file.run("summarize");
  expect(new Set(file.lines.map(({ kind }) => kind))).toEqual(new Set(["quoted"]));
  await eventually(() => expect(client.questions).toEqual([expect.stringContaining("483 kB")]));
  await file.run("summarize");
  await client.shutDown();

  const later = await connect({ ...client.options, folder: client.folder });
  const again = later.open();
  await again.run("summarize");
  await again.run("shorter");
  expect([client.questions.length, later.questions.length, hub.requests]).toEqual([1, 0, []]);
});

test("a cancelled download resumes, and the written summary then replaces the key sentences", async () => {
  const { client, hub } = await withoutModel();
  hub.stalls = true;
  client.answer = () => "Download";
  const file = client.open();
  const progress = new Promise<void>((resolve) => {
    client.onProgress = (message) => void (/downloading, 2\d\d kB/.test(message) && resolve());
  });
  await file.run("summarize");
  await progress;
  for (const token of client.spinning)
    await client.connection.sendNotification("window/workDoneProgress/cancel", { token });
  await eventually(() => expect(client.spinning.size).toBe(0));
  expect(client.views.get(file.uri)?.sideText).toContain("key sentences");

  hub.stalls = false;
  const { command } = (await file.actions(file.lines[0].sources[0])).find(
    ({ title }) => title === "Download the model",
  )!;
  await client.execute(command!.command, command!.arguments![0]);
  expect(hub.requests).toContainEqual(expect.stringMatching(/^model.safetensors [1-9]/));
  await eventually(() =>
    expect(client.views.get(file.uri)).toMatchObject({
      busy: false,
      sideText: expect.not.stringContaining("key sentences"),
    }),
  );
  expect(client.messages).toEqual(["The model tiny is ready."]);
});

test("choosing a model that needs no download replaces the key sentences", async () => {
  const { client } = await withoutModel();
  const file = client.open();
  await file.run("summarize");
  expect(client.models.get(file.uri)?.missing).toBe(true);
  await client.configure({ model: TINY_TP_EABS });
  await eventually(() => expect(client.models.get(file.uri)?.device).toBe("cpu"));
  await file.run("text");
  expect(client.views.get(file.uri)?.sideText).not.toContain("key sentences");
  expect([client.questions.length, client.messages]).toEqual([1, []]);
});

test("no download is offered for a document that the model would not be used on", async () => {
  const { client } = await withoutModel();
  const file = client.open("Only one sentence is here.");
  await file.run("summarize");
  await file.run("text");
  expect([file.texts, client.questions]).toEqual([["Only one sentence is here."], []]);
  expect(client.views.get(file.uri)?.sideText).toContain("too short");
});

test("steering offers the download only where the model would write the line", async () => {
  const { client } = await withoutModel();
  const short = client.open("The ferry leaves at noon. Tickets are sold on board.");
  await short.run("summarize");
  await short.run("shorter");
  await short.run("longer");
  expect([short.texts, client.questions]).toEqual([["The ferry leaves at noon.", "Tickets are sold on board."], []]);
  expect(client.views.get(short.uri)?.sideText).toContain("too short");

  const { client: other } = await withoutModel();
  other.answer = () => "Not now";
  const long = other.open();
  await long.run("summarize");
  await long.run("longer");
  await eventually(() => expect(other.questions).toHaveLength(2));
});

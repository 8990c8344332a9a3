import { execFileSync } from "node:child_process";
import { describe, expect, onTestFailed, test } from "vitest";
import { parseDocument } from "../../src/text/parse.js";
import { FERRY } from "./client.js";
import { connect, eventually } from "./fixtures.js";

const SENTENCES = parseDocument(FERRY, "markdown").sentences.map(({ text }) => text);
const START = { line: 0, character: 0 };

function processes() {
  const rows = execFileSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" }).trim().split("\n");
  return rows.map((row) => row.trim().split(/\s+/)).filter(([, , state]) => !state.startsWith("Z"));
}

/** Children first, then theirs. */
function descendants(pid: number | undefined): number[] {
  const children = processes().flatMap(([id, parent]) => (Number(parent) === pid ? [Number(id)] : []));
  return [...children, ...children.flatMap(descendants)];
}

test("200 quick edits, runs and cancels leave right ranges and no spinner", async () => {
  const client = await connect();
  const file = client.open();
  const runs = [];
  for (let round = 0; round < 200; round++) {
    runs.push(file.run(round % 5 ? "summarize" : "longer"));
    file.replace("review", `review ${round}`);
    if (round % 3 === 0) runs.push(file.run("cancel"));
    if (round % 7 === 0) await file.hover(START);
  }
  await Promise.all(runs);
  expect(file.lines.length).toBeGreaterThan(0);
  for (const source of file.sources.flat()) expect(SENTENCES).toContain(source);
  expect([client.spinning.size, client.views.get(file.uri)?.busy]).toEqual([0, false]);
});

test("edits made while lines stream in move them all", async () => {
  const client = await connect({ settings: { sentences: 4 } });
  const file = client.open();
  let seen = 0;
  client.onView = ({ lines }) => {
    if (lines.length > seen) file.replace("review", `review of part ${(seen = lines.length)}`);
  };
  await file.run("summarize");
  await file.hover(START);
  expect(file.lines).toHaveLength(4);
  for (const source of file.sources.flat()) expect(SENTENCES).toContain(source);
});

test("a cancelled run gives the earlier summary back, and a closed file ends its run", async () => {
  const client = await connect();
  const file = client.open();
  await file.run("summarize");
  await file.run("shorter");
  const { texts } = file;
  await Promise.all([file.run("summarize"), file.run("cancel")]);
  expect(file.texts).toEqual(texts);
  const run = file.run("summarize");
  file.close();
  await run;
  expect([client.spinning.size, client.messages]).toEqual([0, []]);
});

test("50 open files are each checked and summarized", async () => {
  const client = await connect({ settings: { sentences: 1 } });
  const files = Array.from({ length: 50 }, (_, n) => client.open(`TL;DR: It took ${n + 100} minutes.\n\n${FERRY}`));
  await Promise.all(files.map((file) => file.run("summarize")));
  for (const file of files) {
    expect(file.lines).toHaveLength(1);
    await eventually(() => expect(client.diagnostics.get(file.uri)).toHaveLength(1));
  }
});

test.each([
  ["an empty file", ""],
  ["NUL bytes", "\0".repeat(10_000)],
  ["200,000 =", "=".repeat(200_000)],
  ["one word 50,000 times", "word ".repeat(50_000)],
  ["100,000 [", "[".repeat(100_000)],
  ["20,000 nested quotes", `${"> ".repeat(20_000)}Text.`],
  ["1,500 nested lists", Array.from({ length: 1500 }, (_, depth) => `${"  ".repeat(depth)}- Item.`).join("\n")],
  ["a 60,000-row table", `| a | b |\n| - | - |\n${"| 1 | 2 |\n".repeat(60_000)}`],
  ["unbalanced emphasis", "*a **b _c ".repeat(20_000)],
  ["200,000 digits", `It is ${"1".repeat(200_000)}.`],
  ["200,000 spaces", `Its tl${" ".repeat(200_000)}ends.`],
  ["11 MB", "Some words are here. ".repeat(550_000)],
])("%s ends in a summary or one message, while the server answers", async (_, text) => {
  const client = await connect();
  // Under this heading it is also checked as a summary.
  const files = [text, `${FERRY}\n## Summary\n\n${text}`].map((content) => client.open(content));
  const everything = { start: START, end: { line: 1e6, character: 0 } };
  const order: string[] = [];
  const run = files[0].run("summarize").then(() => order.push("summary"));
  for (const file of files) file.change({ range: { start: START, end: START }, text: "\n" });
  await Promise.all(files.flatMap((file) => [file.hover(START), file.actions(everything), file.hints()]));
  order.push("answers");
  await run;
  if (text.length < 10e6) expect(order).toEqual(["answers", "summary"]);
  if (files[0].lines.length) expect(await files[0].run("text")).toMatch(/^- /);
  expect(client.messages).toEqual(files[0].lines.length ? [] : [expect.stringMatching(/^GEMINI: .*\.$/)]);
  expect(client.spinning.size).toBe(0);
});

describe.skipIf(process.platform === "win32")("processes", () => {
  test("opening a file starts none", async () => {
    const client = await connect();
    const file = client.open();
    await file.run("undo");
    expect(descendants(client.server.pid)).toEqual([]);
  });

  test.each([
    ["the inference process", -1],
    ["the writing process", 0],
  ])("after %s is killed in mid-run, the next run works", async (_, at) => {
    const client = await connect({ settings: { sentences: 8 } });
    const file = client.open();
    await file.run("summarize");
    const victim = descendants(client.server.pid).at(at)!;
    // A stopped process cannot finish the run before it is killed.
    process.kill(victim, "SIGSTOP");
    onTestFailed(() => void (processes().some(([pid]) => Number(pid) === victim) && process.kill(victim, "SIGCONT")));
    const run = file.run("summarize");
    await eventually(() => expect(client.spinning.size).toBe(1));
    expect(await file.hover(file.lines[0].sources[0].start)).toContain("Fusion index");
    process.kill(victim, "SIGKILL");
    await run;
    expect([client.spinning.size, file.lines.length]).toEqual([0, 8]);
    client.messages.length = 0;
    await file.run("summarize");
    expect([client.messages, file.lines.length]).toEqual([[], 8]);
  });

  test.each(["at rest", "in mid-run"])("a server that is killed %s leaves no orphan", async (when) => {
    const client = await connect();
    await client.open().run("summarize");
    const family = descendants(client.server.pid);
    expect(family).toHaveLength(2);
    if (when === "in mid-run") {
      await client.configure({ sentences: 200 });
      const file = client.open(FERRY.repeat(50));
      file.run("summarize").catch(() => undefined);
      await eventually(() => expect(file.lines).not.toEqual([]));
      expect(client.views.get(file.uri)?.busy).toBe(true);
    }
    client.server.kill("SIGKILL");
    await eventually(() => expect(processes().filter(([pid]) => family.includes(Number(pid)))).toEqual([]));
  });
});

import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { MAX_SIZE } from "../../src/text/limits.js";
import { CLI, jsonLines, NOTES, TINY_MODEL, workspace } from "./run.js";

const HOSTILE = "Red \x1b[31m and \x9b2J and \u202Eturned &#27;]0;title\x07 text.";

const { cwd, run } = workspace({
  "notes.md": NOTES,
  "my café/é b.md": "\uFEFFOne is here.\r\n\r\nTwo is *there*.\r\n",
  "plain.txt": "Keep *stars* here.",
  "empty.md": "",
  "hostile.md": HOSTILE,
  "latin1.md": Buffer.from("A café.", "latin1"),
  "huge.md": "a".repeat(MAX_SIZE + 1),
  "long.md": "A sentence is here. ".repeat(50_000),
  "docs/good.md": `TL;DR: The board will spend 40 million.\n\n${NOTES}`,
  "docs/deep/bad.md": `TL;DR: The board will spend 45 million.\n\n${NOTES}`,
  "docs/none.md": NOTES,
  "docs/node_modules/other/bad.md": `TL;DR: It has 99 boats.\n\n${NOTES}`,
  "only-summary.md": "# Summary\n\nIt has 99 boats.",
  "sections.md": "## Part\n\nA sentence is here.\n\n".repeat(501),
  "code/a.js": "",
});
const summarize = (...args: string[]) => run([...args, "--model", TINY_MODEL]);

test("--version and --help", () => {
  expect(run(["--version"])).toMatchObject({ status: 0, stdout: `${manifest.version}\n` });
  const { status, stdout } = run(["--help"]);
  expect(status).toBe(0);
  for (const word of ["split", "check", "label", "evaluate", "model", "lsp", "--plan"]) expect(stdout).toContain(word);
});

test.each([
  [[], /missing required argument/],
  [["notes.md", "--jsno"], /unknown option.*--json/],
  [["notes.md", "--style", "loud"], /rewrite, generate/],
  [["notes.md", "--sentences", "few"], /must be a number/],
  [["notes.md", "empty.md", "--sentences", "0"], /sentences/],
  [["notes.md", "--fusion", "2"], /fusion/],
  [["notes.md", "--plan", "99", "--model", TINY_MODEL], /99/],
  [["notes.md", "--model", "tp-eabs", "--plan", "1"], /tp-eabs cannot follow a plan/],
  [["notes.md", "--model", "tp-eabs", "--device", "gpu"], /cannot run on a GPU/],
  [["split", "notes.md", "plain.txt"], /too many arguments/],
  [["lsp"], /--stdio/],
])("wrong usage %j is one line and exit code 2", (args, message) => {
  const { status, stdout, stderr } = run(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(message);
});

describe("split", () => {
  test("offsets leave out the byte-order mark", () => {
    expect(jsonLines(run(["split", "my café/é b.md", "--json"]).stdout)).toEqual([
      { number: 1, text: "One is here.", start: 0, end: 12 },
      { number: 2, text: "Two is there.", start: 16, end: 31 },
    ]);
  });

  test("reads plain text, standard input and an empty file", () => {
    expect(run(["split", "plain.txt"]).stdout).toBe("1  Keep *stars* here.  plain.txt:1\n");
    expect(run(["split", "-"], "# T\r\rNo *stars*.").stdout).toBe("1  No stars.  stdin:3\n");
    expect(run(["split", "empty.md"])).toMatchObject({ status: 0, stdout: "" });
  });

  test.each([
    ["missing.md", "no such file"],
    ["docs", "a folder"],
    ["latin1.md", "UTF-8"],
    ["huge.md", "10 MB"],
  ])("%s fails in one line", (file, cause) => {
    const { status, stderr } = run(["split", file]);
    expect(status).toBe(1);
    expect(stderr).toMatch(new RegExp(`^error: ${file}: .*${cause}.*\n$`));
  });

  test("a document cannot command the terminal", () => {
    const json = run(["split", "hostile.md", "--json"]).stdout;
    for (const output of [json, run(["split", "hostile.md"]).stdout, summarize("hostile.md").stdout]) {
      expect(output).toContain("Red \\u001b[31m");
      expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202E]/u);
    }
    expect(JSON.parse(json).text).toContain("\x9b2J");
  });

  test("a closed pipe ends it quietly", async () => {
    const child = spawn(process.execPath, [CLI, "split", "long.md"], { cwd });
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await Promise.all([text(child.stderr), once(child, "exit")])).toEqual(["", [0, null]]);
  });
});

describe("check", () => {
  test("searches a folder, and exits with 1 on a finding", () => {
    const { status, stdout } = run(["check", "docs"]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/bad\.md:1:29: "45 million" is not in/);
    expect(stdout).toContain("1 finding in 2 files with a summary, of 3 read.");
  });

  test("prints a line of JSON for each file", () => {
    const { status, stdout } = run(["check", "docs/good.md", "docs/none.md", "--json"]);
    expect(status).toBe(0);
    expect(jsonLines(stdout)).toMatchObject([
      { file: "docs/good.md", sentences: [{ text: "The board will spend 40 million.", unsupported: [] }] },
      { file: "docs/none.md", sentences: [] },
    ]);
  });

  test("a summary that was not checked does not pass", () => {
    expect(run(["check", "only-summary.md"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("only-summary.md:3:1: Not checked."),
    });
    expect(jsonLines(run(["check", "only-summary.md", "--json"]).stdout)).toMatchObject([{ skipped: [{ start: 11 }] }]);
  });

  test("a pipe that closes before a finding does not pass", async () => {
    const child = spawn(process.execPath, [CLI, "check", "docs/good.md", "notes.md", "docs/deep/bad.md"], { cwd });
    child.stdout.destroy();
    expect(await once(child, "exit")).toEqual([1, null]);
  });

  test("a wrong path does not pass", () => {
    expect(run(["check", "code"]).status).toBe(1);
    expect(run(["check", "missing.md", "docs/good.md"])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining("0 findings"),
    });
  });
});

describe("summarize", () => {
  test("shows each line's style, fusion index and place, then the model and device", () => {
    const { status, stdout } = summarize("notes.md", "--plan", "2,5");
    expect(status).toBe(0);
    expect(stdout).toMatch(
      /^notes\.md\n\n• .+\n {2}rewrite.* · fusion \d\.\d\d · notes\.md:4\n[^]*notes\.md:8\n[^]*Model \S+ on cpu\./,
    );
  });

  test("one bad file does not lose the others", () => {
    const { status, stdout, stderr } = summarize("summarize", "missing.md", "notes.md", "--json", "--plan", "3");
    expect(status).toBe(1);
    expect(stderr).toContain("error: missing.md: There is no such file.");
    expect(jsonLines(stdout)).toMatchObject([
      { file: "notes.md", device: "cpu", sentences: [{ source: { number: 3 } }] },
    ]);
  });

  test("a file over the section limit is named, and the others are summarized", () => {
    const { status, stdout, stderr } = summarize("sections.md", "notes.md", "--sections", "--json");
    expect(status).toBe(1);
    expect(stderr).toContain("error: sections.md: The document has 501 sections");
    expect(jsonLines(stdout)).toMatchObject([{ file: "notes.md" }]);
  });

  test("a model that cannot be opened is reported once", () => {
    const { status, stderr } = run(["notes.md", "docs/none.md", "--model", "nowhere"]);
    expect(status).not.toBe(0);
    expect(stderr).toMatch(/^error: .*nowhere.*\n$/);
  });
});

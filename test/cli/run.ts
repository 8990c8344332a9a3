import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll } from "vitest";
import { packagePath } from "../../src/paths.js";

export const CLI = packagePath("dist/cli.js");
export const TINY_MODEL = packagePath("test/fixtures/tiny");

export const NOTES = `# Harbour

The harbour board met in Kelby on Monday evening to talk about the channel.
It voted to spend 40 million on dredging the channel over three years.

The fishing crews had asked for this work every year since the great storm.
Larger boats can only enter the harbour at high tide at the moment.
The work starts in spring and will close the north pier for a month.
The ferry will leave from the south pier until the work is finished.
Residents can see the plans at the town hall on weekday mornings.
The board will meet again in June to choose a contractor for the work.
`;

/** A temporary folder with the given files, and a way to run Node and the built command line in it. */
export function workspace(files: Record<string, string | Buffer>) {
  const cwd = mkdtempSync(join(tmpdir(), "gemini-cli-"));
  afterAll(() => rmSync(cwd, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  const env = {
    ...process.env,
    HF_HOME: join(cwd, ".cache"),
    XDG_CACHE_HOME: join(cwd, ".cache"),
    HF_HUB_OFFLINE: "1",
  };
  const node = (args: string[], input = "") =>
    spawnSync(process.execPath, args, { cwd, env, input, encoding: "utf8", timeout: 100_000 });
  return { cwd, env, node, run: (args: string[], input?: string) => node([CLI, ...args], input) };
}

export const jsonLines = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, workspace } from "../cli/run.js";

interface InputCase {
  file: string;
  args: string[];
  exit_code: number;
  must_contain: string[];
  must_not_contain: string[];
}

const readInput = (name: string) => readFileSync(new URL(`../../../shared/cases/inputs/${name}`, import.meta.url));
const cases: InputCase[] = jsonLines(readInput("expected.jsonl").toString());
const { cwd, run } = workspace(Object.fromEntries(cases.map(({ file }) => [file, readInput(file)])));

test.each(cases)("$file: $kind", ({ file, args, exit_code, must_contain, must_not_contain }) => {
  const outputFile = args[0] === "label" ? `${file}.output.jsonl` : undefined;
  const { status, stdout, stderr } = run([...args, file, ...(outputFile ? ["-o", outputFile] : [])]);
  expect(status, stdout + stderr).toBe(exit_code);
  const output = outputFile ? readFileSync(join(cwd, outputFile), "utf8") : stdout;
  for (const text of must_contain) expect(output).toContain(text);
  for (const text of must_not_contain) expect(output).not.toContain(text);
});

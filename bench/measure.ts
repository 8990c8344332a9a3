import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../src/paths.js";

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]) => sum(values) / values.length;
export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

export async function medianOf(times: number, measure: (turn: number) => Promise<number>): Promise<number> {
  const values: number[] = [];
  while (values.length < times) values.push(await measure(values.length));
  return median(values);
}

export const ms = (value: number) => `${value.toFixed(value < 100 ? 1 : 0)} ms`;
export const ratio = (value: number) => `${value.toFixed(2)}×`;
export const percent = (value: number) => `${Math.round(100 * value)}%`;

/** Prints Markdown, for docs/benchmarks.md. */
export function printTable(title: string, head: string[], rows: (string | number)[][]): void {
  const lines = [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${lines.join("\n")}`);
}

/** Milliseconds from the start of the built command line to its exit. */
export const timeCommand = (...args: string[]) =>
  timed(() => {
    const { status, stderr } = spawnSync(process.execPath, [packagePath("dist/cli.js"), ...args], {
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr.toString()}`);
  });

export async function inScratchFolder<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "gemini-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

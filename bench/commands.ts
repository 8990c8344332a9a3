import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../src/paths.js";
import { documentOfLength, NEWS, samplesOf } from "./documents.js";
import { inScratchFolder, medianOf, ms, printTable, timeCommand } from "./measure.js";
import type { Settings } from "./settings.js";

const SIZES = [
  { words: 1000, records: 10, runs: 5 },
  { words: 100_000, records: 1000, runs: 1 },
];

/** The commands that need no model, from process start to exit. */
export async function benchCommands({ data }: Settings): Promise<void> {
  const samples = await samplesOf(data, NEWS, 1000);
  const rows: string[][] = [];
  await inScratchFolder(async (folder) => {
    const [file, dataset] = [join(folder, "document.md"), join(folder, "dataset.jsonl")];
    for (const { words, records, runs } of SIZES) {
      const summary = samples[0]!.summary.replace(/^(.*)$/gm, "- $1");
      writeFileSync(file, `## Summary\n\n${summary}\n\n## Text\n\n${documentOfLength(samples, words)}`);
      const taken = samples.slice(0, records);
      writeFileSync(dataset, taken.map((sample) => `${JSON.stringify(sample)}\n`).join(""));
      const commands: [string, string, string[]][] = [
        ["split", `${words} words`, [file, "--json"]],
        ["check", `${words} words`, [file, "--json"]],
        ["label", `${taken.length} articles`, [dataset, "-o", join(folder, "labels.jsonl")]],
        ["evaluate", `${taken.length} articles, lead-3`, [dataset, "--baseline", "lead-3"]],
      ];
      for (const [name, input, args] of commands) {
        rows.push([`\`${name}\``, input, ms(await medianOf(runs, () => timeCommand(name, ...args)))]);
      }
    }
  });
  printTable(
    "Commands",
    ["command", "input", "time"],
    rows.sort(([one = ""], [other = ""]) => one.localeCompare(other)),
  );
}

export function benchHover(): void {
  console.log("\n## Hover\n");
  const args = [...process.execArgv, packagePath("bench/editor.ts"), "hover"];
  if (spawnSync(process.execPath, args, { stdio: "inherit" }).status !== 0) throw new Error("Timing hovers failed.");
}

// Times `label` from process start to exit, and takes its peak memory.
//   npx tsx bench/label.ts DATASET.jsonl.gz [RECORDS]
// The dataset's records are repeated up to RECORDS (default 300,000), which needs about 3 GB of temporary space.
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { TextFile } from "../src/dataset/read/text-file.js";
import { packagePath } from "../src/paths.js";

const PRINT_USAGE_AT_EXIT = `data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))`;

const [dataset, wanted = "300000"] = process.argv.slice(2);
if (!dataset) throw new Error("Name a JSON Lines file of news, such as CNN/DM's training set.");
const records = Number(wanted);

const folder = mkdtempSync(join(tmpdir(), "gemini-bench-"));
try {
  const input = join(folder, "input.jsonl");
  for (let written = 0; written < records;) {
    const before = written;
    for await (const line of new TextFile(dataset).lines()) {
      appendFileSync(input, `${line}\n`);
      if (++written === records) break;
    }
    if (written === before) throw new Error(`${dataset} is empty.`);
  }

  const label = [packagePath("dist/cli.js"), "label", input, "-o", join(folder, "labels.jsonl")];
  const started = performance.now();
  const run = spawnSync(process.execPath, ["--import", PRINT_USAGE_AT_EXIT, ...label], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const seconds = (performance.now() - started) / 1000;
  if (run.status !== 0) throw new Error("The run failed. Build first, with `npm run build`.");

  const usage = JSON.parse(run.stdout.toString()) as NodeJS.ResourceUsage;
  console.log(
    `${availableParallelism()} cores of ${cpus()[0]?.model ?? "an unknown processor"}, Node ${process.version}`,
  );
  console.table({
    records,
    seconds: Number(seconds.toFixed(1)),
    "records a second": Math.round(records / seconds),
    "CPU µs a record": Math.round((usage.userCPUTime + usage.systemCPUTime) / records),
    "peak memory, MB": Math.round(usage.maxRSS / 1024),
  });
} finally {
  rmSync(folder, { recursive: true, force: true });
}

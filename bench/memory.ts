import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Summarizer } from "../src/summarizer/summarizer.js";
import { parseDocument } from "../src/text/parse.js";
import { NEWS, samplesOf } from "./documents.js";
import { mean, printTable } from "./measure.js";
import type { Settings } from "./settings.js";

const IDLE_MS = 2000;
const PARTS = 5;

const residentMegabytes = (pid: number | undefined) =>
  (Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" })) * 1024) / 1e6;

/** The inference process's resident memory after each of many documents. */
export async function benchMemory({ data, threads, memoryDocuments }: Settings): Promise<void> {
  const summarizer = new Summarizer({ device: "cpu", threads, idleMs: IDLE_MS });
  try {
    const samples = await samplesOf(data, NEWS, memoryDocuments);
    const network = await summarizer.network();
    const sizes: number[] = [];
    for (const { document } of samples) {
      await summarizer.summarize(parseDocument(document, NEWS.format), { profile: NEWS.profile });
      sizes.push(residentMegabytes(network.pid));
    }
    await sleep(IDLE_MS + 500);
    const step = Math.ceil(sizes.length / PARTS);
    const rows = Array.from({ length: Math.ceil(sizes.length / step) }, (_, index) => {
      const part = sizes.slice(index * step, (index + 1) * step);
      return [
        `${index * step + 1} to ${index * step + part.length}`,
        ...[mean(part), Math.max(...part)].map((size) => `${size.toFixed(0)} MB`),
      ];
    });
    const idle = ["idle", network.pid ? "still there" : "gone", ""];
    printTable("Memory of the inference process: target 900 MB", ["documents", "mean", "most"], [...rows, idle]);
  } finally {
    await summarizer.dispose();
  }
}

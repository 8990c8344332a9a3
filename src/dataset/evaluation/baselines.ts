import { setImmediate } from "node:timers/promises";
import { UsageError } from "../../errors.js";
import { growExtract } from "../../metrics/extract.js";
import type { Prediction, System, Task } from "./system.js";

const DEFAULT_LEAD = 3;

/** `oracle`, `lead`, or `lead-N`. */
export function baseline(name: string, signal?: AbortSignal): System {
  if (name === "oracle") return { name, predict: (task) => extractOracle(task, signal) };
  const lead = /^lead(?:-([1-9]\d*))?$/.exec(name);
  if (!lead) throw new UsageError(`There is no baseline "${name}". Use lead, lead-N or oracle.`);
  const count = Number(lead[1] ?? DEFAULT_LEAD);
  return {
    name: `lead-${count}`,
    predict: ({ document }) => ({ lines: document.sentences.slice(0, count).map(({ text }) => text) }),
  };
}

async function extractOracle({ document, references }: Task, signal?: AbortSignal): Promise<Prediction> {
  const texts = document.sentences.map(({ text }) => text);
  const indexes: number[] = [];
  for (const index of growExtract(texts, references)) {
    indexes.push(index);
    // Signal handlers run only when the event loop does.
    await setImmediate();
    signal?.throwIfAborted();
  }
  return { lines: indexes.sort((a, b) => a - b).map((index) => texts[index]!) };
}

import { inspectDataset } from "../../dataset/inspect.js";
import { labelDataset, type LabelOptions } from "../../dataset/label.js";
import type { JobContext } from "./messages.js";

export function inspect({ input }: { input: string }) {
  return inspectDataset(input);
}

export function label(options: LabelOptions, { signal, emit, log }: JobContext) {
  return labelDataset({
    ...options,
    signal,
    onProgress: emit,
    onBadRecord: ({ where, reason }) => log(`${where}: ${reason}`),
  });
}

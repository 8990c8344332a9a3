// What a worker process can be asked. A job's code loads on first use: checking a summary loads no model.
import type { JobContext } from "./messages.js";

function lazy<Input, Output>(load: () => Promise<(input: Input, context: JobContext) => Output>) {
  return async (input: Input, context: JobContext): Promise<Awaited<Output>> => await (await load())(input, context);
}

export const jobs = {
  analyze: lazy(async () => (await import("./reading.js")).analyze),
  relocateSummary: lazy(async () => (await import("./reading.js")).relocateSummary),
  listSentences: lazy(async () => (await import("./reading.js")).listSentences),
  planInsertion: lazy(async () => (await import("./insertion.js")).planInsertion),
  modelStatus: lazy(async () => (await import("./model.js")).status),
  listModels: lazy(async () => (await import("./model.js")).list),
  prepareModel: lazy(async () => (await import("./model.js")).prepare),
  quote: lazy(async () => (await import("./writing.js")).quote),
  summarize: lazy(async () => (await import("./writing.js")).summarize),
  writeLine: lazy(async () => (await import("./writing.js")).writeLine),
  inspectDataset: lazy(async () => (await import("./dataset.js")).inspect),
  labelDataset: lazy(async () => (await import("./dataset.js")).label),
};

export type Jobs = typeof jobs;

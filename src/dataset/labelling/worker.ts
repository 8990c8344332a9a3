import { parentPort, workerData } from "node:worker_threads";
import { labelBatch, type Batch, type Job } from "./batch.js";

const job = workerData as Job;
// Examples need a part-of-speech tagger, which is slow to load.
const examples = job.examples ? await import("../examples.js") : undefined;

parentPort?.on("message", (batch: Batch) => {
  const result = labelBatch(batch, job, examples?.trainingExample);
  parentPort?.postMessage(
    result,
    result.chunks.map(({ buffer }) => buffer),
  );
});

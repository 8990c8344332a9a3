import { openModel } from "../../model/manifest.js";
import type { ModelOptions } from "../../model/options.js";
import { Summarizer } from "../../summarizer/summarizer.js";
import type { JobContext } from "./messages.js";

let current: { key: string; summarizer: Summarizer } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Keeps one model in memory. Jobs take turns, so that a change of model never ends one that is under way. */
export function withSummarizer<T>(
  options: ModelOptions,
  { log, signal }: JobContext,
  work: (summarizer: Summarizer) => Promise<T>,
): Promise<T> {
  const turn = queue.then(async () => {
    signal.throwIfAborted();
    // A folder that was trained again holds another model.
    const key = JSON.stringify([options, (await openModel(options.model)).manifest]);
    if (current?.key !== key) {
      await current?.summarizer.dispose();
      current = { key, summarizer: new Summarizer({ ...options, log }) };
    }
    return work(current.summarizer);
  });
  queue = turn.catch(() => undefined);
  return turn;
}

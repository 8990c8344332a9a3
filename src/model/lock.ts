import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { SummarizerError } from "../errors.js";

/** A lock that its holder has not touched for this long was left by a killed process. */
const STALE_MS = 6000;
const TOUCH_MS = 1000;
const POLL_MS = 200;

interface Waiting {
  signal?: AbortSignal;
  log?: (line: string) => void;
}

/** Runs a task while no other process works on the folder. The task's signal also tells when the lock is lost. */
export async function withLock(folder: string, waiting: Waiting, task: (signal: AbortSignal) => Promise<void>) {
  const lost = new AbortController();
  const release = await acquire(folder, waiting, () =>
    lost.abort(new SummarizerError("Another process took over setting up the model. Try again.")),
  );
  try {
    await task(waiting.signal ? AbortSignal.any([waiting.signal, lost.signal]) : lost.signal);
  } finally {
    if (!lost.signal.aborted) await release();
  }
}

async function acquire(folder: string, { signal, log }: Waiting, onCompromised: () => void) {
  for (let tries = 0; ; tries++) {
    try {
      return await lock(folder, { stale: STALE_MS, update: TOUCH_MS, realpath: false, onCompromised });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
    }
    if (tries === 0) log?.("Waiting for another process that is setting up the model.");
    await sleep(POLL_MS, undefined, { signal });
  }
}

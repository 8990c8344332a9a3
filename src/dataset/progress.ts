import type { BadRecord } from "./read/entry.js";

export interface DatasetProgress {
  /** How many records are done. */
  records: number;
  /** From 0 to 1. It stays 0 for an input of unknown size. */
  fraction: number;
  secondsLeft?: number;
}

/** How a caller follows and stops a run over a dataset. */
export interface RunOptions {
  /** Stops the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: DatasetProgress) => void;
  onBadRecord?: (record: BadRecord) => void;
}

/** Estimates the time left from the pace since its first call, so that start-up does not count. */
export function progressMeter(onProgress: RunOptions["onProgress"]): (records: number, fraction: number) => void {
  let first: { time: number; fraction: number } | undefined;
  return (records, fraction) => {
    const time = performance.now() / 1000;
    first ??= { time, fraction };
    const pace = (fraction - first.fraction) / (time - first.time);
    onProgress?.({ records, fraction, secondsLeft: pace > 0 ? (1 - fraction) / pace : undefined });
  };
}

import { NotificationType, ProgressType, RequestType } from "vscode-jsonrpc";
import type { Progress } from "../../model/options.js";
import type { TracedLine } from "../traced-line.js";

export type JobEvent = { line: TracedLine } | Progress | { records: number; fraction: number; secondsLeft?: number };

export interface JobContext {
  signal: AbortSignal;
  emit: (event: JobEvent) => void;
  log: (line: string) => void;
}

/** The code of an error that the user can mend. Any other that a job throws carries its stack as data. */
export const USER_ERROR = 1;
export const FAULT = 2;

export const RunJob = new RequestType<{ id: number; name: string; input: unknown }, unknown, string>("run");
/** Sent under the job's id. */
export const JobEvents = new ProgressType<JobEvent>();
export const LogLine = new NotificationType<{ line: string }>("log");

import { SummarizerError, UsageError } from "../errors.js";
import { warn } from "./terminal.js";

export const EXIT_FAILED = 1;
export const EXIT_USAGE = 2;

/** Says in one line what went wrong, and sets the exit code. */
export function reportFailure(error: unknown, file?: string): void {
  const cause = error instanceof Error ? error.message : String(error);
  const message = error instanceof SummarizerError ? cause : `Unexpected failure: ${cause}. Please report it.`;
  warn(`error: ${file === undefined ? "" : `${file}: `}${message}`);
  process.exitCode = error instanceof UsageError || process.exitCode === EXIT_USAGE ? EXIT_USAGE : EXIT_FAILED;
}

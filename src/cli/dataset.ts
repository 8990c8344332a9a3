import { type Command, InvalidArgumentError, Option } from "commander";
import type { RunOptions } from "../dataset/progress.js";
import { PRESETS } from "../dataset/settings.js";
import { parseNumber } from "./options.js";
import { ProgressBar } from "./progress.js";
import { warn } from "./terminal.js";

/** The options that say how a dataset is read and measured. */
export function addDatasetOptions(command: Command): Command {
  return command
    .option("--document-column <name>", "the field that holds the document (default: found by name and content)")
    .option("--summary-column <name>", "the field that holds the summary (default: found by name and content)")
    .addOption(
      new Option("--format <format>", "how documents are written (default: found for each)").choices([
        "text",
        "markdown",
        "mdx",
      ]),
    )
    .option("--tokenized", "each line is one sentence, already split into words")
    .addOption(new Option("--preset <dataset>", "the paper's γ and K for a dataset").choices(Object.keys(PRESETS)))
    .option("--threshold <0..1>", "γ: a fusion index below it is a rewrite (default: 0.7)", parseNumber)
    .option("--top-k <n>", "K: how many sentences scatter is taken over (default: 5)", parseNumber);
}

/** Makes a second value an error for each option but `repeatableFlags`. Commander would silently keep the last. */
export function refuseRepeatedOptions(command: Command, repeatableFlags: string[] = []): Command {
  for (const option of command.options) {
    if (!option.required || repeatableFlags.includes(option.long!)) continue;
    const parseValue = option.parseArg?.bind(option);
    option.argParser((value, previous: unknown) => {
      if (previous !== undefined) throw new InvalidArgumentError("The option can be given only once.");
      return parseValue ? parseValue<unknown>(value, previous) : value;
    });
  }
  return command;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Runs a job with its progress and bad records on standard error. Ctrl+C lets it tidy up before the process ends. */
export async function runInTerminal<Result>(
  doing: string,
  job: (options: RunOptions) => Promise<Result>,
): Promise<Result> {
  const bar = new ProgressBar();
  const stop = new AbortController();
  const interrupt = (signal: NodeJS.Signals) => stop.abort(signal);
  for (const signal of SIGNALS) process.once(signal, interrupt);
  let shownAt = performance.now();
  try {
    return await job({
      signal: stop.signal,
      onBadRecord: ({ where, reason }) => warn(`${where}: skipped, ${reason}`),
      onProgress: ({ records, fraction, secondsLeft }) => {
        if (performance.now() - shownAt < (process.stderr.isTTY ? 200 : 10_000)) return;
        shownAt = performance.now();
        if (secondsLeft === undefined) bar.update(`${doing} records`, records);
        else
          bar.update(
            `${doing}, about ${duration(secondsLeft)} left`,
            records,
            Number((records / fraction).toPrecision(3)),
          );
      },
    });
  } finally {
    bar.clear();
    for (const signal of SIGNALS) process.off(signal, interrupt);
    if (stop.signal.aborted) process.kill(process.pid, stop.signal.reason as NodeJS.Signals);
  }
}

export function duration(seconds: number): string {
  return seconds < 100 ? `${seconds.toFixed(seconds < 10 ? 1 : 0)} s` : `${Math.round(seconds / 60)} min`;
}

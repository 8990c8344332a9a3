import { resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { SummarizerError, UsageError } from "../errors.js";
import { splitAtSpaces } from "../text/tokens.js";
import { baseline } from "./evaluation/baselines.js";
import { ModelRun, type ModelRunOptions } from "./evaluation/model.js";
import { readPredictions, type PredictionOptions } from "./evaluation/predictions.js";
import {
  describeSummaries,
  systemResult,
  type Description,
  type Outcome,
  type SystemResult,
} from "./evaluation/results.js";
import { scorePrediction, type ScoringOptions } from "./evaluation/scoring.js";
import { average } from "./evaluation/statistics.js";
import type { Prediction, System, Task } from "./evaluation/system.js";
import { isWanted, readTask, type TaskOptions } from "./evaluation/tasks.js";
import { withFields } from "./fields.js";
import type { InputDescription } from "./input-description.js";
import { noUsableRecord, openDataset, type Dataset } from "./inspect.js";
import { labelSummary, type LabelRules } from "./labelling/labels.js";
import { progressMeter, type RunOptions } from "./progress.js";
import type { BadRecord } from "./read/entry.js";
import { checkCount, resolveMeasure, type MeasureOptions } from "./settings.js";

export interface EvaluateOptions
  extends TaskOptions, MeasureOptions, ScoringOptions, ModelRunOptions, PredictionOptions, RunOptions {
  /** A file or a folder, as for `labelDataset`. */
  input: string;
  /** `lead`, `lead-N` or `oracle`. */
  baselines?: string[];
  /** Files of predictions. */
  predictions?: string[];
  /** Scores only the first so many records, of those that `where` lets through. */
  limit?: number;
}

export interface Evaluation extends InputDescription {
  records: number;
  badRecords: number;
  /** How many of the model's summaries came from an interrupted run. */
  resumed: number;
  measure: "f1" | "recall";
  reference: Description;
  /** Files of predictions, then baselines, then the models. */
  systems: SystemResult[];
}

/** Scores systems on a dataset. The model is one of them if nothing else is named, or if any of its options is set. */
export async function evaluateDataset(options: EvaluateOptions): Promise<Evaluation> {
  const { input, baselines = [], predictions = [], limit } = options;
  const rules = { ...options, ...resolveMeasure(options) };
  if (limit !== undefined) checkCount(limit, "The limit", 1);
  if (!["best", "mean"].includes(options.references ?? "best"))
    throw new UsageError("The rule for references must be best or mean.");
  const baselineSystems = baselines.map((name) => baseline(name, options.signal));
  const dataset = await openDataset(input, options);
  let model: ModelRun | undefined;
  try {
    const files = await Promise.all(predictions.map((path) => readPredictions(path, dataset.columnNames, options)));
    if (options.predictionColumn !== undefined && !files.some(({ column }) => column))
      throw new UsageError(
        "A prediction column needs a file of predictions with columns. Name one with --predictions.",
      );
    const others = [...files, ...baselineSystems];
    if (!others.length || ModelRun.isAskedFor(options))
      model = await ModelRun.start(options, resolve(input), [...dataset.files, ...predictions]);
    const evaluation = await score([...others, ...(model?.systems ?? [])], dataset, rules);
    await model?.finish();
    return { ...evaluation, resumed: model?.resumed ?? 0 };
  } finally {
    await Promise.all([dataset.close(), model?.dispose()]);
  }
}

async function score(systems: System[], dataset: Dataset, options: EvaluateOptions & LabelRules) {
  const { input, limit = Infinity, where, signal } = options;
  const outcomes = systems.map((): Outcome[] => []);
  const references: Pick<Outcome, "words" | "styles">[] = [];
  const bad: BadRecord[] = [];
  const showProgress = progressMeter(options.onProgress);
  const documentFormats = { text: 0, markdown: 0 };
  const referenceColumns = new Set<string>();
  // Signal handlers run only when the event loop does, and scoring alone never returns to it.
  const checkAborted = () => setImmediate().then(() => signal?.throwIfAborted());
  let number = 0;
  for await (const entry of dataset.entries) {
    await checkAborted();
    number++;
    const task = withFields(entry, (fields, json) =>
      isWanted(fields, options) ? readTask({ number, fields, json }, dataset.columns, options) : undefined,
    );
    if (!task) continue;
    if ("reason" in task) {
      bad.push(task);
      options.onBadRecord?.(task);
      continue;
    }
    for (const [at, system] of systems.entries()) outcomes[at]!.push(judge(await system.predict(task), task, options));
    documentFormats[task.format === "text" ? "text" : "markdown"]++;
    referenceColumns.add(task.referenceColumn);
    references.push({ words: average(task.references.map(countWords)), styles: task.oracleStyles });
    showProgress(references.length, Math.max(references.length / limit, dataset.fraction()));
    if (references.length === limit) break;
  }
  if (!references.length) {
    if (!where || bad.length) throw noUsableRecord(input, bad[0]);
    const conditions = Object.entries(where).map((condition) => condition.join("="));
    throw new SummarizerError(`No record of ${input} has ${conditions.join(" and ")}. Check the names and values.`);
  }
  for (const system of systems) system.validate?.(references.length < limit ? number : undefined);

  const results: SystemResult[] = [];
  for (const [index, { name, column }] of systems.entries()) {
    results.push({ ...systemResult(name, outcomes[index]!, index ? outcomes[0] : undefined), column });
    await checkAborted();
  }
  return {
    inputFormat: dataset.inputFormat,
    documentColumn: dataset.columns.documentColumn,
    summaryColumn: [...referenceColumns].join(", "),
    documentFormats,
    records: references.length,
    badRecords: bad.length,
    measure: options.duc ? ("recall" as const) : ("f1" as const),
    reference: describeSummaries(references),
    systems: results,
  };
}

function judge({ lines, styles }: Prediction, task: Task, options: ScoringOptions & LabelRules): Outcome {
  return {
    rouge: scorePrediction(lines, task.references, options),
    words: countWords(lines.join(" ")),
    styles: styles ?? labelSummary({ document: task.document, summary: lines }, options).map(({ style }) => style),
    oracleStyles: task.oracleStyles,
    fusionIndex: task.fusionIndex,
  };
}

function countWords(text: string): number {
  return splitAtSpaces(text).length;
}

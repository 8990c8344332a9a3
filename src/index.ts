import { type CheckedLine, checkSummary } from "./check/check.js";
import { SummarizerError } from "./errors.js";
import type { ModelOptions } from "./model/options.js";
import * as store from "./model/store.js";
import type { Summarizer } from "./summarizer/summarizer.js";
import type { SummarizeOptions, Summary } from "./summarizer/summary.js";
import type { Format, SourceSentence } from "./text/document.js";
import { parseDocument } from "./text/parse.js";

export type { CheckedLine, Finding } from "./check/check.js";
export { type Evaluation, evaluateDataset, type EvaluateOptions } from "./dataset/evaluate.js";
export { type DatasetInfo, inspectDataset } from "./dataset/inspect.js";
export { labelDataset, type LabelOptions, type LabelResult } from "./dataset/label.js";
export { SummarizerError, UsageError } from "./errors.js";
export type { DeviceChoice, ModelOptions, NetworkOptions, Progress } from "./model/options.js";
export type {
  Evidence,
  PlanStep,
  Profile,
  Style,
  SummarizeOptions,
  Summary,
  SummaryLine,
  WeightedSentence,
} from "./summarizer/summary.js";
export type { Format, Range, SourceSentence } from "./text/document.js";

export interface TextOptions {
  /** Default `markdown`. */
  format?: Format;
}

/** Keeps the model loaded from one text to the next. */
export interface TextSummarizer {
  summarize(text: string, options?: TextOptions & SummarizeOptions): Promise<Summary>;
  /** Frees the model's memory now. A program can exit without it. */
  dispose(): Promise<void>;
}

export function createSummarizer(modelOptions?: ModelOptions): TextSummarizer {
  // It brings 4 MB of language data, which a program that only splits, checks or labels should not wait for.
  let loading: Promise<Summarizer> | undefined;
  return {
    async summarize(text, { format = "markdown", ...options } = {}) {
      const document = parseDocument(text, format);
      loading ??= import("./summarizer/summarizer.js").then(({ Summarizer }) => new Summarizer(modelOptions));
      return (await loading).summarize(document, options);
    },
    dispose: async () => (await loading)?.dispose(),
  };
}

/** Loads the model, summarizes one text, and frees the model. For several texts, use `createSummarizer`. */
export async function summarize(
  text: string,
  options: TextOptions & SummarizeOptions & ModelOptions = {},
): Promise<Summary> {
  const summarizer = createSummarizer(options);
  try {
    return await summarizer.summarize(text, options);
  } finally {
    await summarizer.dispose();
  }
}

// These two are typed here because the store's own declarations name a bundled library, which users do not have.

/** Whether the model can be used at once, and if not, how much is left to download. */
export const modelStatus: (options?: ModelOptions) => Promise<{ ready: boolean; downloadBytes: number }> =
  store.modelStatus;

/** Downloads and builds what the model lacks, ahead of the first summary. */
export const prepareModel: (options?: ModelOptions, signal?: AbortSignal) => Promise<void> = store.prepareModel;

/** A text's sentences, with the numbers that plans and evidence use. */
export function split(text: string, { format = "markdown" }: TextOptions = {}): SourceSentence[] {
  return parseDocument(text, format).sentences.map(({ number, text, start, end }) => ({ number, text, start, end }));
}

/** Measures the summary that a text already has against the rest of it. Throws if any of it cannot be checked. */
export function check(text: string, { format = "markdown" }: TextOptions = {}): CheckedLine[] {
  const { lines, skipped } = checkSummary(text, format);
  if (skipped[0]) throw new SummarizerError(`The summary was not fully checked. ${skipped[0].reason}`);
  return lines;
}

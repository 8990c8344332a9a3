import type { Columns } from "../columns.js";
import { idOf, withFields } from "../fields.js";
import type { BadRecord, Entry } from "../read/entry.js";
import { parseRecord, type ParsedRecord, type TextOptions } from "../record.js";
import type { Observation } from "../report/tally.js";
import { serialize, type OutputFormat } from "./formats.js";
import { labelSummary, type LabelRules } from "./labels.js";

/** All that a worker is told about the run. */
export interface Job {
  columns: Columns;
  rules: LabelRules & TextOptions;
  output: OutputFormat;
  examples: boolean;
  report: boolean;
}

/** Entries with their places in the input, from 1. */
export type Batch = { number: number; entry: Entry }[];

export interface BatchResult {
  /** What to append to each output file. */
  chunks: Uint8Array<ArrayBuffer>[];
  records: number;
  sentences: number;
  rewrites: number;
  markdownRecords: number;
  bad: BadRecord[];
  /** Filled only for a report. */
  observations: Observation[];
}

export function labelBatch(batch: Batch, job: Job, moreFields?: (record: ParsedRecord) => object): BatchResult {
  const result: BatchResult = {
    chunks: [],
    records: 0,
    sentences: 0,
    rewrites: 0,
    markdownRecords: 0,
    bad: [],
    observations: [],
  };
  const texts: string[] = [];
  for (const { number, entry } of batch) {
    const labelled = withFields(entry, (fields, json) => {
      const record = parseRecord(fields, job.columns, job.rules);
      const labels = labelSummary(record, job.rules);
      return { number, fields, json, record, labels, extra: moreFields?.(record) };
    });
    if ("reason" in labelled) {
      result.bad.push(labelled);
      continue;
    }
    serialize(labelled, job.output).forEach((text, file) => (texts[file] = (texts[file] ?? "") + text));
    result.records++;
    result.sentences += labelled.labels.length;
    result.rewrites += labelled.labels.filter(({ style }) => style === "rewrite").length;
    if (labelled.record.format !== "text") result.markdownRecords++;
    if (!job.report) continue;
    const id = idOf(labelled.fields, labelled.json);
    result.observations.push({ record: number, where: entry.where, id, labels: labelled.labels });
  }
  result.chunks = texts.map((text) => new TextEncoder().encode(text));
  return result;
}

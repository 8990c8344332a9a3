import { availableParallelism } from "node:os";
import { pMapIterable } from "p-map";
import { UsageError } from "../errors.js";
import { AUTHORS_SENTENCE_LIMIT } from "../metrics/oracle.js";
import type { ColumnOptions } from "./columns.js";
import type { InputDescription } from "./input-description.js";
import { noUsableRecord, openDataset, type Dataset } from "./inspect.js";
import type { Batch, Job } from "./labelling/batch.js";
import { chooseOutput, header, type OutputFormat } from "./labelling/formats.js";
import { Pool } from "./labelling/pool.js";
import { claimOutputs, commitOutputs, type OutputFile } from "./output-file.js";
import { progressMeter, type RunOptions } from "./progress.js";
import type { TextOptions } from "./record.js";
import { renderReport } from "./report/page.js";
import { Tally } from "./report/tally.js";
import { checkCount, resolveMeasure, type MeasureOptions } from "./settings.js";

export interface LabelOptions extends ColumnOptions, TextOptions, MeasureOptions, RunOptions {
  /** A file or a folder. */
  input: string;
  /** Its extension picks the format: JSON Lines, `.csv`, `.tsv`, or `.source` for the authors' tagged pair. */
  output: string;
  /** Where to write the HTML report. */
  report?: string;
  /** Whether an existing output may be replaced. Default true. */
  overwrite?: boolean;
  /** Adds what training needs to each record, and lets a record's own `sources` decide its labels. */
  examples?: boolean;
  /** Labels every `count`-th record, starting at the `index`-th. An index of 0 is the same as `count`. */
  shard?: { index: number; count: number };
  /** By default one for each core, up to four. */
  workers?: number;
}

export interface LabelResult extends InputDescription {
  records: number;
  /** Records that the output lacks, and how many of them were damaged rather than empty. */
  badRecords: number;
  damagedRecords: number;
  /** Summary sentences, and how many of them are rewrites. */
  sentences: number;
  rewrites: number;
  seconds: number;
  /** The files written, the report last. */
  outputs: string[];
}

const BATCH_RECORDS = 64;
const BATCH_CHARACTERS = 1 << 18;
const BATCHES_PER_WORKER = 4;

/** Labels each summary sentence of a dataset. A run that fails or is cancelled leaves no file behind. */
export async function labelDataset(options: LabelOptions): Promise<LabelResult> {
  const started = performance.now();
  const {
    input,
    report,
    signal,
    shard = { index: 1, count: 1 },
    workers = Math.min(availableParallelism(), 4),
  } = options;
  const { format, paths } = chooseOutput(options.output);
  const rules = chooseRules(options, format);
  checkCount(workers, "The number of workers", 1, 256);
  checkShard(shard);

  const outputs = report === undefined ? paths : [...paths, report];
  const dataset = await openDataset(input, options);
  const job = {
    columns: dataset.columns,
    rules,
    output: format,
    examples: !!options.examples,
    report: report !== undefined,
  };
  const pool = new Pool(job, workers);
  let files: OutputFile[] = [];
  const append = (chunks: (string | Uint8Array)[]) => Promise.all(chunks.map((chunk, at) => files[at]!.append(chunk)));
  try {
    files = await claimOutputs(dataset.files, outputs, options.overwrite);
    await append(header(format));

    const counts = { records: 0, badRecords: 0, damagedRecords: 0, sentences: 0, rewrites: 0 };
    const tally = new Tally();
    const showProgress = progressMeter(options.onProgress);
    const documentFormats = { text: 0, markdown: 0 };
    const label = async ({ batch, fraction }: Portion) => ({ ...(await pool.label(batch)), fraction });
    for await (const result of pMapIterable(portions(dataset, shard), label, {
      concurrency: workers * BATCHES_PER_WORKER,
    })) {
      await append(result.chunks);
      for (const name of ["records", "sentences", "rewrites"] as const) counts[name] += result[name];
      for (const observation of result.observations) tally.add(observation);
      documentFormats.markdown += result.markdownRecords;
      documentFormats.text += result.records - result.markdownRecords;
      for (const bad of result.bad) {
        tally.addBadRecord(bad);
        options.onBadRecord?.(bad);
      }
      counts.badRecords += result.bad.length;
      counts.damagedRecords += result.bad.filter(({ empty }) => !empty).length;
      showProgress(counts.records, result.fraction);
      signal?.throwIfAborted();
    }
    const [firstBad] = tally.badRecords;
    // A shard of a small dataset may rightly be empty.
    if (!counts.records && (firstBad ?? shard.count === 1)) throw noUsableRecord(input, firstBad);

    const facts = { ...counts, ...dataset.columns, inputFormat: dataset.inputFormat, documentFormats };
    if (report !== undefined) await files.at(-1)?.append(await renderReport({ input, ...rules, ...facts }, tally));
    await commitOutputs(files);
    return { ...facts, seconds: (performance.now() - started) / 1000, outputs };
  } finally {
    await Promise.all([pool.close(), dataset.close(), ...files.map((file) => file.discard())]);
  }
}

function chooseRules(options: LabelOptions, output: OutputFormat): Job["rules"] & { threshold: number; topK: number } {
  const { format, tokenized, examples } = options;
  if (examples && output !== "jsonl") throw new UsageError("Training examples need JSON Lines. Name a .jsonl output.");
  const asAuthors = output === "tagged" || (tokenized && !examples);
  const sentenceLimit = asAuthors ? AUTHORS_SENTENCE_LIMIT : undefined;
  return { ...resolveMeasure(options), format, tokenized, sentenceLimit, ownSources: examples };
}

function checkShard({ index, count }: { index: number; count: number }): void {
  if ([index, count].every(Number.isInteger) && count >= 1 && index >= 0 && index <= count) return;
  throw new UsageError("A shard is i/n, with i no greater than n, as in 2/8.");
}

interface Portion {
  batch: Batch;
  /** How much of the input lies before the batch's end. */
  fraction: number;
}

async function* portions(dataset: Dataset, shard: { index: number; count: number }): AsyncGenerator<Portion> {
  let batch: Batch = [];
  let size = 0;
  let number = 0;
  for await (const entry of dataset.entries) {
    if (++number % shard.count !== shard.index % shard.count) continue;
    batch.push({ number, entry });
    size += "json" in entry ? entry.json.length : 0;
    if (batch.length < BATCH_RECORDS && size < BATCH_CHARACTERS) continue;
    yield { batch, fraction: dataset.fraction() };
    [batch, size] = [[], 0];
  }
  yield { batch, fraction: 1 };
}

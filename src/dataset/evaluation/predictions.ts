import { SummarizerError } from "../../errors.js";
import type { Style } from "../../summarizer/summary.js";
import { field, idOf, isTextList, textField, withFields, type Fields } from "../fields.js";
import { hasInvalidBytes, INVALID_ENCODING } from "../read/decode.js";
import type { BadRecord, Entry } from "../read/entry.js";
import { readJsonLines } from "../read/json.js";
import { openEntries } from "../read/open.js";
import { peek } from "../read/peek.js";
import { TextFile } from "../read/text-file.js";
import { choosePredictionColumn, hasPredictionColumn } from "./prediction-column.js";
import type { Prediction, System } from "./system.js";
import { toLines, type TaskOptions } from "./tasks.js";

export interface PredictionOptions {
  /** The column of the prediction files that is scored. By default it is found by its name and content. */
  predictionColumn?: string;
}

interface Row {
  id?: string;
  /** The number of its record, as saved predictions give it. */
  record?: unknown;
  prediction: Prediction;
}

interface PredictionFile {
  rows: Row[];
  column?: string;
  /** The column's name could also be that of the references. */
  isAmbiguous?: boolean;
}

const HAS_COLUMNS = /\.(?:jsonl?|ndjson|csv|tsv|parquet)(?:\.gz)?$/i;

/** A file of predictions. They are matched to records by `id` where both have one, and otherwise by their order. */
export async function readPredictions(
  path: string,
  datasetColumns: string[],
  options: PredictionOptions & TaskOptions,
): Promise<System> {
  const { rows, column, isAmbiguous } = await readFile(path, datasetColumns, options);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const hasIds = !byId.has(undefined) && byId.size === rows.length;
  const byNumber = new Map(rows.map((row, index) => [typeof row.record === "number" ? row.record : index + 1, row]));
  let usedOrder = false;
  let equalsReferences = isAmbiguous;
  return {
    name: path,
    column,
    predict({ id, number, references }) {
      const useId = hasIds && id !== undefined;
      const row = useId ? byId.get(id) : byNumber.get(number);
      usedOrder ||= !useId && row?.record !== number;
      if (!row || (id !== undefined && (row.id ?? id) !== id)) {
        const cause = row
          ? "its ids are not unique, or some are missing"
          : "add it, or choose the records with --limit or --where";
        throw new SummarizerError(`${path} has no prediction for record ${id ?? number}: ${cause}.`);
      }
      equalsReferences &&= references.map(normalizeText).includes(normalizeText(row.prediction.lines.join("")));
      return row.prediction;
    },
    validate(recordCount) {
      if (usedOrder && recordCount !== undefined && rows.length !== recordCount) {
        throw new SummarizerError(
          `${path} has ${rows.length} predictions for ${recordCount} records. Give one for each, or give both files ids.`,
        );
      }
      if (equalsReferences) {
        throw new SummarizerError(
          `"${column}" of ${path} equals the references. Name the column to score with --prediction-column.`,
        );
      }
    },
  };
}

function normalizeText(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

async function readFile(
  path: string,
  datasetColumns: string[],
  options: PredictionOptions & TaskOptions,
): Promise<PredictionFile> {
  const { predictionColumn } = options;
  let entries: AsyncIterable<Entry>;
  if (HAS_COLUMNS.test(path)) {
    ({ entries } = await openEntries(path, (names) => hasPredictionColumn(names, predictionColumn)));
  } else {
    const { head, all } = await peek(new TextFile(path).lines(), 1);
    // `--save` writes JSON Lines under any name.
    if (!/^\{\s*".*\}\s*$/.test(head[0] ?? "")) return { rows: await readLines(path, all, options) };
    entries = readJsonLines({ path, lines: () => all });
  }

  const records: { where: string; fields: Fields; json: string }[] = [];
  for await (const entry of entries)
    records.push(refuseBadRecord(withFields(entry, (fields, json) => ({ where: entry.where, fields, json }))));
  if (!records.length) throw new SummarizerError(`${path} has no predictions. Check that it is the right file.`);
  const sample = records.slice(0, 100).map(({ fields }) => fields);
  const choice = choosePredictionColumn(path, sample, datasetColumns, predictionColumn);
  const toRow = (fields: Fields, json: string): Row => ({
    id: idOf(fields, json),
    record: fields.record,
    prediction: toPrediction(fields, choice.column, options),
  });
  return { ...choice, rows: records.map((record) => refuseBadRecord(withFields(record, toRow))) };
}

function refuseBadRecord<Result extends object>(result: Result | BadRecord): Result {
  if ("reason" in result) throw new SummarizerError(`${result.where}: ${result.reason}. Correct that prediction.`);
  return result;
}

/** A saved prediction has the model's own lines and styles, and so scores as it did in the run that saved it. */
function toPrediction(fields: Fields, column: string, options: TaskOptions): Prediction {
  const [text, styles] = [field(fields, column), field(fields, "styles")];
  const lines = typeof text === "string" ? text.split("\n") : [];
  if (isTextList(styles) && styles.every(isStyle) && styles.length && styles.length === lines.length)
    return { lines, styles };
  return { lines: toLines([textField(fields, column)].flat().join("\n"), options) };
}

function isStyle(name: string): name is Style {
  return name === "rewrite" || name === "generate";
}

/** A prediction a line. An empty line is an empty prediction, so that the rest keep their indexes. */
async function readLines(path: string, lines: AsyncIterable<string>, options: TaskOptions): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const line of lines) {
    if (hasInvalidBytes(line)) throw new SummarizerError(`${path}:${rows.length + 1}: ${INVALID_ENCODING}.`);
    rows.push({ prediction: { lines: toLines(line.replace(/<n>|<q>|<SEP>|<\/?t>/g, "\n"), options) } });
  }
  return rows;
}

import { SummarizerError } from "../../errors.js";
import { ColumnSample } from "../column-guess.js";
import { DOCUMENT_NAMES, findColumn, quoteColumns } from "../columns.js";
import type { Fields } from "../fields.js";

const PREDICTION_NAME =
  /^(?:pred(?:iction)?s?|hyp(?:othesis|o)?|generated|generation|(?:predicted|generated|model|system)[ _-]?(?:summary|text|output))$/i;
/** Datasets use these names for references too. */
const AMBIGUOUS_NAME = /^(?:summary|output)$/i;
const OTHER_NAME =
  /^(?:id|styles|title|headline|author|date|category|topic|input|prompt|instruction|(?:ref(?:erence)?s?|gold|target)(?:[ _-]\w+)?)$/i;

/** Whether a table's row could be the header of a prediction file. */
export function hasPredictionColumn(names: string[], requested: string | undefined): boolean {
  if (requested !== undefined) return findColumn(names, requested) !== undefined;
  return names.some((name) => PREDICTION_NAME.test(name) || AMBIGUOUS_NAME.test(name));
}

/** The requested column, or else the only one that can hold predictions. Fails with the candidates if there is doubt. */
export function choosePredictionColumn(
  path: string,
  records: Fields[],
  datasetColumns: string[],
  requested: string | undefined,
): { column: string; isAmbiguous: boolean } {
  const sample = new ColumnSample(records);
  const exactColumn = findColumn(sample.names, requested ?? "prediction");
  if (exactColumn !== undefined) return { column: exactColumn, isAmbiguous: false };

  const namedColumns = sample.names.filter((name) => PREDICTION_NAME.test(name));
  const proseColumns = sample.listProseColumns();
  const isUnknownProse = (name: string) =>
    proseColumns.includes(name) && !OTHER_NAME.test(name) && !findColumn([...datasetColumns, ...DOCUMENT_NAMES], name);
  const candidates = namedColumns.length
    ? namedColumns
    : sample.names.filter((name) => AMBIGUOUS_NAME.test(name) || isUnknownProse(name));
  if (requested === undefined && candidates.length === 1)
    return { column: candidates[0]!, isAmbiguous: !namedColumns.length };

  const isUndecided = requested === undefined && candidates.length;
  const cause = isUndecided
    ? "several columns that could hold predictions"
    : `no ${requested === undefined ? "prediction column" : `column "${requested}"`}`;
  const choices = quoteColumns(isUndecided ? candidates : sample.names);
  throw new SummarizerError(`${path} has ${cause}. Name one of ${choices} with --prediction-column.`);
}

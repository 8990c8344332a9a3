import type { ColumnOptions, Columns } from "../columns.js";
import { field, idOf, isTextList, parseText, textField, type Fields } from "../fields.js";
import { labelSummary, type LabelRules } from "../labelling/labels.js";
import { EmptyRecord } from "../read/entry.js";
import { parseRecord, summarySentences, type TextOptions } from "../record.js";
import { parseListLiteral } from "../text-list.js";
import { average } from "./statistics.js";
import type { Task } from "./system.js";

export interface TaskOptions extends ColumnOptions, TextOptions {
  /** Scores only the records whose fields have these values. */
  where?: Record<string, string>;
  /** Leaves a one-line prediction or reference whole, as `rouge-score` does, rather than splitting it into sentences. */
  keepLines?: boolean;
}

export function isWanted(fields: Fields, { where = {} }: TaskOptions): boolean {
  return Object.entries(where).every(([name, value]) => String(field(fields, name)) === value);
}

/** ROUGE-Lsum needs a sentence a line. A text with several lines is taken to have that already. */
export function toLines(text: string, { keepLines, tokenized }: TaskOptions): string[] {
  const lines = text.split(/[\r\n]/).filter((line) => line.trim());
  return lines.length === 1 && !keepLines && !tokenized ? summarySentences(text) : lines;
}

export function readTask(
  { number, fields, json }: { number: number; fields: Fields; json: string },
  columns: Columns,
  options: TaskOptions & LabelRules,
): Task {
  const value = field(fields, "summaries");
  const several = typeof value === "string" ? parseListLiteral(value) : value;
  const useSeveral = isTextList(several) && /^summaries$/i.test(options.summaryColumn ?? "summaries");
  const texts = useSeveral
    ? several.filter((text) => text.trim()).map((text) => [parseText(text)].flat().join("\n"))
    : [[textField(fields, columns.summaryColumn)].flat().join("\n")];
  if (!texts.length) throw new EmptyRecord('"summaries" is empty');
  const record = parseRecord(useSeveral ? { ...fields, [columns.summaryColumn]: texts[0] } : fields, columns, options);
  const labels = labelSummary(record, { ...options, ownSources: true });
  return {
    number,
    id: idOf(fields, json),
    document: record.document,
    format: record.format ?? "text",
    referenceColumn: useSeveral ? "summaries" : columns.summaryColumn,
    references: texts.map((text) => toLines(text, options).join("\n")),
    oracleStyles: labels.map(({ style }) => style),
    fusionIndex: average(labels.map(({ fusionIndex }) => fusionIndex)),
  };
}

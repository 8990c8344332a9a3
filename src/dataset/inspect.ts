import { SummarizerError } from "../errors.js";
import { checkFormat } from "../text/format.js";
import { ColumnSample, guessColumns } from "./column-guess.js";
import { hasBothColumns, quoteColumns, type ColumnOptions, type Columns } from "./columns.js";
import { withFields } from "./fields.js";
import type { RunOptions } from "./progress.js";
import type { BadRecord, Entry, Reading } from "./read/entry.js";
import { openEntries } from "./read/open.js";
import { peek } from "./read/peek.js";
import type { TextOptions } from "./record.js";

export interface DatasetInfo extends ColumnOptions {
  /** The names of the fields that its first records have. */
  columns: string[];
}

export interface Dataset extends Reading {
  columns: Columns;
  columnNames: string[];
  close: () => Promise<unknown>;
}

const RECORDS_TO_INSPECT = 100;

/** A dataset's columns, and which of them hold the document and the summary where names and content agree. */
export async function inspectDataset(path: string): Promise<DatasetInfo> {
  const { sample, columns, close } = await sampleDataset(path, {});
  await close();
  return { columns: sample.names, ...columns };
}

/** Starts reading a dataset. Fails at once when its document or summary column is missing or in doubt. */
export async function openDataset(
  path: string,
  options: ColumnOptions & TextOptions & Pick<RunOptions, "signal">,
): Promise<Dataset> {
  if (options.format !== undefined) checkFormat(options.format);
  const { sample, columns, ...reading } = await sampleDataset(path, options);
  const { documentColumn, summaryColumn } = columns;
  if (documentColumn && summaryColumn && documentColumn !== summaryColumn)
    return { ...reading, columnNames: sample.names, columns: { documentColumn, summaryColumn } };

  await reading.close();
  if (documentColumn && summaryColumn)
    throw new SummarizerError(`"${documentColumn}" cannot be both the document and the summary. Name two columns.`);
  const roles = (["document", "summary"] as const).filter((role) => !columns[`${role}Column`]);
  const missingName = roles.map((role) => options[`${role}Column`]).find((name) => name !== undefined);
  const cause =
    missingName !== undefined
      ? `no column "${missingName}"`
      : `no ${roles.join(" or ")} column${hasBothColumns(sample.names, options) ? " whose content agrees with its name (a document is longer than its summary)" : ""}`;
  const candidates = quoteColumns([...new Set([...sample.listProseColumns(), ...sample.names])]);
  const flags = roles.map((role) => `--${role}-column`).join(" and ");
  throw new SummarizerError(`${path} has ${cause}. Name one of ${candidates} with ${flags}.`);
}

export function noUsableRecord(path: string, first: BadRecord | undefined): SummarizerError {
  const cause = first
    ? `The first is ${first.where}: ${first.reason.replace(/\.$/, "")}.`
    : "Check that it is the right file.";
  return new SummarizerError(`${path} has no ${first ? "usable " : ""}records. ${cause}`);
}

async function sampleDataset(path: string, options: ColumnOptions & Pick<RunOptions, "signal">) {
  const reading = await openEntries(path, (names) => hasBothColumns(names, options), options.signal);
  const { head, all, close } = await peek(reading.entries, RECORDS_TO_INSPECT);
  const sample = createSample(head, options);
  return { ...reading, entries: all, close, sample, columns: guessColumns(sample, options) };
}

/** Where no record can be read, default names are used, so that each record is then reported with its own fault. */
function createSample(entries: Entry[], { documentColumn = "document", summaryColumn = "summary" }: ColumnOptions) {
  const records = entries
    .map((entry) => withFields(entry, (fields) => ({ fields })))
    .flatMap((result) => ("fields" in result ? [result.fields] : []));
  return new ColumnSample(records.length ? records : [{ [documentColumn]: "", [summaryColumn]: "" }]);
}

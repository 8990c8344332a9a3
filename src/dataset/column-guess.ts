import { sum } from "d3-array";
import { DOCUMENT_NAMES, findColumn, SUMMARY_NAMES, type ColumnOptions } from "./columns.js";
import { field, isTextList, type Fields } from "./fields.js";

/** Names that often mean something else: a teaser, a publisher, a class label. */
const AMBIGUOUS_NAME = /^(?:description|source|target)$/i;
/** A number, a URL or an identifier. */
const SINGLE_TOKEN = /^[!-~]*$/;
/** A column that is called `document` is trusted until its summaries are this many times as long. */
const DOCUMENT_NAME_TOLERANCE = 1.5;

/** The text lengths of each column in a sample of records. */
export class ColumnSample {
  readonly names: string[];
  private readonly lengths = new Map<string, number[]>();

  constructor(private readonly records: Fields[]) {
    this.names = [...new Set(records.flatMap(Object.keys))];
  }

  /** The columns that hold prose, longest first. */
  listProseColumns(): string[] {
    return this.names.filter((name) => this.sumLengths(name)).sort((a, b) => this.sumLengths(b) - this.sumLengths(a));
  }

  sumLengths(name: string): number {
    return sum(this.getLengths(name));
  }

  /** Whether, in most records that have a summary, the document is shorter. Empty records do not count. */
  isShorter(documentColumn: string, summaryColumn: string): boolean {
    const summaryLengths = this.getLengths(summaryColumn);
    if (!this.sumLengths(documentColumn)) return this.listProseColumns().length > 1;
    const tolerance = /^document$/i.test(documentColumn) ? DOCUMENT_NAME_TOLERANCE : 1;
    const votes = this.getLengths(documentColumn).map((length, index) =>
      length && summaryLengths[index] ? (length * tolerance < summaryLengths[index] ? 1 : -1) : 0,
    );
    return sum(votes) > 0;
  }

  private getLengths(name: string): number[] {
    let lengths = this.lengths.get(name);
    if (!lengths) this.lengths.set(name, (lengths = this.records.map((record) => measureProse(record, name))));
    return lengths;
  }
}

function measureProse(record: Fields, name: string): number {
  const value = field(record, name);
  // A list of `summaries` holds alternatives, not the sentences of one summary.
  const text = isTextList(value) ? (/^summaries$/i.test(name) ? value[0] : value.join(" ")) : value;
  return typeof text === "string" && !SINGLE_TOKEN.test(text.trim()) ? text.trim().length : 0;
}

/** The requested columns, or else those with a usual name whose content agrees. A role that is in doubt is undefined. */
export function guessColumns(sample: ColumnSample, requested: ColumnOptions): ColumnOptions {
  const { names } = sample;
  const [givenDocument, givenSummary] = [requested.documentColumn, requested.summaryColumn].map((name) =>
    name === undefined ? undefined : findColumn(names, name),
  );
  const listCandidates = (usualNames: string[]) =>
    usualNames
      .flatMap((name) => findColumn(names, name) ?? [])
      .filter((name) => name !== givenDocument && name !== givenSummary)
      .filter((name) => sample.sumLengths(name) || !AMBIGUOUS_NAME.test(name))
      .sort((a, b) => Number(!sample.sumLengths(a)) - Number(!sample.sumLengths(b)));
  const summaries = requested.summaryColumn === undefined ? listCandidates(SUMMARY_NAMES) : [givenSummary];
  if (requested.documentColumn !== undefined) {
    const fits = (name?: string) => name === givenSummary || !givenDocument || !sample.isShorter(givenDocument, name!);
    return { documentColumn: givenDocument, summaryColumn: summaries.find(fits) };
  }

  const documents = listCandidates(DOCUMENT_NAMES);
  for (const summaryColumn of summaries.length ? summaries : [undefined]) {
    const documentColumn = documents.find((name) => isDocumentColumn(sample, name, summaryColumn));
    if (documentColumn) return { documentColumn, summaryColumn };
  }
  // If the longest column has a summary's name, that name is in doubt too.
  const [longest] = sample.listProseColumns();
  return { summaryColumn: givenSummary ?? summaries.find((name) => name !== longest || !documents.length) };
}

function isDocumentColumn(sample: ColumnSample, name: string, summaryColumn: string | undefined): boolean {
  if (summaryColumn && sample.isShorter(name, summaryColumn)) return false;
  const length = sample.sumLengths(name);
  if (!AMBIGUOUS_NAME.test(name) && summaryColumn && length >= 2 * sample.sumLengths(summaryColumn)) return true;
  return !sample.listProseColumns().some((other) => other !== summaryColumn && sample.sumLengths(other) > 2 * length);
}

export interface ColumnOptions {
  /** By default, the usual names are looked for. Letter case does not matter. */
  documentColumn?: string;
  summaryColumn?: string;
}

export type Columns = Required<ColumnOptions>;

// Most telling first: some datasets have a `source` that is a web address, or a `headline` beside a `summary`.
export const DOCUMENT_NAMES = [
  "document",
  "article",
  "text",
  "dialogue",
  "report",
  "content",
  "body",
  "description",
  "source",
];
export const SUMMARY_NAMES = ["summary", "highlights", "abstract", "headline", "tldr", "target", "summaries"];

/** Whether `names` has the requested or a usual name for both the document and the summary. */
export function hasBothColumns(names: readonly string[], { documentColumn, summaryColumn }: ColumnOptions): boolean {
  const hasColumn = (requested: string | undefined, usualNames: string[]) =>
    (requested === undefined ? usualNames : [requested]).some((name) => findColumn(names, name) !== undefined);
  return hasColumn(documentColumn, DOCUMENT_NAMES) && hasColumn(summaryColumn, SUMMARY_NAMES);
}

/** Column names for an error message. */
export function quoteColumns(names: readonly string[]): string {
  return names
    .slice(0, 12)
    .map((name) => JSON.stringify(name.slice(0, 200)))
    .join(", ");
}

export function findColumn(names: readonly string[], wanted: string): string | undefined {
  const fold = (name: string) => name.trim().toLowerCase();
  return names.includes(wanted) ? wanted : names.find((name) => fold(name) === fold(wanted));
}

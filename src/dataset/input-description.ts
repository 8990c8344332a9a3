import type { Columns } from "./columns.js";

/** How a dataset was read, whether that was requested or guessed. */
export interface InputDescription extends Columns {
  /** Such as `JSON Lines`. For a table, it includes the delimiter and the header's line. */
  inputFormat: string;
  /** How many of the documents were parsed in each format. MDX counts as Markdown. */
  documentFormats: { text: number; markdown: number };
}

export function describeInput({
  inputFormat,
  documentColumn,
  summaryColumn,
  documentFormats,
}: InputDescription): string {
  const formats = [
    documentFormats.text && `${documentFormats.text} as plain text`,
    documentFormats.markdown && `${documentFormats.markdown} as Markdown`,
  ].filter(Boolean);
  const formatList = formats.length ? ` (${formats.join(", ")})` : "";
  return `Input: ${inputFormat}; documents from "${documentColumn}"${formatList}, summaries from "${summaryColumn}".`;
}

import { SummarizerError } from "../errors.js";
import { findColumn } from "./columns.js";
import { type BadRecord, EmptyRecord, type Entry, refusedRecord } from "./read/entry.js";
import { parseListLiteral, splitAtSentenceMarks } from "./text-list.js";

export type Fields = Record<string, unknown>;

/** Runs `use` on an entry's fields. A record that is bad, or that `use` refuses, comes back with the reason. */
export function withFields<Result>(entry: Entry, use: (fields: Fields, json: string) => Result): Result | BadRecord {
  if ("reason" in entry) return entry;
  try {
    const { fields, json } = parseFields(entry.json);
    return use(fields, json);
  } catch (error) {
    return refusedRecord(entry.where, error);
  }
}

/** A field's value, in whatever letter case the record has its name. */
export function field(fields: Fields, name: string): unknown {
  const key = findColumn(Object.keys(fields), name);
  return key === undefined ? undefined : fields[key];
}

/** A field that holds text, or a list of texts. A list literal or a line with sentence marks is such a list. */
export function textField(fields: Fields, name: string): string | string[] {
  const value = field(fields, name);
  if (typeof value === "string") return parseText(value);
  if (isTextList(value)) return value;
  if (value === null) throw new EmptyRecord(`it has no "${name}"`);
  throw new SummarizerError(value === undefined ? `it has no "${name}"` : `"${name}" is not text`);
}

export function parseText(text: string): string | string[] {
  // A document of several lines may mention a sentence mark, as in a code block.
  const mayHaveMarks = !text.trim().includes("\n") || /^\s*<t>/.test(text);
  return parseListLiteral(text) ?? (mayHaveMarks ? splitAtSentenceMarks(text) : undefined) ?? text;
}

export function idOf(fields: Fields, json: string): string | undefined {
  const id = field(fields, "id");
  if (typeof id !== "number") return typeof id === "string" && id ? id : undefined;
  // Parsing has rounded a number that is too long, so its digits come from the text.
  return Number.isSafeInteger(id) ? String(id) : /"id"\s*:\s*([^\s,}]+)/i.exec(json)?.[1];
}

export function isTextList(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** A string, or a value that Python's `json` module writes and JSON lacks. */
const STRING_OR_NON_FINITE = /("[^"\\]*(?:\\.[^"\\]*)*(?:"|\\?$))|NaN|-?Infinity/gs;

function parseFields(json: string): { fields: Fields; json: string } {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    const finiteJson = json.replace(STRING_OR_NON_FINITE, (_, string?: string) => string ?? "null");
    if (finiteJson !== json) return parseFields(finiteJson);
    throw new SummarizerError(`it is not valid JSON (${(error as Error).message})`);
  }
  if (typeof value !== "object" || !value || Array.isArray(value)) throw new SummarizerError("it is not a JSON object");
  return { fields: value as Fields, json };
}

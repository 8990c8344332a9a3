import { stringify } from "csv-stringify/sync";
import { UsageError } from "../../errors.js";
import { AUTHORS_SENTENCE_LIMIT } from "../../metrics/oracle.js";
import { idOf, type Fields } from "../fields.js";
import { PAIR, pairPaths } from "../read/pair.js";
import type { ParsedRecord } from "../record.js";
import { MEASURES, type Label } from "./labels.js";

export type OutputFormat = "jsonl" | "csv" | "tsv" | "tagged";

export interface Labelled {
  /** The record's place in the input, from 1. */
  number: number;
  fields: Fields;
  json: string;
  record: ParsedRecord;
  labels: Label[];
  /** More fields to write. */
  extra?: object;
}

const TABLE_COLUMNS = ["record", "id", "sentence", "text", "style", "source", "sourceText", "evidence", ...MEASURES];

/** The format that an output's name asks for, and the files that it is written to. */
export function chooseOutput(path: string): { format: OutputFormat; paths: string[] } {
  if (PAIR.test(path)) return { format: "tagged", paths: pairPaths(path) };
  const name = path.toLowerCase().replace(/\.gz$/, "");
  if (path === "-" || /\.(?:parquet|xlsx?|story|md|html?)$/.test(name)) {
    throw new UsageError(`Cannot write labels to ${path}. Name a .jsonl, .csv, .tsv or .source file.`);
  }
  return { format: name.endsWith(".csv") ? "csv" : name.endsWith(".tsv") ? "tsv" : "jsonl", paths: [path] };
}

/** What each file starts with. Excel reads a table as UTF-8 only after a byte-order mark. */
export function header(format: OutputFormat): string[] {
  return format === "csv" || format === "tsv" ? [`\uFEFF${tableRows([TABLE_COLUMNS], format)}`] : [];
}

/** One record's text for each file. */
export function serialize(labelled: Labelled, format: OutputFormat): string[] {
  if (format === "jsonl") return [`${jsonLine(labelled)}\n`];
  return format === "tagged" ? taggedLines(labelled) : [tableRows(sentenceRows(labelled), format)];
}

function jsonLine({ fields, json, labels, extra }: Labelled): string {
  const added = { ...extra, labels };
  const replaced = Object.keys(added).filter((name) => Object.hasOwn(fields, name));
  // Joining texts keeps the input's fields to the byte, with numbers too long for JavaScript.
  if (!replaced.length) return `${json.slice(0, -1)},${JSON.stringify(added).slice(1)}`;
  const relabelled = Array.isArray(fields.labels) && Object.hasOwn(Object(fields.labels[0]) as object, "fusionIndex");
  const freeName = (name: string): string => (Object.hasOwn(fields, name) ? freeName(`input_${name}`) : name);
  const kept = membersOf(json).flatMap(({ name, value }) => {
    const isReplaced = replaced.includes(name);
    return isReplaced && relabelled ? [] : `${JSON.stringify(isReplaced ? freeName(name) : name)}${value}`;
  });
  return `{${kept.join(",")},${JSON.stringify(added).slice(1)}`;
}

/** The fields of a valid JSON object. Each value is as it was written, with the colon before it. */
function membersOf(json: string): { name: string; value: string }[] {
  const members = [];
  let name: string | undefined;
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[,[\]{}]/g)) {
    if (token === "{" || token === "[") depth++;
    else if (name === undefined) [name, start] = [JSON.parse(token) as string, index + token.length];
    else if (!token.startsWith('"') && (token === "," ? depth : depth--) === 1) {
      members.push({ name, value: json.slice(start, index) });
      name = undefined;
    }
  }
  return members;
}

function sentenceRows({ number, fields, json, labels }: Labelled): unknown[][] {
  const id = idOf(fields, json);
  return labels.map((label, at) => [
    ...[number, id, at, label.text, label.style, label.source, label.sourceText],
    label.evidence.map(({ index }) => index).join(" "),
    ...MEASURES.map((name) => label[name]),
  ]);
}

/** Texts are always quoted, so that a spreadsheet set to another delimiter cannot cut a formula out of one. */
function tableRows(rows: unknown[][], format: "csv" | "tsv"): string {
  return stringify(rows, { delimiter: format === "csv" ? "," : "\t", quoted_string: true, escape_formulas: true });
}

function taggedLines({ record, labels }: Labelled): string[] {
  const tag = (text: string, source: number | null) =>
    `<S${source === null ? "" : source + 1}> ${text.replace(/\s+/g, " ").replace(/<(\/?s\d*|sep)>/gi, "< $1 >")} </S>`;
  const sentences = record.document.sentences.slice(0, AUTHORS_SENTENCE_LIMIT).map(({ text }, at) => tag(text, at));
  return [`<S> ${sentences.join(" ")}\n`, `${labels.map(({ text, source }) => tag(text, source)).join(" ")}\n`];
}

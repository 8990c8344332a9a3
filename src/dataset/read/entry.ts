import { SummarizerError } from "../../errors.js";

/** A record that could not be used. */
export interface BadRecord {
  /** The file, with the line or row in it. */
  where: string;
  reason: string;
  /** It has no document or no summary, as some records of most datasets do. Any other bad record is damaged. */
  empty?: true;
}

export class EmptyRecord extends SummarizerError {}

/** The record that an error refuses. An error that is not the record's fault is thrown on. */
export function refusedRecord(where: string, error: unknown): BadRecord {
  if (!(error instanceof SummarizerError)) throw error;
  return { where, reason: error.message, ...(error instanceof EmptyRecord && { empty: true }) };
}

/** A record as JSON text, whatever its file's format: text goes cheaply to a worker, and keeps long numbers exact. */
export type Entry = { where: string; json: string } | BadRecord;

export interface Reading {
  entries: AsyncIterable<Entry>;
  /** How much of the input has been read, from 0 to 1. */
  fraction: () => number;
  /** The files that hold the records. */
  files: string[];
  /** The format that the input is read as, for messages. */
  inputFormat: string;
}

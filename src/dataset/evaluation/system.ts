import type { Style } from "../../summarizer/summary.js";
import type { Document, Format } from "../../text/document.js";

/** A record as a system sees it. */
export interface Task {
  /** Its place in the dataset, from 1. */
  number: number;
  id?: string;
  document: Document;
  format: Format;
  /** The column that `references` come from. */
  referenceColumn: string;
  /** The texts to score against, a sentence a line. */
  references: string[];
  /** Of the sentences of the record's summary. */
  oracleStyles: Style[];
  /** The mean over those sentences. */
  fusionIndex: number;
}

export interface Prediction {
  lines: string[];
  /** The styles that a model chose. Those of other systems are measured on their text. */
  styles?: Style[];
}

/** Something that gives a summary for each record. */
export interface System {
  name: string;
  /** The column that is scored, for a file of predictions. */
  column?: string;
  predict: (task: Task) => Prediction | Promise<Prediction>;
  /** Called after the last prediction. `recordCount` is undefined if the dataset was not read to its end. */
  validate?: (recordCount: number | undefined) => void;
}

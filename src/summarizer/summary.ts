import type { SourceSentence } from "../text/document.js";

export type Style = "rewrite" | "generate";
export type Profile = "docs" | "news";

export interface Evidence extends SourceSentence {
  recall: number;
}

/** One sentence of a summary. Its measures and evidence come from the finished text, never from the plan. */
export interface SummaryLine {
  text: string;
  style: Style;
  /** True when the source is quoted in place of the model's words. */
  quoted: boolean;
  /** The heading that the line belongs under, in a summary by section. */
  section: string | null;
  /** Numbers of the sentences that a generated line was told to draw on. */
  fused: number[];
  fusionIndex: number;
  recall: number;
  scatter: number;
  /** The sentence that was rewritten; null when generated. */
  source: SourceSentence | null;
  /** Best first, never empty. */
  evidence: Evidence[];
  /** Names and numbers that the document lacks. */
  unsupported: string[];
}

export interface WeightedSentence extends SourceSentence {
  weight: number;
}

export interface Summary {
  model: string;
  device: string;
  sentences: SummaryLine[];
  /** From a model that weighs sentences: how much each that it read matters, from 0 to 1. */
  weights?: WeightedSentence[];
  /** Why the lines are all quoted, where they are: a very short document, or a language that the model lacks. */
  note?: string;
}

/** What one line is to be. Sentences are named by number, from 1. */
export type PlanStep =
  | { style: "rewrite"; /** Left out, the pointer chooses. */ source?: number }
  | { style: "generate"; /** Left out, the pointer chooses. */ fuse?: number[] };

export interface WritingOptions {
  /** Default `docs`. */
  profile?: Profile;
  /** From 0 (stay with one sentence) to 1 (fuse the most). */
  fusion?: number;
  /** Width of the beam search. Default 1. */
  beams?: number;
  signal?: AbortSignal;
}

export interface SummarizeOptions extends WritingOptions {
  /** How many lines to write. By default the length follows the document. */
  sentences?: number;
  /** Default `auto`: the pointer chooses for each line. */
  style?: Style | "auto";
  /** One step for each line, or its text form, as in `3,g,4+9`. */
  plan?: PlanStep[] | string;
  /** Summarize each section under its heading. */
  sections?: boolean;
  /** Called with each line as soon as it is written. */
  onLine?: (line: SummaryLine) => void;
}

export interface LineRequest extends WritingOptions {
  /** The summary's lines above and below the new one. They are not changed, and not repeated. */
  before: readonly SummaryLine[];
  after: readonly SummaryLine[];
  /** Left out, the pointer chooses the style too. */
  step?: PlanStep;
  /** Texts that the user has already seen, and wants something other than. */
  avoid?: readonly string[];
  section?: string | null;
}

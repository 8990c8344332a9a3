// Everything that the server and the VS Code extension say to each other beyond plain LSP.
import { NotificationType, RequestType, type Position, type Range } from "vscode-languageserver-protocol";
import type { ServerCommand } from "./names.js";

export interface InitializationOptions {
  /** The client draws views, and answers the requests of this file. Others get everything as inlay hints. */
  drawsViews?: boolean;
  /** The folder that keeps summaries between runs. */
  storage?: string;
}

/** The one argument of every command. */
export interface CommandArgument {
  /** By default, the document last used. */
  uri?: string;
  /** The `id` of a summary line. */
  line?: number;
  range?: Range;
}

export type LineKind = "rewrite" | "generate" | "quoted";

export interface LineView {
  id: number;
  /** Its number and the initial of its kind, as in `2G`. */
  badge: string;
  kind: LineKind;
  stale: boolean;
  sources: Range[];
  /** The end of its best source's paragraph, where a hint shows its text. Absent for a quoted line. */
  hintPosition?: Position;
  /** Its place in the side document. */
  sideRange: Range;
}

export interface SummaryView {
  uri: string;
  /** The version of the document that the ranges belong to. */
  version: number;
  busy: boolean;
  sideText: string;
  lines: LineView[];
  /** The lines of a summary that stands in the document itself. */
  written: { range: Range; sources: Range[] }[];
  /** The sentences that the model weighed, each with its shade from 0 to `HEAT_LEVELS`. */
  heat: { range: Range; level: number }[];
}

/** The model that a document's settings name. */
export interface ModelState {
  uri: string;
  /** Left out if they name none that can be used. */
  name?: string;
  /** The device that it last ran on. */
  device?: string;
  /** Whether it is known to need a download. */
  missing?: boolean;
  /** Those that may be offered. */
  commands: ServerCommand[];
}

export interface ModelChoice {
  /** The value of the setting that chooses it. */
  setting: string;
  name: string;
  /** Whether it is ready, or how much it has to download. */
  state: string;
  /** What it can do, or if it is not usable, why. */
  detail: string;
  usable: boolean;
  missing: boolean;
  /** Whether an empty setting chooses it too. */
  isDefault: boolean;
}

export interface Choice {
  label: string;
  description?: string;
}

export const ViewChanged = new NotificationType<SummaryView>("gemini/viewChanged");
export const ModelChanged = new NotificationType<ModelState>("gemini/modelChanged");
/** Answered with the index of the choice, or null. */
export const Pick = new RequestType<{ title: string; choices: Choice[] }, number | null, void>("gemini/pick");
/** Answered with the shipped models, and then those of `settings` that are not among them. */
export const ListModels = new RequestType<{ settings: string[] }, ModelChoice[], void>("gemini/listModels");
export const ShowReport = new NotificationType<{ uri: string }>("gemini/showReport");

import type { Range as LspRange, TextDocumentContentChangeEvent, TextDocumentItem } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI, Utils } from "vscode-uri";
import type { Format, Range } from "../text/document.js";
import { formatOf } from "../text/format.js";
import { refuseOversized } from "../text/limits.js";
import { controllerUnder } from "./cancellation.js";
import type { ChosenModel } from "./chosen-model.js";
import { applyContentChanges, getOffsets } from "./content-changes.js";
import { History } from "./history.js";
import { MARKDOWN_LANGUAGES } from "./names.js";
import { follow, type Revision } from "./revision.js";
import { DEFAULT_SETTINGS } from "./settings.js";
import type { TextPatch } from "./text-patch.js";
import { followLine, type OwnLine, type WeightedSource, type WrittenLine } from "./traced-line.js";

export interface KeptSummary {
  lines: OwnLine[];
  /** From a model that weighs sentences. */
  weights?: WeightedSource[];
  /** The selection that was summarized. */
  scope?: Range;
  sections: boolean;
  /** True for key sentences that stand in until the model is downloaded. */
  provisional?: boolean;
  note?: string;
}

/** A value whose ranges belong to a certain revision. */
export interface Dated<T> {
  value: T;
  revision: Revision;
}

/** The summary to restore, or the patch that reverts an insertion. */
export type UndoStep = { summary: Dated<KeptSummary> | undefined } | { patch: TextPatch };

export interface Content {
  text: string;
  format: Format;
}

/** A file that the editor has open, with its summaries. The getters give ranges in the present text. */
export class OpenDocument {
  readonly uri: string;
  readonly name: string;
  readonly format: Format;
  /** Whether it is a buffer that has no file. */
  readonly isUntitled: boolean;
  readonly text: TextDocument;
  settings = DEFAULT_SETTINGS;
  /** Left out until its manifest is read, and if that fails. */
  model?: ChosenModel;
  kept?: Dated<KeptSummary>;
  /** The summary being written, which is shown in place of the kept one. */
  draft?: Dated<KeptSummary>;
  checked?: Dated<WrittenLine[]>;
  revision: Revision = {};
  readonly history = new History<UndoStep>();
  private followed?: Dated<KeptSummary> & { from: Dated<KeptSummary> };
  private readonly tasks = new Set<AbortController>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor({ uri, languageId, version, text }: TextDocumentItem) {
    this.uri = uri;
    const parsedUri = URI.parse(uri);
    this.name = Utils.basename(parsedUri);
    // Neovim sends `file://` for a buffer that has no name.
    this.isUntitled = parsedUri.scheme === "untitled" || !this.name;
    const isMdx = languageId === "mdx" || /\.mdx$/i.test(this.name);
    // Editors call every file that they do not know plain text, a new one too, so that language says nothing.
    this.format = isMdx ? "mdx" : MARKDOWN_LANGUAGES.includes(languageId) ? "markdown" : formatOf(this.name);
    this.text = TextDocument.create(uri, languageId, version, text);
  }

  edit(changes: TextDocumentContentChangeEvent[], version: number): void {
    for (const edit of applyContentChanges(this.text, changes, version)) {
      const revision: Revision = {};
      this.revision.next = { edit, revision };
      this.revision = revision;
    }
  }

  /** The text as it is now, for work that will finish later. */
  snapshot(): Dated<Content> {
    const text = this.text.getText();
    refuseOversized(text.length);
    // The parser does not count a byte-order mark, so its offsets are those from just before one was typed.
    const revision = text.startsWith("\uFEFF")
      ? { next: { edit: { start: 0, end: 0, length: 1 }, revision: this.revision } }
      : this.revision;
    return { value: { text, format: this.format }, revision };
  }

  get summary(): KeptSummary | undefined {
    const from = this.draft ?? this.kept;
    if (!from) return undefined;
    if (this.followed?.from !== from || this.followed.revision !== this.revision) {
      // Continuing from the last result keeps a series of edits linear in their number.
      const value = followSummary(this.followed?.from === from ? this.followed : from);
      this.followed = { from, revision: this.revision, value };
    }
    return this.followed.value;
  }

  get lines(): OwnLine[] {
    return this.summary?.lines ?? [];
  }

  get written(): WrittenLine[] {
    if (!this.checked) return [];
    const { value, revision } = this.checked;
    if (revision === this.revision) return value;
    const lines = value.map((line) => ({
      ...followLine(line, revision),
      range: follow(line.range, revision),
      findings: line.findings.map((finding) => follow(finding, revision)).filter(({ changed }) => !changed),
    }));
    this.checked = { value: lines, revision: this.revision };
    return lines;
  }

  /** Replaces the summary, as one step of undo. */
  commit(summary: Dated<KeptSummary> | undefined): void {
    this.history.record({ summary: this.kept });
    this.kept = summary;
  }

  get busy(): boolean {
    return this.tasks.size > 0;
  }

  /** Runs a task after those before it, unless it is cancelled first. */
  async enqueue<T>(signal: AbortSignal | undefined, task: (controller: AbortController) => T | Promise<T>): Promise<T> {
    const controller = controllerUnder(signal);
    this.tasks.add(controller);
    const result = this.queue.then(() => {
      controller.signal.throwIfAborted();
      return task(controller);
    });
    this.queue = Promise.allSettled([result]).then(() => undefined);
    return result.finally(() => this.tasks.delete(controller));
  }

  cancel(): void {
    for (const controller of this.tasks) controller.abort();
  }

  offsets(range: LspRange): Range {
    return getOffsets(this.text, range);
  }

  range({ start, end }: Range): LspRange {
    return { start: this.text.positionAt(start), end: this.text.positionAt(end) };
  }
}

export function followSummary({ value, revision }: Dated<KeptSummary>): KeptSummary {
  const lines = value.lines.map((line) => followLine(line, revision));
  const weights = value.weights?.map((sentence) => follow(sentence, revision));
  return { ...value, lines, weights, scope: value.scope && follow(value.scope, revision) };
}

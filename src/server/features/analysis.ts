import { DiagnosticSeverity } from "vscode-languageserver";
import type { SkippedRange } from "../../check/check.js";
import { mayHoldSummary } from "../../check/labels.js";
import { isAbort } from "../cancellation.js";
import { followSummary, type OpenDocument } from "../open-document.js";
import { follow } from "../revision.js";
import type { Workspace } from "../workspace.js";

const PAUSE_MS = 200;

/**
 * Parses a document again when typing pauses, to find the sources of its summary and to check one that a person
 * wrote.
 */
export function analyzeDocuments(workspace: Workspace): void {
  const analyses = new Map<OpenDocument, Analysis>();
  workspace.on("opened", (document) => analyses.set(document, new Analysis(workspace, document)));
  workspace.on("edited", (document) => analyses.get(document)?.schedule());
  workspace.on("updated", (document) => analyses.get(document)?.noticeSummary());
  workspace.on("closed", (document) => {
    analyses.get(document)?.close();
    analyses.delete(document);
  });
  workspace.on("settingsChanged", () => {
    for (const analysis of analyses.values()) analysis.schedule();
  });
}

class Analysis {
  private readonly controller = new AbortController();
  private timer?: NodeJS.Timeout;
  private queue: Promise<void>;
  private waiting = false;
  /** The summary as it was last seen. */
  private known: OpenDocument["kept"];

  constructor(
    private readonly workspace: Workspace,
    private readonly document: OpenDocument,
  ) {
    this.queue = this.attempt(() => this.analyze());
  }

  schedule(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.waiting) return;
      this.waiting = true;
      this.queue = this.queue.then(() => {
        this.waiting = false;
        return this.attempt(() => this.analyze());
      });
    }, PAUSE_MS);
  }

  noticeSummary(): void {
    if (this.document.kept === this.known) return;
    this.known = this.document.kept;
    if (this.known?.revision.next) this.schedule();
  }

  close(): void {
    clearTimeout(this.timer);
    this.controller.abort();
    if (this.document.checked) {
      void this.workspace.connection.sendDiagnostics({ uri: this.document.uri, diagnostics: [] });
    }
  }

  /** Nobody asked for this work, so its failures go to the log. */
  private async attempt(work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      if (!isAbort(error)) this.workspace.editor.log(`${this.document.name}: ${(error as Error).message}`);
    });
  }

  private async analyze(): Promise<void> {
    const { workspace, document } = this;
    const check =
      mayHoldSummary(document.text.getText()) && (await workspace.editor.settings(document.uri)).checkSummaries;
    const { kept, checked } = document;
    const summary = kept && followSummary(kept);
    if (!summary && !check && !checked) return;

    const { value: content, revision } = document.snapshot();
    const { found, written, skipped } = await workspace.workers.checker.run(
      "analyze",
      { content, summary, check },
      { signal: this.controller.signal },
    );
    if (found && document.kept === kept) this.known = document.kept = { value: found, revision };
    document.checked = written.length || skipped.length ? { value: written, revision } : undefined;
    if (checked ?? document.checked) this.publishDiagnostics(skipped.map((range) => follow(range, revision)));
    workspace.updated(document);
  }

  private publishDiagnostics(skipped: SkippedRange[]): void {
    const { document } = this;
    const diagnostics = document.written
      .flatMap(({ findings }) => findings)
      .map((finding) => ({
        range: document.range(finding),
        severity: DiagnosticSeverity.Warning,
        source: "GEMINI",
        code: "unsupported",
        message: `"${finding.word}" is in the summary, but ${finding.unrelated ? "the document gives it for something else" : "not in the document"}.`,
      }));
    for (const { reason, ...range } of skipped) {
      const message = `The summary was not checked. ${reason}`;
      diagnostics.push({
        range: document.range(range),
        severity: DiagnosticSeverity.Warning,
        source: "GEMINI",
        code: "skipped",
        message,
      });
    }
    void this.workspace.connection.sendDiagnostics({ uri: document.uri, version: document.text.version, diagnostics });
  }
}

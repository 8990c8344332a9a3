import { MessageType } from "vscode-languageserver";
import { followSummary, type OpenDocument } from "../open-document.js";
import type { Revision } from "../revision.js";
import { hashContent } from "../stored-summary.js";
import { SummaryStore } from "../summary-store.js";
import { liveSources } from "../traced-line.js";
import type { Workspace } from "../workspace.js";

/** Stores a file's summary after each change, restores it when the file is opened, and moves it with the file. */
export function persistSummaries(workspace: Workspace): void {
  const { editor, workers } = workspace;
  const store = new SummaryStore(workspace.storage);
  const lastStored = new WeakMap<OpenDocument, { kept: OpenDocument["kept"]; revision: Revision }>();

  function storeSummary(document: OpenDocument): void {
    const { uri, kept, revision, isUntitled } = document;
    const previous = lastStored.get(document);
    if (isUntitled || (kept === previous?.kept && (!kept || revision === previous?.revision))) return;
    lastStored.set(document, { kept, revision });
    if (kept) store.writeSummary(uri, followSummary(kept), document.text.getText());
    else store.removeSummary(uri);
  }

  /** Removes the summary from an open document, and leaves the stored copy as it is. */
  function detachSummary(document: OpenDocument): void {
    document.cancel();
    document.kept = undefined;
    lastStored.delete(document);
    workspace.updated(document);
  }

  async function moveSummary(oldUri: string, newUri: string): Promise<void> {
    const oldDocument = workspace.getDocument(oldUri);
    if (oldDocument) {
      storeSummary(oldDocument);
      detachSummary(oldDocument);
    }
    const isMoved = await store.moveSummary(oldDocument?.uri ?? oldUri, workspace.getDocument(newUri)?.uri ?? newUri);
    const newDocument = workspace.getDocument(newUri);
    if (!isMoved || !newDocument) return;
    detachSummary(newDocument);
    await restoreSummary(newDocument);
  }

  async function restoreSummary(document: OpenDocument): Promise<void> {
    const stored = await store.readSummary(document.uri).catch((error: unknown) => {
      const reason = error instanceof SyntaxError ? "It is not valid JSON." : (error as Error).message;
      editor.tell(`GEMINI cannot read the stored summary of ${document.name}. ${reason}`, MessageType.Warning);
      return null;
    });
    if (stored === undefined) {
      const oldUri = await store.findMovedFile(document.text.getText());
      if (oldUri && oldUri !== document.uri) await moveSummary(oldUri, document.uri);
    }
    if (!stored) return;

    const { value: content, revision } = document.snapshot();
    const hasValidOffsets = stored.contentHash === hashContent(content.text);
    const summary = await workers.checker.run("relocateSummary", { content, summary: stored.summary, hasValidOffsets });
    // A summary of which no source is left, even in edited form, belongs to an earlier file of the same name.
    const isSameDocument = hasValidOffsets || summary.lines.some((line) => liveSources(line).length > 0);
    if (isSameDocument && !document.kept && !lastStored.has(document)) {
      document.kept = { value: summary, revision };
    }
    workspace.updated(document);
  }

  // No command waits for this work, so its failures go to the log.
  const logError = (error: unknown) => editor.log((error as Error).message);
  workspace.on("opened", (document) => {
    // Version 0.1.0 stored the summaries of untitled buffers too.
    if (document.isUntitled) store.removeSummary(document.uri);
    else restoreSummary(document).catch(logError);
  });
  workspace.on("updated", storeSummary);
  workspace.on("closed", storeSummary);
  workspace.connection.workspace.onDidRenameFiles(({ files }) => {
    for (const { oldUri, newUri } of files) moveSummary(oldUri, newUri).catch(logError);
  });
}

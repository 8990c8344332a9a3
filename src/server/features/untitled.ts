import { followSummary, type OpenDocument } from "../open-document.js";
import type { Workspace } from "../workspace.js";

/**
 * An untitled buffer's summary is never stored. It is copied when the editor replaces the buffer by another document
 * with the same text: the file that it is saved as, or the buffer itself, reopened in another language.
 */
export function transferUntitledSummaries(workspace: Workspace): void {
  let lastClosed: OpenDocument | undefined;

  function copySummary(source: OpenDocument, target: OpenDocument): void {
    if (!source.isUntitled || !source.kept || target.kept || source.text.getText() !== target.text.getText()) return;
    target.kept = { value: followSummary(source.kept), revision: target.revision };
    workspace.updated(target);
  }

  function copyToFile(target: OpenDocument): void {
    if (!target.isUntitled) for (const source of workspace.documents.values()) copySummary(source, target);
  }

  workspace.on("closed", (document) => (lastClosed = document.isUntitled ? document : undefined));
  workspace.on("opened", (document) => {
    if (lastClosed?.uri === document.uri && lastClosed.text.languageId !== document.text.languageId) {
      copySummary(lastClosed, document);
    }
    lastClosed = undefined;
    copyToFile(document);
  });
  // VS Code opens the new file empty, and then fills it.
  workspace.on("edited", copyToFile);
}

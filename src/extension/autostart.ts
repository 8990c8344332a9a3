import { existsSync } from "node:fs";
import { Disposable, Uri, workspace, type LogOutputChannel, type TextDocument } from "vscode";
import { mayHoldSummary } from "../check/labels.js";
import { isSummarizable } from "./documents.js";
import type { Server } from "./server.js";
import type { Views } from "./views.js";

const DEBOUNCE_MS = 300;

/** Starts the server once a document may have a summary to show or to check. Until then, no process runs. */
export function startServerOnDemand(server: Server, views: Views, log: LogOutputChannel): Disposable[] {
  const editedDocuments = new Set<TextDocument>();
  let timer: NodeJS.Timeout | undefined;

  function startIfNeeded(document: TextDocument): void {
    if (server.wanted || !isSummarizable(document)) return;
    if (views.wasSummarized(document.uri) || mayHoldSummary(document.getText()) || hasMissingFile(views)) {
      server.client().catch((error: unknown) => log.error(error as Error));
    }
  }

  function scheduleCheck(document: TextDocument): void {
    if (server.wanted || !isSummarizable(document)) return;
    editedDocuments.add(document);
    clearTimeout(timer);
    timer = setTimeout(() => {
      editedDocuments.forEach(startIfNeeded);
      editedDocuments.clear();
    }, DEBOUNCE_MS);
  }

  workspace.textDocuments.forEach(startIfNeeded);
  return [
    workspace.onDidOpenTextDocument(startIfNeeded),
    workspace.onDidChangeTextDocument(({ document }) => scheduleCheck(document)),
    new Disposable(() => clearTimeout(timer)),
  ];
}

/** Another program may have moved a summarized file, and only the server can recognize it under its new name. */
function hasMissingFile(views: Views): boolean {
  const uris = views.getSummarizedUris().map((uri) => Uri.parse(uri));
  return uris.some(({ scheme, fsPath }) => scheme === "file" && !existsSync(fsPath));
}

import { isDeepStrictEqual } from "node:util";
import { DidChangeConfigurationNotification } from "vscode-languageserver";
import { blameSetting, openChosen } from "../chosen-model.js";
import { SECTION } from "../names.js";
import type { OpenDocument } from "../open-document.js";
import type { Configuration } from "../settings.js";
import type { Workspace } from "../workspace.js";

/** Readings may end out of order, and only the last to begin counts. */
const latest = new WeakMap<OpenDocument, symbol>();

/** Keeps each document's settings and model at hand, since they decide what is shown and offered. */
export function followSettings(workspace: Workspace): void {
  const { connection, editor } = workspace;
  // A wrong setting is reported when a command needs it.
  const log = (error: unknown) => editor.log((error as Error).message);
  workspace.on("opened", (document) => void configure(workspace, document).catch(log));
  connection.onInitialized(() => {
    if (!editor.capabilities.workspace?.didChangeConfiguration?.dynamicRegistration) return;
    connection.client.register(DidChangeConfigurationNotification.type, { section: SECTION }).catch(log);
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    editor.takeSettings(settings);
    for (const document of workspace.documents.values()) configure(workspace, document).catch(log);
    workspace.emit("settingsChanged");
  });
}

/** Reads a document's settings afresh: not every client says when they change, and none when a model's folder does. */
export async function configure(workspace: Workspace, document: OpenDocument): Promise<Configuration> {
  const [reading, isFirst] = [Symbol(), !document.model];
  latest.set(document, reading);
  const settings = await workspace.editor.settings(document.uri);
  const opening = openChosen(settings.model).catch(blameSetting);
  const model = await opening.catch(() => undefined);
  const earlier = { settings: document.settings, model: document.model };
  if (latest.get(document) === reading && (isFirst || !isDeepStrictEqual(earlier, { settings, model }))) {
    Object.assign(document, { settings, model });
    if (workspace.isOpen(document)) workspace.emit("configured", document, earlier.model);
    if (document.summary) workspace.updated(document);
  }
  return { settings, model: await opening };
}

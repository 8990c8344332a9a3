import { window, type ExtensionContext } from "vscode";
import { startServerOnDemand } from "./autostart.js";
import { registerCommands } from "./commands.js";
import { drawDecorations } from "./decorations.js";
import { drawHeatMap } from "./heat-map.js";
import { updateMenus } from "./menus.js";
import { followRenames } from "./renames.js";
import { Server } from "./server.js";
import { provideSideDocuments, restoreSideDocuments } from "./side-document.js";
import { showStatus } from "./status.js";
import { Views } from "./views.js";

let server: Server | undefined;

export function activate(context: ExtensionContext): void {
  const log = window.createOutputChannel("GEMINI", { log: true });
  const views = new Views(context.workspaceState);
  const started = (server = new Server({ context, log, views }));

  context.subscriptions.push(
    log,
    views,
    ...showStatus(views),
    ...updateMenus(views),
    ...drawHeatMap(views),
    ...drawDecorations(views),
    ...provideSideDocuments(views),
    restoreSideDocuments(context.workspaceState),
    ...registerCommands(started, log, context.globalState),
    ...followRenames(started, views, log),
    ...startServerOnDemand(started, views, log),
  );
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}

import { commands, window, type Disposable } from "vscode";
import { SECTION } from "../server/names.js";
import type { Views } from "./views.js";

/** Sets the keys that the menus of package.json test, so that they fit the active editor's summary and model. */
export function updateMenus(views: Views): Disposable[] {
  const known = new Map<string, unknown>();
  function update(): void {
    const uri = window.activeTextEditor?.document.uri;
    const [view, model] = [uri && views.get(uri), uri && views.modelOf(uri)];
    const keys = {
      state: view?.busy ? "busy" : view?.lines.length ? "summarized" : "none",
      hasWeights: Boolean(view?.heat.length),
      canLengthen: Boolean(model?.commands.includes("gemini.longer")),
      needsNoDownload: model?.commands.includes("gemini.downloadModel") === false,
    };
    for (const [key, value] of Object.entries(keys)) {
      if (known.get(key) !== value) void commands.executeCommand("setContext", `${SECTION}.${key}`, value);
      known.set(key, value);
    }
  }
  return [window.onDidChangeActiveTextEditor(update), views.onDidChange(update)];
}

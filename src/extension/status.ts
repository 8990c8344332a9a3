import { StatusBarAlignment, window, type ExtensionContext } from "vscode";
import { withoutIcons } from "../server/markup.js";
import { SECTION } from "../server/names.js";
import type { ModelState } from "../server/protocol.js";
import type { Views } from "./views.js";

/** Names the active file's model and its device, once the server runs. */
export function showStatus(views: Views): ExtensionContext["subscriptions"] {
  const item = window.createStatusBarItem(`${SECTION}.status`, StatusBarAlignment.Right);
  item.name = "GEMINI";
  function update(): void {
    const uri = window.activeTextEditor?.document.uri;
    const model = uri && views.modelOf(uri);
    if (!model) return item.hide();
    const [icon, tooltip, command] = views.get(uri)?.busy
      ? ["loading~spin", "GEMINI is writing. Click to cancel.", "cancel"]
      : atRest(model);
    const words = [model.name ?? "no usable model", model.missing ? "not downloaded" : model.device];
    item.text = `$(${icon}) ${withoutIcons(words.filter(Boolean).join(" · "))}`;
    item.tooltip = tooltip;
    item.command = `${SECTION}.${command}`;
    item.show();
  }
  return [item, window.onDidChangeActiveTextEditor(update), views.onDidChange(update)];
}

function atRest({ name, missing }: ModelState) {
  const icon = missing ? "cloud-download" : name === undefined ? "warning" : "list-selection";
  return [icon, `Click to choose ${missing ? "or download " : ""}GEMINI's model.`, "chooseModel"] as const;
}

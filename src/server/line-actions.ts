import type { Command } from "vscode-languageserver";
import { offers } from "./chosen-model.js";
import type { ServerCommand } from "./names.js";
import type { OpenDocument } from "./open-document.js";
import type { CommandArgument } from "./protocol.js";
import { isStale, liveSources, type OwnLine } from "./traced-line.js";

export function command(title: string, name: ServerCommand, argument: CommandArgument): Command {
  return { title, command: name, arguments: [argument] };
}

/** What can be done to one line, for both the code actions and the hover. */
export function lineActions({ uri, model }: OpenDocument, line: OwnLine): Command[] {
  const argument = { uri, line: line.id };
  const sourceActions = [
    ...(isStale(line) ? [command("Refresh", "gemini.refresh", argument)] : []),
    command("Force rewrite", "gemini.forceRewrite", argument),
    command("Force generate", "gemini.forceGenerate", argument),
    command("Try another", "gemini.tryAnother", argument),
  ];
  return [
    ...(liveSources(line).length ? sourceActions : []),
    command("Rewrite from another sentence…", "gemini.rewriteFrom", argument),
    command("Remove", "gemini.remove", argument),
  ].filter((action) => offers(model, action.command));
}

/** Undo and redo, where there is a step. `titleSuffix` follows the verb. */
export function getHistoryActions({ uri, history }: OpenDocument, titleSuffix = ""): Command[] {
  return [
    ...(history.hasStep("undo") ? [command(`Undo${titleSuffix}`, "gemini.undo", { uri })] : []),
    ...(history.hasStep("redo") ? [command(`Redo${titleSuffix}`, "gemini.redo", { uri })] : []),
  ];
}

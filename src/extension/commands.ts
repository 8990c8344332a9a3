import {
  commands,
  env,
  Uri,
  window,
  workspace,
  type ExtensionContext,
  type LogOutputChannel,
  type Memento,
} from "vscode";
import type { Location } from "vscode-languageclient";
import { SECTION, type ServerCommand } from "../server/names.js";
import { isSummarizable, shows, sourceOf } from "./documents.js";
import { chooseModel } from "./model-picker.js";
import { showReport } from "./report.js";
import type { Server } from "./server.js";
import { readSetting, writeSetting } from "./settings.js";
import { pickLineAction, reveal, showSideDocument } from "./side-document.js";

export function registerCommands(
  server: Server,
  log: LogOutputChannel,
  state: Memento,
): ExtensionContext["subscriptions"] {
  /** A command about the file that a menu names, or else the active one. */
  const onFile = (run: (source: Uri) => unknown) => async (given: unknown) => {
    const uri = given instanceof Uri ? given : window.activeTextEditor?.document.uri;
    const document = uri && (await workspace.openTextDocument(sourceOf(uri)));
    if (document && isSummarizable(document)) return run(document.uri);
    void window.showInformationMessage("GEMINI works on Markdown and plain text. Open such a file first.");
  };
  const forward = (command: ServerCommand) => onFile((source) => server.execute(command, { uri: source.toString() }));
  const summarize = (command: ServerCommand) =>
    onFile(async (source) => {
      const done = server.execute(command, { uri: source.toString(), range: selectionIn(source) });
      await Promise.all([done, shows("side", source) && showSideDocument(source)]);
    });

  const handlers: Record<string, (argument: unknown) => unknown> = {
    summarize: summarize("gemini.summarize"),
    summarizeSections: summarize("gemini.summarizeSections"),
    show: onFile(showSideDocument),
    shorter: forward("gemini.shorter"),
    longer: forward("gemini.longer"),
    undo: forward("gemini.undo"),
    redo: forward("gemini.redo"),
    clear: forward("gemini.clear"),
    insertAtTop: forward("gemini.insertAtTop"),
    insertInFrontMatter: forward("gemini.insertInFrontMatter"),
    saveBeside: forward("gemini.saveBeside"),
    copy: onFile(async (source) => {
      const text = await server.execute<string>("gemini.text", { uri: source.toString() });
      if (text === null) return;
      await env.clipboard.writeText(text);
      window.setStatusBarMessage("Copied the summary.", 3000);
    }),
    cancel: () => server.execute("gemini.cancel", {}),
    chooseModel: () => chooseModel(server, state, activeFile()),
    downloadModel: () => server.execute("gemini.downloadModel", { uri: activeFile()?.toString() }),
    toggleHeatMap: onFile((source) => writeSetting("heatMap", !readSetting<boolean>("heatMap", true, source), source)),
    labelDataset: async (given) => {
      const uri = given instanceof Uri ? given : (await window.showOpenDialog({ title: "Dataset to label" }))?.[0];
      if (uri) await server.execute("gemini.labelDataset", { uri: uri.toString() });
    },
    openReport: async (given) => {
      const options = { title: "Dataset report to open", filters: { Report: ["html"] } };
      const uri = given instanceof Uri ? given : (await window.showOpenDialog(options))?.[0];
      if (uri) await showReport(uri);
    },
    showLog: () => log.show(true),
    lineActions: pickLineAction,
    reveal: (location) => reveal(location as Location),
  };
  return Object.entries(handlers).map(([name, handler]) => commands.registerCommand(`${SECTION}.${name}`, handler));
}

function activeFile(): Uri | undefined {
  return window.activeTextEditor && sourceOf(window.activeTextEditor.document.uri);
}

/** A selected word is taken for an accident. */
function selectionIn(source: Uri) {
  const editor = window.activeTextEditor;
  if (editor?.document.uri.toString() !== source.toString()) return undefined;
  const { start, end } = editor.selection;
  return /\S\s+\S/.test(editor.document.getText(editor.selection)) ? { start, end } : undefined;
}

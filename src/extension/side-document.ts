import {
  commands,
  EventEmitter,
  TabInputText,
  TextEditorRevealType,
  Uri,
  ViewColumn,
  window,
  workspace,
  type CodeAction,
  type Disposable,
  type ExtensionContext,
  type Memento,
  type Tab,
  type TextDocument,
  type TextEditor,
} from "vscode";
import type { Location } from "vscode-languageclient";
import { SERVER_COMMANDS, SIDE } from "../server/names.js";
import { sideOf, sourceOf } from "./documents.js";
import { toRange, type Views } from "./views.js";

const SHOWN = "side documents";

export function provideSideDocuments(views: Views): ExtensionContext["subscriptions"] {
  const changed = new EventEmitter<Uri>();
  const provideTextDocumentContent = (side: Uri) => {
    const source = sourceOf(side);
    const view = views.get(source);
    // The server knows only open files. One that is gone cannot be opened, and has no summary.
    if (!view && source.scheme !== "untitled") workspace.openTextDocument(source).then(undefined, () => undefined);
    return view?.sideText ?? "";
  };
  // VS Code drops a change event that fires while it opens the document or applies an earlier change.
  const refreshIfOutdated = (document: TextDocument) => {
    const expectedText = document.uri.scheme === SIDE ? views.get(document.uri)?.sideText : undefined;
    if (expectedText !== undefined && document.getText().replaceAll("\r\n", "\n") !== expectedText)
      changed.fire(document.uri);
  };
  return [
    changed,
    workspace.onDidOpenTextDocument(refreshIfOutdated),
    workspace.onDidChangeTextDocument(({ document }) => refreshIfOutdated(document)),
    workspace.onDidCloseTextDocument(({ uri }) => uri.scheme === "untitled" && closeIfDiscarded(uri)),
    workspace.registerTextDocumentContentProvider(SIDE, { onDidChange: changed.event, provideTextDocumentContent }),
    views.onDidChange((source) => changed.fire(sideOf(source))),
    // Bring the source of the line under the cursor into view.
    window.onDidChangeTextEditorSelection(({ textEditor: { document, selection }, kind }) => {
      if (document.uri.scheme !== SIDE || kind === undefined) return;
      const line = views
        .get(document.uri)
        ?.lines.find(({ sideRange }) => toRange(sideRange).contains(selection.active));
      if (!line?.sources[0]) return;
      editorOf(sourceOf(document.uri))?.revealRange(
        toRange(line.sources[0]),
        TextEditorRevealType.InCenterIfOutsideViewport,
      );
    }),
  ];
}

/** VS Code does not bring back a provided document after a reload, so those that were visible are opened again. */
export function restoreSideDocuments(state: Memento): Disposable {
  for (const [uri, viewColumn] of state.get<[string, ViewColumn][]>(SHOWN, [])) {
    void window.showTextDocument(Uri.parse(uri), { viewColumn, preserveFocus: true, preview: false });
  }
  return window.onDidChangeVisibleTextEditors((editors) => {
    const sides = editors.filter(({ document: { uri } }) => uri.scheme === SIDE && sourceOf(uri).scheme !== "untitled");
    const shown = sides.map(({ document, viewColumn }) => [document.uri.toString(), viewColumn]);
    if (shown.length || state.get(SHOWN)) void state.update(SHOWN, shown.length ? shown : undefined);
  });
}

export async function showSideDocument(source: Uri): Promise<void> {
  const side = sideOf(source);
  if (editorOf(side)) return;
  await window.showTextDocument(side, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
}

export async function moveSideDocument(oldSource: Uri, newSource: Uri): Promise<void> {
  const oldTabs = findSideTabs(oldSource);
  for (const { group } of oldTabs) {
    await window.showTextDocument(sideOf(newSource), {
      viewColumn: group.viewColumn,
      preserveFocus: true,
      preview: false,
    });
  }
  await window.tabGroups.close(findSideTabs(oldSource), true);
}

/** A change of language closes a buffer too, and reopens it in the same tick. */
function closeIfDiscarded(source: Uri): void {
  setImmediate(() => {
    if (workspace.textDocuments.some(({ uri }) => uri.toString() === source.toString())) return;
    void window.tabGroups.close(findSideTabs(source), true);
  });
}

function findSideTabs(source: Uri): Tab[] {
  const side = sideOf(source).toString();
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .filter(({ input }) => input instanceof TabInputText && input.uri.toString() === side);
}

/** Moves the cursor only: a selection would become the scope of the next summary. */
export async function reveal({ uri, range }: Location): Promise<void> {
  const source = Uri.parse(uri);
  const viewColumn = editorOf(source)?.viewColumn ?? ViewColumn.One;
  await window.showTextDocument(source, { viewColumn, selection: toRange({ start: range.start, end: range.start }) });
}

/** VS Code's own menu of code actions does not open in a read-only document. */
export async function pickLineAction(): Promise<void> {
  if (!window.activeTextEditor) return;
  const { document, selection } = window.activeTextEditor;
  const actions = await commands.executeCommand<CodeAction[]>(
    "vscode.executeCodeActionProvider",
    document.uri,
    selection,
  );
  // Other extensions add their own, which may not run here.
  const items = actions
    .filter(({ command }) => SERVER_COMMANDS.some((name) => name === command?.command))
    .map(({ title, command }) => ({ label: title, command }));
  const placeHolder = items.length ? "Change this summary line" : "Put the cursor on a summary line first";
  const command = (await window.showQuickPick(items, { placeHolder }))?.command;
  if (command) await commands.executeCommand(command.command, ...((command.arguments ?? []) as unknown[]));
}

function editorOf(uri: Uri): TextEditor | undefined {
  return window.visibleTextEditors.find(({ document }) => document.uri.toString() === uri.toString());
}

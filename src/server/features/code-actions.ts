import { CodeActionKind, type Command, type Range } from "vscode-languageserver";
import { offers } from "../chosen-model.js";
import { command, getHistoryActions, lineActions } from "../line-actions.js";
import { linesAt } from "../lines-at.js";
import type { OpenDocument } from "../open-document.js";
import { findLineOfSentence, findSelectedSentences } from "../selected-sentences.js";
import { sourceOfSide, type Workspace } from "../workspace.js";

export const ACTION_KIND = CodeActionKind.RefactorRewrite;

export function provideCodeActions(workspace: Workspace): void {
  const { capabilities, options } = workspace.editor;
  workspace.connection.onCodeAction(async ({ textDocument, range, context }) => {
    const { document, hits } = linesAt(workspace, textDocument.uri, range);
    if (!document || context.only?.some(includesOurs) === false) return [];
    const inSource = !sourceOfSide(textDocument.uri);
    const summarized = document.lines.length > 0;
    const commands = [
      ...hits.flatMap(({ line, index }) =>
        ("id" in line ? lineActions(document, line) : []).map((action) => ({
          ...action,
          title: inSource ? `Summary line ${index + 1}: ${action.title}` : action.title,
        })),
      ),
      ...(document.summary?.provisional
        ? [command("Download the model", "gemini.downloadModel", { uri: document.uri })]
        : []),
      ...(inSource && summarized ? await getSentenceActions(workspace, document, range) : []),
      // VS Code has these in its palette and menus, and a light bulb on every line of every file would be a nuisance.
      ...(options.drawsViews ? [] : documentActions(document, range, capabilities.workspace?.applyEdit)),
      ...(options.drawsViews && !summarized && inSource ? [] : getHistoryActions(document, " the last summary change")),
    ].filter((action) => offers(document.model, action.command));
    if (!capabilities.textDocument?.codeAction?.codeActionLiteralSupport) return commands;
    return commands.map((action) => ({ title: action.title, kind: ACTION_KIND, command: action }));
  });
}

/** Kinds are a hierarchy, with the empty one at its root. */
function includesOurs(kind: string): boolean {
  return kind === "" || `${ACTION_KIND}.`.startsWith(`${kind}.`);
}

async function getSentenceActions(workspace: Workspace, document: OpenDocument, range: Range): Promise<Command[]> {
  if (!offers(document.model, "gemini.add")) return [];
  const argument = { uri: document.uri, range };
  // A document that cannot be parsed has no such actions. A command reports the reason.
  const { sentences = [] } =
    (await findSelectedSentences(workspace.workers.checker, document, document.offsets(range)).catch(
      () => undefined,
    )) ?? {};
  const canAdd = sentences[0] && findLineOfSentence(document, sentences[0]) < 0;
  const canFuse = sentences.length > 1 && !isCursor(range);
  return [
    ...(canFuse ? [command("Fuse the selected sentences into a summary line", "gemini.fuse", argument)] : []),
    ...(canAdd ? [command("Add this sentence to the summary as a rewrite", "gemini.add", argument)] : []),
  ];
}

function documentActions({ uri, lines, format }: OpenDocument, range: Range, canEdit = false): Command[] {
  const actions = [
    command("Summarize", "gemini.summarize", { uri }),
    !isCursor(range) && command("Summarize the selection", "gemini.summarize", { uri, range }),
    command("Summarize by section", "gemini.summarizeSections", { uri }),
    lines.length > 0 && [
      command("Make the summary shorter", "gemini.shorter", { uri }),
      command("Make the summary longer", "gemini.longer", { uri }),
      canEdit && command("Insert the summary at the top", "gemini.insertAtTop", { uri }),
      canEdit &&
        format !== "text" &&
        command("Insert the summary into front matter", "gemini.insertInFrontMatter", { uri }),
      command("Save the summary beside the file", "gemini.saveBeside", { uri }),
      command("Clear the summary", "gemini.clear", { uri }),
    ],
  ];
  return actions.flat().filter((action) => action !== false);
}

/** Helix's cursor is a selection of one character. */
function isCursor({ start, end }: Range): boolean {
  return start.line === end.line && end.character - start.character <= 1;
}

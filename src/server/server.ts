import {
  createConnection,
  ErrorCodes,
  LSPErrorCodes,
  ResponseError,
  TextDocumentSyncKind,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { z } from "zod";
import manifest from "../../package.json" with { type: "json" };
import { signalOf } from "./cancellation.js";
import { Editor } from "./editor.js";
import { analyzeDocuments } from "./features/analysis.js";
import { ACTION_KIND, provideCodeActions } from "./features/code-actions.js";
import { followSettings } from "./features/configuration.js";
import { provideDefinition } from "./features/definition.js";
import { provideHover } from "./features/hover.js";
import { provideInlayHints } from "./features/inlay-hints.js";
import { keepCommands } from "./features/keep.js";
import { labelCommands } from "./features/label-dataset.js";
import { ModelSetup } from "./features/model.js";
import { persistSummaries } from "./features/persistence.js";
import { steerCommands } from "./features/steer.js";
import { summarizeCommands } from "./features/summarize.js";
import { createUndoCommands } from "./features/undo.js";
import { transferUntitledSummaries } from "./features/untitled.js";
import { publishViews } from "./features/views.js";
import { Lifecycle } from "./lifecycle.js";
import { SERVER_COMMANDS, type ServerCommand } from "./names.js";
import { Workspace } from "./workspace.js";

const position = z.object({ line: z.uint32(), character: z.uint32() });
const commandArgument = z.object({
  uri: z.string().optional(),
  line: z.number().optional(),
  range: z.object({ start: position, end: position }).optional(),
});

/** Serves LSP on standard input and output, until the client leaves. */
export function startServer(): void {
  const lifecycle = new Lifecycle();
  const connection = createConnection(process.stdin, process.stdout, { messageStrategy: lifecycle });
  lifecycle.answerOn(connection);
  connection.onInitialize((params) => {
    const editor = new Editor(connection, params);
    const workspace = new Workspace(editor);
    followSettings(workspace);
    analyzeDocuments(workspace);
    persistSummaries(workspace);
    transferUntitledSummaries(workspace);
    provideHover(workspace);
    provideDefinition(workspace);
    provideCodeActions(workspace);
    provideCommands(workspace);
    provideInlayHints(workspace);
    if (editor.options.drawsViews) publishViews(workspace);
    connection.onShutdown(() => workspace.shutDown());
    return { capabilities: capabilitiesFor(editor), serverInfo: { name: manifest.name, version: manifest.version } };
  });
  connection.listen();
}

function capabilitiesFor({ capabilities, options }: Editor): ServerCapabilities {
  const literals = capabilities.textDocument?.codeAction?.codeActionLiteralSupport;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental },
    hoverProvider: true,
    definitionProvider: true,
    documentHighlightProvider: !options.drawsViews,
    inlayHintProvider: true,
    codeActionProvider: literals ? { codeActionKinds: [ACTION_KIND] } : true,
    executeCommandProvider: { commands: [...SERVER_COMMANDS] },
    // The extension reports renames itself, as it knows which files of a renamed directory have summaries.
    workspace: options.drawsViews
      ? {}
      : { fileOperations: { didRename: { filters: [{ pattern: { glob: "**/*" } }] } } },
  };
}

function provideCommands(workspace: Workspace): void {
  const setup = new ModelSetup(workspace);
  const commands = {
    ...summarizeCommands(workspace, setup),
    ...steerCommands(workspace, setup),
    ...createUndoCommands(workspace),
    ...keepCommands(workspace),
    ...labelCommands(workspace),
  };
  workspace.connection.onExecuteCommand(async (params, token) => {
    const command = params.command as ServerCommand;
    const given: unknown = params.arguments?.[0] ?? {};
    const argument = commandArgument.safeParse(typeof given === "string" ? { uri: given } : given).data;
    if (!SERVER_COMMANDS.includes(command) || !argument) {
      return new ResponseError(
        ErrorCodes.InvalidParams,
        `${command} is unknown, or its argument is not {uri, line, range}.`,
      );
    }
    const signal = signalOf(token);
    try {
      signal.throwIfAborted();
      return (await commands[command]?.({ ...argument, command, signal })) ?? null;
    } catch (error) {
      if (signal.aborted) return new ResponseError(LSPErrorCodes.RequestCancelled, `${command} was cancelled.`);
      workspace.editor.fail(error);
      return null;
    }
  });
}

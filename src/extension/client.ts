import { Uri, window, workspace } from "vscode";
import { LanguageClient, RevealOutputChannelOn, State, TransportKind } from "vscode-languageclient/node";
import { withoutIcons } from "../server/markup.js";
import { HOVER_COMMANDS, SECTION, SIDE } from "../server/names.js";
import { ModelChanged, Pick, ShowReport, ViewChanged, type InitializationOptions } from "../server/protocol.js";
import { SUMMARIZABLE } from "./documents.js";
import { fitHints } from "./hint-length.js";
import { LongProgress } from "./long-progress.js";
import { addNetworkOptions } from "./network-options.js";
import { showReport } from "./report.js";
import type { Parts } from "./server.js";

export function createClient({ context, log, views }: Parts): LanguageClient {
  const progress = new LongProgress(
    (token) => void client.sendNotification("window/workDoneProgress/cancel", { token }),
  );
  const client: LanguageClient = new LanguageClient(
    SECTION,
    "GEMINI",
    { module: context.asAbsolutePath("dist/cli.js"), args: ["lsp"], transport: TransportKind.stdio },
    {
      documentSelector: [...SUMMARIZABLE, { scheme: SIDE }],
      initializationOptions: {
        drawsViews: true,
        storage: context.globalStorageUri.fsPath,
      } satisfies InitializationOptions,
      outputChannel: log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      markdown: { isTrusted: { enabledCommands: HOVER_COMMANDS } },
      middleware: {
        workspace: { configuration: addNetworkOptions },
        handleWorkDoneProgress: (token, value, next) => progress.take(token, value) || next(token, value),
        provideInlayHints: async (document, range, token, next) => {
          const maximumLength = workspace.getConfiguration("editor", document).get("inlayHints.maximumLength", 0);
          return fitHints((await next(document, range, token)) ?? [], maximumLength);
        },
      },
    },
  );
  client.onNotification(ViewChanged, (view) => views.set(view));
  client.onNotification(ModelChanged, (state) => views.setModel(state));
  client.onNotification(ShowReport, ({ uri }) => showReport(Uri.parse(uri)));
  client.onRequest(Pick, async ({ title, choices }) => {
    const items = choices.map((choice, index) => ({ ...choice, label: withoutIcons(choice.label), index }));
    return (await window.showQuickPick(items, { title, matchOnDescription: true }))?.index ?? null;
  });
  client.onDidChangeState(({ newState }) => {
    if (newState !== State.Stopped) return;
    progress.endAll();
    views.clear();
  });
  return client;
}

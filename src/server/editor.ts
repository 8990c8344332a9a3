import {
  MessageType,
  ShowMessageNotification,
  type ClientCapabilities,
  type Connection,
  type InitializeParams,
} from "vscode-languageserver";
import { SummarizerError } from "../errors.js";
import type { Range } from "../text/document.js";
import { isAbort } from "./cancellation.js";
import { excerpt, withoutIcons, withoutLinks } from "./markup.js";
import { SECTION } from "./names.js";
import type { OpenDocument } from "./open-document.js";
import { Pick, type Choice, type InitializationOptions } from "./protocol.js";
import { readSettings, type Settings } from "./settings.js";

/** A plain client shows choices as the buttons of a message. */
const MOST_BUTTONS = 20;

type Given = Record<string, unknown> | undefined;
export type Report = (message: string, percentage?: number) => void;

/** The client, as far as the server talks to its user. */
export class Editor {
  readonly capabilities: ClientCapabilities;
  readonly options: InitializationOptions;
  /** The settings of a client that cannot be asked for them. */
  private pushedSettings: Given;
  private readonly initialRootUris: string[];

  constructor(
    readonly connection: Connection,
    { capabilities, initializationOptions, workspaceFolders, ...legacy }: InitializeParams,
  ) {
    this.capabilities = capabilities;
    // Some clients send only the deprecated `rootUri`.
    const { rootUri }: { rootUri: string | null } = legacy;
    this.initialRootUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    this.options = (initializationOptions ?? {}) as InitializationOptions;
    this.takeSettings(initializationOptions);
  }

  takeSettings(all: unknown): void {
    this.pushedSettings = (all as { [SECTION]?: Given } | null)?.[SECTION] ?? this.pushedSettings;
  }

  async settings(scopeUri?: string): Promise<Settings> {
    const pulled = this.capabilities.workspace?.configuration
      ? ((await this.connection.workspace.getConfiguration({ scopeUri, section: SECTION })) as Given)
      : undefined;
    return readSettings({ ...this.pushedSettings, ...pulled });
  }

  async listRootUris(): Promise<string[]> {
    if (!this.capabilities.workspace?.workspaceFolders) return this.initialRootUris;
    const roots = await this.connection.workspace.getWorkspaceFolders().catch(() => undefined);
    return roots?.map(({ uri }) => uri) ?? this.initialRootUris;
  }

  log(line: string): void {
    this.connection.console.info(line);
  }

  tell(message: string, type: MessageType = MessageType.Info): void {
    void this.connection.sendNotification(ShowMessageNotification.type, { type, message: withoutLinks(message) });
  }

  /** Shows why something failed, unless it was cancelled. */
  fail(error: unknown): void {
    if (isAbort(error)) return;
    const { message, stack } = error as Error;
    this.connection.console.error(error instanceof SummarizerError ? message : (stack ?? message));
    this.tell(`GEMINI: ${message}`, MessageType.Error);
  }

  async ask(question: string, ...answers: string[]): Promise<string | undefined> {
    const actions = answers.map((title) => ({ title }));
    try {
      return (await this.connection.window.showInformationMessage(withoutLinks(question), ...actions))?.title;
    } catch {
      // Helix refuses the request.
      this.tell(`${question} (This editor cannot take an answer.)`);
      return undefined;
    }
  }

  async pick<T extends Choice>(title: string, items: T[]): Promise<T | undefined> {
    if (this.options.drawsViews) {
      const choices = items.map(({ label, description }) => ({ label, description }));
      return items[(await this.connection.sendRequest(Pick, { title, choices })) ?? -1];
    }
    const titles = items
      .slice(0, MOST_BUTTONS)
      .map(({ label, description }) => (description ? `${description}: ${excerpt(label, 80)}` : label));
    return items[titles.indexOf((await this.ask(title, ...titles)) ?? "")];
  }

  /** Throws if the document is no longer at `version`, or if the client refuses the edit. */
  async replaceText(document: OpenDocument, range: Range, newText: string, version: number): Promise<void> {
    const { uri, name, text } = document;
    const edits = [{ range: document.range(range), newText }];
    const edit = this.capabilities.workspace?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
      : { changes: { [uri]: edits } };
    if (text.version === version && (await this.connection.workspace.applyEdit({ label: "Summary", edit })).applied)
      return;
    throw new SummarizerError(`${name} changed meanwhile, or is read-only. Try again.`);
  }

  /** Shows progress that the user can cancel. It ends however the work ends. */
  async withProgress<T>(
    { title, controller, measured }: { title: string; controller: AbortController; measured?: boolean },
    work: (report: Report) => Promise<T>,
  ): Promise<T> {
    // A client may refuse a token, and must then hear nothing of it.
    const progress = await this.connection.window.createWorkDoneProgress().catch(() => undefined);
    if (!progress) return work(() => undefined);
    progress.token.onCancellationRequested(() => controller.abort());
    progress.begin(
      this.options.drawsViews ? withoutIcons(withoutLinks(title)) : title,
      measured ? 0 : undefined,
      undefined,
      true,
    );
    try {
      return await work((message, percentage) =>
        percentage === undefined ? progress.report(message) : progress.report(percentage, message),
      );
    } finally {
      progress.done();
    }
  }
}

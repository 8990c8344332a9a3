// A language client for tests. It runs the built server over stdio, on the tiny model.
import { spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createMessageConnection } from "vscode-jsonrpc/node";
import type {
  ApplyWorkspaceEditParams,
  ClientCapabilities,
  CodeAction,
  Diagnostic,
  InlayHint,
  MarkupContent,
  Position,
  PublishDiagnosticsParams,
  Range,
  ShowMessageParams,
  ShowMessageRequestParams,
} from "vscode-languageserver-protocol";
import { TextDocument } from "vscode-languageserver-textdocument";
import { packagePath } from "../../src/paths.js";
import { ModelChanged, Pick, ViewChanged, type ModelState, type SummaryView } from "../../src/server/protocol.js";

export const FERRY = readFileSync(packagePath("test/fixtures/ferry.md"), "utf8");
export const TINY = packagePath("test/fixtures/tiny");
export const TINY_TP_EABS = packagePath("test/fixtures/tiny-tp-eabs/add");

export interface ClientOptions {
  /** Holds the documents, the stored summaries and the model store. By default a new one, removed by `stop`. */
  folder?: string;
  settings?: Record<string, unknown>;
  env?: NodeJS.ProcessEnv;
  /** Behave as an editor that knows nothing but LSP. */
  plain?: boolean;
  capabilities?: ClientCapabilities;
}

export class Client {
  readonly folder: string;
  readonly server;
  readonly connection;
  readonly messages: string[] = [];
  readonly questions: string[] = [];
  readonly views = new Map<string, SummaryView>();
  readonly models = new Map<string, ModelState>();
  readonly diagnostics = new Map<string, Diagnostic[]>();
  /** The tokens of the progress that has begun and not ended. */
  readonly spinning = new Set<string>();
  private readonly files = new Map<string, File>();
  private down?: Promise<unknown>;
  answer: (choices: string[]) => string | undefined = () => undefined;
  onProgress: (message: string) => void = () => undefined;
  onView: (view: SummaryView) => void = () => undefined;

  constructor(readonly options: ClientOptions = {}) {
    this.folder = options.folder ?? mkdtempSync(join(tmpdir(), "gemini-server-"));
    this.server = spawn(process.execPath, [packagePath("dist/cli.js"), "lsp", "--stdio"], {
      env: options.env ?? { ...process.env, HF_HOME: this.folder },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.connection = createMessageConnection(this.server.stdout, this.server.stdin);
    this.listen();
  }

  async start(): Promise<this> {
    await this.connection.sendRequest("initialize", {
      processId: process.pid,
      rootUri: null,
      initializationOptions: { drawsViews: !this.options.plain, storage: join(this.folder, "storage") },
      capabilities: {
        workspace: { configuration: true, applyEdit: true },
        window: { workDoneProgress: true },
        textDocument: { codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } } },
        ...this.options.capabilities,
      },
    });
    await this.connection.sendNotification("initialized", {});
    return this;
  }

  shutDown(): Promise<unknown> {
    return (this.down ??= this.connection.sendRequest("shutdown"));
  }

  configure(settings: Record<string, unknown>): Promise<void> {
    this.options.settings = { ...this.options.settings, ...settings };
    return this.connection.sendNotification("workspace/didChangeConfiguration", { settings: null });
  }

  async stop(): Promise<void> {
    if (this.server.exitCode === null && !this.server.killed) {
      await this.shutDown();
      await this.connection.sendNotification("exit");
      await new Promise((resolve) => this.server.once("exit", resolve));
    }
    this.connection.dispose();
    if (!this.options.folder) rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  open(text = FERRY, name = `file ${this.files.size}.md`): File {
    const file = new File(this, pathToFileURL(join(this.folder, name)).href, text);
    this.files.set(file.uri, file);
    return file;
  }

  execute<Result>(command: string, argument: object): Promise<Result> {
    return this.connection.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
  }

  private listen(): void {
    const { connection } = this;
    connection.onNotification(ViewChanged, (view) => {
      this.views.set(view.uri, view);
      this.onView(view);
    });
    connection.onNotification(ModelChanged, (state) => void this.models.set(state.uri, state));
    connection.onNotification(
      "window/showMessage",
      ({ message }: ShowMessageParams) => void this.messages.push(message),
    );
    connection.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }: PublishDiagnosticsParams) => {
      this.diagnostics.set(uri, diagnostics);
    });
    connection.onUnhandledProgress(({ token, value }) => {
      const { kind, message = "" } = value as { kind: string; message?: string };
      this.spinning[kind === "end" ? "delete" : "add"](String(token));
      this.onProgress(message);
    });
    connection.onRequest("window/workDoneProgress/create", () => null);
    connection.onRequest("workspace/configuration", () => [{ model: TINY, device: "cpu", ...this.options.settings }]);
    connection.onRequest("window/showMessageRequest", ({ message, actions = [] }: ShowMessageRequestParams) => {
      this.questions.push(message);
      const title = this.answer(actions.map((action) => action.title));
      return title ? { title } : null;
    });
    connection.onRequest(Pick, ({ choices }) => {
      const labels = choices.map(({ label }) => label);
      const label = this.answer(labels);
      return label ? labels.indexOf(label) : null;
    });
    connection.onRequest("workspace/applyEdit", ({ edit }: ApplyWorkspaceEditParams) => {
      for (const [uri, edits] of Object.entries(edit.changes ?? {})) {
        for (const { range, newText } of edits) this.files.get(uri)?.change({ range, text: newText });
      }
      return { applied: true };
    });
    connection.listen();
  }
}

export class File {
  readonly document: TextDocument;

  constructor(
    private readonly client: Client,
    readonly uri: string,
    text: string,
  ) {
    this.document = TextDocument.create(uri, "markdown", 1, text);
    this.notify("didOpen", { textDocument: { uri, languageId: "markdown", version: 1, text } });
  }

  get text(): string {
    return this.document.getText();
  }

  get lines(): SummaryView["lines"] {
    return this.client.views.get(this.uri)?.lines ?? [];
  }

  get texts(): string[] {
    const rows = this.client.views.get(this.uri)?.sideText.split("\n") ?? [];
    return this.lines.map(({ sideRange }) => rows[sideRange.end.line]!.trim());
  }

  /** The text that each line's source ranges cut out. */
  get sources(): string[][] {
    return this.lines.map(({ sources }) => sources.map((range) => this.document.getText(range)));
  }

  get side(): string {
    return `gemini-summary:/side?${encodeURIComponent(this.uri)}`;
  }

  rangeOf(text: string): Range {
    const start = this.text.indexOf(text);
    if (start < 0) throw new Error(`"${text}" is not in the document.`);
    return { start: this.document.positionAt(start), end: this.document.positionAt(start + text.length) };
  }

  replace(old: string, text: string): void {
    this.change({ range: this.rangeOf(old), text });
  }

  change(change: { range: Range; text: string } | { text: string }): void {
    const version = this.document.version + 1;
    TextDocument.update(this.document, [change], version);
    this.notify("didChange", { textDocument: { uri: this.uri, version }, contentChanges: [change] });
  }

  close(): void {
    this.notify("didClose", { textDocument: { uri: this.uri } });
  }

  run<Result>(command: string, argument: object = {}): Promise<Result> {
    return this.client.execute(`gemini.${command}`, { uri: this.uri, ...argument });
  }

  request<Result>(method: string, params: object, uri = this.uri): Promise<Result> {
    return this.client.connection.sendRequest(`textDocument/${method}`, { textDocument: { uri }, ...params });
  }

  async hover(position: Position, uri = this.uri): Promise<string | undefined> {
    return (await this.request<{ contents: MarkupContent } | null>("hover", { position }, uri))?.contents.value;
  }

  actions(range: Range, uri = this.uri): Promise<CodeAction[]> {
    return this.request("codeAction", { range, context: { diagnostics: [] } }, uri);
  }

  hints(): Promise<InlayHint[]> {
    return this.request("inlayHint", { range: this.rangeOf(this.text) });
  }

  private notify(method: string, params: object): void {
    void this.client.connection.sendNotification(`textDocument/${method}`, params);
  }
}

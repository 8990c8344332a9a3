import { EventEmitter } from "node:events";
import envPaths from "env-paths";
import type { Connection } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { UsageError } from "../errors.js";
import type { ChosenModel } from "./chosen-model.js";
import type { Editor } from "./editor.js";
import { SIDE, type ServerCommand } from "./names.js";
import { OpenDocument } from "./open-document.js";
import type { CommandArgument } from "./protocol.js";
import { Storage } from "./storage.js";
import { WorkerProcess } from "./worker-process.js";

export interface Call extends CommandArgument {
  command: ServerCommand;
  /** Aborts when the client cancels this one request. */
  signal: AbortSignal;
}

export type Commands = Partial<Record<ServerCommand, (call: Call) => unknown>>;

interface Events {
  opened: [OpenDocument];
  edited: [OpenDocument];
  /** What a document shows has changed, though its text has not. */
  updated: [OpenDocument];
  closed: [OpenDocument];
  settingsChanged: [];
  /** A document's settings or model were read for the first time, or differ from those before. */
  configured: [document: OpenDocument, earlier: ChosenModel | undefined];
}

/** What the features share: the open documents, the client, and the processes that do the heavy work. */
export class Workspace extends EventEmitter<Events> {
  readonly connection: Connection;
  readonly documents = new Map<string, OpenDocument>();
  readonly storage: Storage;
  /** Each kind of work has a process of its own, so that none waits for another. */
  readonly workers: Record<"checker" | "writer" | "labeller", WorkerProcess>;
  private lastUsed?: string;

  constructor(readonly editor: Editor) {
    super();
    const log = (line: string) => editor.log(line);
    this.connection = editor.connection;
    this.storage = new Storage(editor.options.storage ?? envPaths("gemini-summarizer", { suffix: "" }).data, log);
    this.workers = {
      checker: new WorkerProcess(log),
      writer: new WorkerProcess(log),
      labeller: new WorkerProcess(log),
    };

    this.connection.onDidOpenTextDocument(({ textDocument }) => {
      if (sourceOfSide(textDocument.uri)) return;
      this.close(textDocument.uri);
      const document = new OpenDocument(textDocument);
      this.documents.set(keyOf((this.lastUsed = document.uri)), document);
      this.emit("opened", document);
    });
    this.connection.onDidChangeTextDocument(({ textDocument, contentChanges }) => {
      const document = this.find(textDocument.uri);
      if (!document) return;
      document.edit(contentChanges, textDocument.version);
      this.emit("edited", document);
    });
    this.connection.onDidCloseTextDocument(({ textDocument }) => this.close(textDocument.uri));
  }

  getDocument(uri: string): OpenDocument | undefined {
    return this.documents.get(keyOf(uri));
  }

  /** Also makes the document the default target of commands. */
  find(uri: string): OpenDocument | undefined {
    const document = this.getDocument(uri);
    if (document) this.lastUsed = uri;
    return document;
  }

  /** The document that a command is about. */
  target({ uri = this.lastUsed }: CommandArgument): OpenDocument {
    const document = uri === undefined ? undefined : this.find(uri);
    if (!document) throw new UsageError("Open a Markdown or text file first.");
    return document;
  }

  isOpen(document: OpenDocument): boolean {
    return this.documents.get(keyOf(document.uri)) === document;
  }

  updated(document: OpenDocument): void {
    if (this.isOpen(document)) this.emit("updated", document);
  }

  /** Runs a task in the document's queue, and shows what it changed. */
  async change<T>(
    document: OpenDocument,
    signal: AbortSignal | undefined,
    task: (controller: AbortController) => T | Promise<T>,
  ): Promise<T> {
    const result = document.enqueue(signal, task);
    this.updated(document);
    return result.finally(() => this.updated(document));
  }

  shutDown(): Promise<void> {
    for (const { uri } of this.documents.values()) this.close(uri);
    return this.storage.flush();
  }

  private close(uri: string): void {
    const document = this.documents.get(keyOf(uri));
    if (!document) return;
    this.documents.delete(keyOf(uri));
    document.cancel();
    this.emit("closed", document);
  }
}

/** Two spellings of a URI, such as `C:` and `c%3A`, name the same document. */
function keyOf(uri: string): string {
  return URI.parse(uri).toString();
}

/** The URI of the file that a side document summarizes. */
export function sourceOfSide(uri: string): string | undefined {
  const { scheme, query } = URI.parse(uri);
  return scheme === SIDE ? query : undefined;
}

import type { ExtensionContext, LogOutputChannel } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import type { ServerCommand } from "../server/names.js";
import type { CommandArgument, ModelChoice } from "../server/protocol.js";
import type { Views } from "./views.js";

export interface Parts {
  context: ExtensionContext;
  log: LogOutputChannel;
  views: Views;
}

/** The language server. Even the code that talks to it is loaded only when it is first needed. */
export class Server {
  private created?: Promise<LanguageClient>;

  constructor(private readonly parts: Parts) {}

  get wanted(): boolean {
    return this.created !== undefined;
  }

  async client(): Promise<LanguageClient> {
    const client = await (this.created ??= import("./client.js").then(({ createClient }) => createClient(this.parts)));
    await client.start();
    return client;
  }

  async execute<Result>(command: ServerCommand, argument: CommandArgument): Promise<Result | null> {
    return (await this.client()).sendRequest("workspace/executeCommand", { command, arguments: [argument] });
  }

  async listModels(settings: string[]): Promise<ModelChoice[]> {
    return (await this.client()).sendRequest("gemini/listModels", { settings });
  }

  async stop(): Promise<void> {
    const client = await this.created;
    if (client?.isRunning()) await client.stop();
  }
}

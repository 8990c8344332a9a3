import { ErrorCodes, Message, ResponseError, type Connection, type MessageStrategy } from "vscode-languageserver";

const REFUSED = "gemini/refused";

/** Refuses what LSP forbids before `initialize` and after `shutdown`. The library would serve it. */
export class Lifecycle implements MessageStrategy {
  private phase: "new" | "running" | "shut down" = "new";

  handleMessage: MessageStrategy["handleMessage"] = (message, next) => {
    if (Message.isNotification(message) && this.phase !== "running" && message.method !== "exit") return;
    if (!Message.isRequest(message)) return next(message);
    if (this.phase !== (message.method === "initialize" ? "new" : "running")) {
      // Only a handler can answer.
      return next(Object.assign(message, { method: REFUSED, params: undefined }));
    }
    this.phase = message.method === "shutdown" ? "shut down" : "running";
    return next(message);
  };

  answerOn(connection: Connection): void {
    connection.onRequest(REFUSED, () =>
      this.phase === "new"
        ? new ResponseError(ErrorCodes.ServerNotInitialized, "Send initialize first.")
        : new ResponseError(ErrorCodes.InvalidRequest, `The server is already ${this.phase}.`),
    );
  }
}

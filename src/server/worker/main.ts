import { createMessageConnection, IPCMessageReader, IPCMessageWriter, ResponseError } from "vscode-jsonrpc/node";
import { SummarizerError } from "../../errors.js";
import { signalOf } from "../cancellation.js";
import { jobs, type Jobs } from "./jobs.js";
import { FAULT, JobEvents, LogLine, RunJob, USER_ERROR, type JobContext } from "./messages.js";

const connection = createMessageConnection(new IPCMessageReader(process), new IPCMessageWriter(process));

connection.onRequest(RunJob, async ({ id, name, input }, token) => {
  if (token.isCancellationRequested) return null;
  const context: JobContext = {
    signal: signalOf(token),
    emit: (event) => void connection.sendProgress(JobEvents, id, event),
    log: (line) => void connection.sendNotification(LogLine, { line }),
  };
  try {
    return await jobs[name as keyof Jobs](input as never, context);
  } catch (error) {
    const { message, stack } = error as Error;
    return new ResponseError(error instanceof SummarizerError ? USER_ERROR : FAULT, message, stack);
  }
});

// However the server ends, this process and its children follow.
process.on("disconnect", () => process.exit());
connection.listen();

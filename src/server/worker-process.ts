import { fork, type ChildProcess } from "node:child_process";
import {
  CancellationTokenSource,
  createMessageConnection,
  IPCMessageReader,
  IPCMessageWriter,
  type MessageConnection,
  type ResponseError,
} from "vscode-jsonrpc/node";
import { SummarizerError } from "../errors.js";
import { packagePath } from "../paths.js";
import { unlessAborted } from "./cancellation.js";
import type { Jobs } from "./worker/jobs.js";
import { JobEvents, LogLine, RunJob, USER_ERROR, type JobEvent } from "./worker/messages.js";

const IDLE_MS = 5 * 60_000;
/** How long a cancelled job may go on before its process is ended. Parsing cannot be interrupted any other way. */
const GRACE_MS = 3000;

interface Running {
  child: ChildProcess;
  connection: MessageConnection;
}

/** A process for work that could stall or crash the server. It starts on first use, and ends when idle. */
export class WorkerProcess {
  private running?: Running;
  private nextId = 0;
  private awaited = 0;
  private unfinished = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly log: (line: string) => void) {}

  /** Rejects as soon as `signal` aborts, whatever the process is doing. */
  async run<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
    { signal, onEvent }: { signal?: AbortSignal; onEvent?: (event: JobEvent) => void } = {},
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    signal?.throwIfAborted();
    const { connection } = (this.running ??= this.start());
    const id = this.nextId++;
    const events = connection.onProgress(JobEvents, id, (event) => onEvent?.(event));
    const source = new CancellationTokenSource();
    const result = connection.sendRequest(RunJob, { id, name, input }, source.token);
    this.count(1, 1);
    void Promise.allSettled([result]).then(() => this.count(0, -1));
    try {
      const explained = result.catch((error: unknown) => Promise.reject(explain(error as ResponseError<string>)));
      return (await unlessAborted(explained, signal)) as Awaited<ReturnType<Jobs[Name]>>;
    } finally {
      if (signal?.aborted) source.cancel();
      events.dispose();
      this.count(-1, 0);
    }
  }

  stop(): void {
    this.running?.child.kill();
    this.running = undefined;
  }

  private count(awaited: number, unfinished: number): void {
    this.awaited += awaited;
    this.unfinished += unfinished;
    clearTimeout(this.timer);
    if (!this.awaited) this.timer = setTimeout(() => this.stop(), this.unfinished ? GRACE_MS : IDLE_MS).unref();
  }

  private start(): Running {
    // Standard output is the server's channel to the editor.
    const child = fork(packagePath("dist/server-worker.js"), { execArgv: [], stdio: ["ignore", 2, 2, "ipc"] });
    const connection = createMessageConnection(new IPCMessageReader(child), new IPCMessageWriter(child));
    const end = () => {
      if (this.running?.child === child) this.running = undefined;
      connection.dispose();
    };
    child.on("exit", end).on("error", end);
    connection.onNotification(LogLine, ({ line }) => this.log(line));
    connection.listen();
    return { child, connection };
  }
}

function explain({ code, message, data }: ResponseError<string>): Error {
  if (code === USER_ERROR) return new SummarizerError(message);
  if (data) return Object.assign(new Error(message), { stack: data });
  return new SummarizerError("The background process ended unexpectedly, perhaps for lack of memory. Try again.");
}

import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
import { type BirpcReturn, createBirpc } from "birpc";
import { SummarizerError } from "../errors.js";
import { packagePath } from "../paths.js";
import type { Failure, Parent, Service } from "./inference-process.js";
import type { Progress } from "./options.js";

/** The process ended while it had work, as when the system runs out of memory or a GPU's driver faults. */
export class InferenceCrash extends SummarizerError {}

interface Settings {
  /** Ends the process. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

/** A child process that runs inference-process.ts. It keeps its parent alive only while a call is under way. */
export class InferenceProcess {
  private readonly child: ChildProcess;
  private readonly rpc: BirpcReturn<Service, Parent>;
  private readonly ended: Promise<void>;
  private endedBy?: unknown;
  private calls = 0;

  constructor({ signal, onProgress }: Settings = {}) {
    const child = (this.child = fork(packagePath("dist/inference.js"), {
      execArgv: ["--expose-gc"],
      env: {
        // Huge pages spare glibc most of the page faults of loading the weights.
        GLIBC_TUNABLES: "glibc.malloc.hugetlb=1",
        ...process.env,
        // In VS Code, the program that runs this code is Electron.
        ELECTRON_RUN_AS_NODE: "1",
        // On Windows, a DLL's getenv may not see a variable that Node sets after the process has started.
        ORT_DISABLE_TELEMETRY: "1",
      },
      // Standard output may be the language server's channel, and drivers print to both streams.
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
    }));
    this.rpc = createBirpc<Service, Parent>(
      { progress: (progress) => onProgress?.(progress) },
      {
        // A message to a dead process is lost, and its call fails when the end is noticed.
        post: (message: object) => child.send(message, () => undefined),
        on: (listener) => child.on("message", listener),
        timeout: -1,
      },
    );
    let printed = "";
    child.stderr?.on("data", (chunk: Buffer) => (printed = (printed + chunk.toString()).slice(-2000)));
    const kill = () => child.kill("SIGKILL");
    signal?.addEventListener("abort", kill);
    this.ended = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(error.message));
      child.on("close", (code, killer) => resolve(killer ?? /^\w*Error.*/m.exec(printed)?.[0] ?? `exit code ${code}`));
    }).then((cause) => {
      signal?.removeEventListener("abort", kill);
      const remedy = "Check that 1 GB of memory is free, and try again";
      this.endedBy =
        signal?.reason ??
        new InferenceCrash(`The inference process ended (${cause}). ${remedy}.`, {
          cause: `its process ended with ${cause}`,
        });
      this.rpc.$close();
    });
    if (signal?.aborted) kill();
    this.hold(0);
  }

  get pid(): number | undefined {
    return this.child.pid;
  }

  get alive(): boolean {
    return this.endedBy === undefined;
  }

  call<Name extends keyof Service>(name: Name, ...parameters: Parameters<Service[Name]>) {
    return this.holding(this.rpc.$call(name, ...parameters)).catch((failure: unknown) => {
      if (!this.alive) throw this.endedBy;
      const { message, code, explained } = failure as Failure;
      const cause = message.replace(/\s+/g, " ").trim().replace(/\.$/, "");
      const remedy = "Try --device cpu, or install the model again";
      const error = new SummarizerError(explained ? message : `Inference failed: ${cause}. ${remedy}.`, { cause });
      throw Object.assign(error, { code });
    });
  }

  stop(): Promise<void> {
    this.child.kill("SIGKILL");
    return this.holding(this.ended);
  }

  private holding<Result>(work: Promise<Result>): Promise<Result> {
    this.hold(1);
    return work.finally(() => this.hold(-1));
  }

  private hold(change: number): void {
    this.calls += change;
    for (const handle of [this.child, this.child.channel, this.child.stderr as Socket | null]) {
      if (this.calls > 0) handle?.ref();
      else handle?.unref();
    }
  }
}

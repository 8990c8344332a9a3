import { SummarizerError } from "../errors.js";
import { InferenceCrash, InferenceProcess } from "./child.js";
import type { Device } from "./devices.js";
import type { RunnerSettings } from "./inference-process.js";
import type { DecoderCall, DecoderResult, Reading, Row, Window } from "./network.js";

const IDLE_MS = 5 * 60_000;

interface Supervision {
  idleMs?: number;
  log?: (line: string) => void;
  /** Given, a GPU that fails is left for the CPU, and this is told why. */
  onDeviceFailure?: (device: Device, error: unknown) => Promise<void>;
}

/** All that a new process needs to go on with a reading. */
interface ReadingState {
  window: Window;
  rows: Row[];
}

/** An engine in a child process that ends when idle. After that or a crash, a new one takes over unnoticed. */
export class RemoteEngine {
  private child?: InferenceProcess;
  /** The reading whose window and rows the child holds. */
  private current?: ReadingState;
  private queue: Promise<unknown> = Promise.resolve();
  private idleTimer?: NodeJS.Timeout;
  private disposed = false;

  constructor(
    private settings: RunnerSettings,
    private readonly supervision: Supervision = {},
  ) {}

  get device(): Device {
    return this.settings.device;
  }

  get pid(): number | undefined {
    return this.child?.alive ? this.child.pid : undefined;
  }

  start(): Promise<void> {
    return this.run(() => Promise.resolve());
  }

  async read(window: Window): Promise<Reading> {
    const state: ReadingState = { window, rows: [] };
    const weights = await this.run((child) => this.restore(child, state, 0));
    return { weights, decode: (call) => this.run((child) => this.decode(child, state, call)) };
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    clearTimeout(this.idleTimer);
    await this.stop();
  }

  private async decode(child: InferenceProcess, state: ReadingState, call: DecoderCall): Promise<DecoderResult> {
    if (this.current !== state) await this.restore(child, state, call.keep);
    const result = await child.call("decode", call);
    state.rows = [...state.rows.slice(0, call.keep), ...call.rows];
    return result;
  }

  private async restore(child: InferenceProcess, state: ReadingState, keep: number): Promise<Reading["weights"]> {
    this.current = undefined;
    const weights = await child.call("read", state.window);
    if (keep > 0) await child.call("decode", { keep: 0, rows: state.rows.slice(0, keep), shortlist: [] });
    this.current = state;
    return weights;
  }

  /** Tasks run one after another, and the process is idle from the end of the last. */
  private run<Result>(task: (child: InferenceProcess) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      clearTimeout(this.idleTimer);
      try {
        return await this.attempt(task).catch(async (error: unknown) => {
          await this.recover(error);
          return this.attempt(task);
        });
      } finally {
        this.idleTimer = setTimeout(() => void this.stop(), this.supervision.idleMs ?? IDLE_MS).unref();
      }
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async attempt<Result>(task: (child: InferenceProcess) => Promise<Result>): Promise<Result> {
    if (this.disposed) throw new SummarizerError("The model was disposed of. Load it again.");
    if (this.child?.alive) return task(this.child);
    this.current = undefined;
    const child = (this.child = new InferenceProcess());
    await child.call("open", this.settings).catch(async (error: unknown) => {
      await this.stop();
      throw error;
    });
    return task(child);
  }

  /** Makes ready for one more try, or throws where that would not help. */
  private async recover(error: unknown): Promise<void> {
    const { onDeviceFailure, log } = this.supervision;
    if (this.disposed) return;
    if (onDeviceFailure && this.device !== "cpu") {
      await this.stop();
      await onDeviceFailure(this.device, error);
      this.settings = { ...this.settings, device: "cpu" };
    } else if (error instanceof InferenceCrash) log?.("The inference process ended in mid-run, and is started again.");
    else throw error;
  }

  private async stop(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    await child?.stop();
  }
}

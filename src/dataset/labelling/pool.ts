import { Worker } from "node:worker_threads";
import { packagePath } from "../../paths.js";
import type { Batch, BatchResult, Job } from "./batch.js";

interface Member {
  worker: Worker;
  /** A worker answers its batches in the order that it got them. */
  waiting: { resolve: (result: BatchResult) => void; reject: (error: unknown) => void }[];
}

/** Room for the largest record allowed. Under its default limit, V8 lets a heap grow to four times what is live. */
const HEAP = { maxOldGenerationSizeMb: 1024, maxYoungGenerationSizeMb: 24 };
/** By default each thread reserves hundreds of MB of addresses for code, which aborts it under `ulimit -v`. */
const CODE = { codeRangeSizeMb: 32 };

/** Worker threads that label batches. Each starts when those before it are all busy. */
export class Pool {
  private readonly members: Member[] = [];
  private closed = false;

  constructor(
    private readonly job: Job,
    private readonly size: number,
  ) {}

  label(batch: Batch): Promise<BatchResult> {
    // A batch that was being read when the run failed must not start a worker that nothing would stop.
    if (this.closed) return Promise.reject(new Error("The pool is closed."));
    const [idlest] = this.members.toSorted((a, b) => a.waiting.length - b.waiting.length);
    const { worker, waiting } =
      idlest && (!idlest.waiting.length || this.members.length === this.size) ? idlest : this.start();
    worker.postMessage(batch);
    return new Promise((resolve, reject) => waiting.push({ resolve, reject }));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.members.map(({ worker }) => worker.terminate()));
  }

  private start(): Member {
    const worker = new Worker(packagePath("dist/label-worker.js"), {
      workerData: this.job,
      execArgv: [],
      resourceLimits: { ...HEAP, ...CODE },
    });
    const member: Member = { worker, waiting: [] };
    worker.on("message", (result: BatchResult) => member.waiting.shift()?.resolve(result));
    worker.on("error", (error) => {
      for (const { reject } of member.waiting.splice(0)) reject(error);
    });
    this.members.push(member);
    return member;
  }
}

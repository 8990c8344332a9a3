import type { Progress } from "../model/options.js";

const BAR_WIDTH = 24;
const REDRAW_MS = 100;
const LOG_MS = 10_000;

/** Progress on standard error: a bar that is redrawn in a terminal, and elsewhere a line now and then. */
export class ProgressBar {
  private label = "";
  private drawnAt = 0;

  constructor(private readonly stream: NodeJS.WriteStream = process.stderr) {}

  update(label: string, done: number, total?: number, unit?: "bytes"): void {
    const { stream } = this;
    const now = Date.now();
    if (label === this.label && now - this.drawnAt < (stream.isTTY ? REDRAW_MS : LOG_MS)) return;
    this.label = label;
    this.drawnAt = now;

    const amount = (count: number) => Math.round(unit ? count / 1e6 : count).toLocaleString("en");
    const figures = `${amount(done)}${total ? ` of ${amount(total)}` : ""}${unit ? " MB" : ""}`;
    if (!stream.isTTY) {
      stream.write(`${label}: ${figures}\n`);
      return;
    }
    const bar = total ? `${"█".repeat(Math.min(1, done / total) * BAR_WIDTH).padEnd(BAR_WIDTH, "░")} ` : "";
    stream.write(`\r${`${label} ${bar}${figures}`.slice(0, (stream.columns || 80) - 1)}\x1b[K`);
  }

  clear(): void {
    if (this.label && this.stream.isTTY) this.stream.write("\r\x1b[K");
    this.label = "";
  }
}

const STAGES = { download: "Downloading the model (first run only)", build: "Preparing the model" };

/** Shows the model's first-run set-up. */
export function terminalProgress(bar = new ProgressBar()): (progress: Progress) => void {
  return ({ stage, done, total }) => {
    if (done < total) bar.update(STAGES[stage], done, total, "bytes");
    else bar.clear();
  };
}

import { ProgressLocation, window, type Progress } from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient";

interface Shown {
  progress: Progress<{ message?: string; increment?: number }>;
  percentage: number;
  end: () => void;
}

/** Shows measured work, such as a download, as a notification with a bar. The client would hide it in the status bar. */
export class LongProgress {
  private readonly shown = new Map<ProgressToken, Shown>();

  constructor(private readonly cancel: (token: ProgressToken) => void) {}

  /** Whether this message was dealt with here. */
  take(token: ProgressToken, value: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd): boolean {
    if (value.kind === "begin" && value.percentage !== undefined) {
      const options = { location: ProgressLocation.Notification, title: value.title, cancellable: true };
      void window.withProgress(options, (progress, cancellation) => {
        cancellation.onCancellationRequested(() => this.cancel(token));
        return new Promise<void>((end) => this.shown.set(token, { progress, percentage: 0, end }));
      });
      return true;
    }
    const shown = this.shown.get(token);
    if (!shown) return false;
    if (value.kind === "end") {
      shown.end();
      this.shown.delete(token);
      return false;
    }
    const increment = Math.max(0, (value.percentage ?? 0) - shown.percentage);
    shown.percentage += increment;
    shown.progress.report({ message: value.message, increment });
    return true;
  }

  endAll(): void {
    for (const token of this.shown.keys()) this.take(token, { kind: "end" });
  }
}

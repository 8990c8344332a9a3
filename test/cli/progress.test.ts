import { afterEach, expect, test, vi } from "vitest";
import { ProgressBar } from "../../src/cli/progress.js";

afterEach(() => vi.useRealTimers());

function record(isTTY: boolean) {
  vi.useFakeTimers();
  const written: string[] = [];
  return { written, bar: new ProgressBar({ isTTY, columns: 50, write: (text: string) => written.push(text) }) };
}

test("a terminal gets one line that is redrawn, fits, and is wiped at the end", () => {
  const { written, bar } = record(true);
  bar.update("Download", 5e6, 10e6, "bytes");
  vi.advanceTimersByTime(200);
  bar.update("Download".repeat(9), 11e6, 10e6, "bytes");
  bar.clear();
  expect(written).toEqual([
    `\rDownload ${"█".repeat(12)}${"░".repeat(12)} 5 of 10 MB\x1b[K`,
    `\r${"Download".repeat(9).slice(0, 49)}\x1b[K`,
    "\r\x1b[K",
  ]);
});

test("a log gets a plain line now and then", () => {
  const { written, bar } = record(false);
  for (let second = 0; second <= 15; second++) {
    bar.update("Records", second * 100);
    vi.advanceTimersByTime(1000);
  }
  bar.clear();
  expect(written).toEqual(["Records: 0\n", "Records: 1,000\n"]);
});

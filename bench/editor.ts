// Times the extension's activation in a real workbench, and hovers over stdio while the model is idle and running.
// Needs what `npm run test:editor` needs.
import { readFileSync } from "node:fs";
import { packagePath } from "../src/paths.js";
import { Workbench } from "../test/editor/workbench.js";
import { Client, FERRY } from "../test/server/client.js";

const HOVERS = 300;
const ACTIVATIONS = 5;

function describe(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]!.toFixed(1);
  return `median ${at(0.5)} ms, 99th percentile ${at(0.99)} ms, worst ${at(1)} ms (${times.length} times)`;
}

async function timeHovers(): Promise<void> {
  const client = await new Client({ env: process.env, settings: { model: "" } }).start();
  const manual = readFileSync(packagePath("docs/editor.md"), "utf8");
  try {
    for (const text of [FERRY, FERRY + manual.repeat(Math.ceil(1e6 / manual.length))]) {
      const file = client.open(text);
      await file.run("summarize");
      const position = file.lines[0]?.sources[0]?.start;
      if (!position) throw new Error(client.messages.join() || "Run `gemini-summarizer model download` first.");
      const hover = async () => {
        const started = performance.now();
        await file.hover(position);
        return performance.now() - started;
      };
      const idle: number[] = [];
      while (idle.length < HOVERS) idle.push(await hover());
      const busy: number[] = [];
      while (busy.length < HOVERS) {
        const run = file.run("summarize").then(() => "done");
        do busy.push(await hover());
        while (!(await Promise.race([run, new Promise((resolve) => setTimeout(resolve, 10))])));
      }
      const size = `${Math.round(text.length / 1000)} kB`;
      console.log(`hover, ${size}, idle: ${describe(idle)}\nhover, ${size}, model running: ${describe(busy)}`);
    }
  } finally {
    await client.stop();
  }
}

/** VS Code's own figure, which counts loading the bundle and `activate`, in a window that has finished starting. */
async function timeActivation(): Promise<void> {
  const workbench = new Workbench();
  try {
    await workbench.start();
    const times: number[] = [];
    while (times.length < ACTIVATIONS) {
      const window = await workbench.open(workbench.project(), { restMs: 6000 });
      await window.page.waitForTimeout(2000);
      // The list draws only the rows that fit, and the quickest extensions come last.
      await window.page.setViewportSize({ width: 1000, height: 2000 });
      await window.command("Developer: Show Running Extensions");
      const row = window.page.locator(".runtime-extensions-editor .monaco-list-row", { hasText: "GEMINI Summarizer" });
      times.push(Number(/\d+/.exec(await row.getByText(/Activation: \d+ms/).innerText())));
      await window.page.close();
    }
    console.log(`activation: ${times.join(", ")} ms`);
  } finally {
    await workbench.stop();
  }
}

const parts = { hover: timeHovers, activation: timeActivation };
for (const [name, time] of Object.entries(parts)) if ((process.argv[2] ?? name) === name) await time();

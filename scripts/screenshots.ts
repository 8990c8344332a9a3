// Takes the pictures of media/ on the real models, and the heat map in the other themes into .vscode-test/.
// `npm run screenshots -- heat-map` takes only the one with that in its path.
import type { Locator } from "playwright-core";
import { packagePath } from "../src/paths.js";
import { Workbench, type Window } from "../test/editor/workbench.js";

const rowOf = (row: Locator) =>
  row.evaluate((node: { offsetTop: number; offsetHeight: number }) => node.offsetTop / node.offsetHeight);

async function traceLine(window: Window): Promise<void> {
  await window.head(4).waitFor();
  await window.clickOn(window.head(4));
  // The hover opens under the last row of the line, and so covers none of it.
  const rows = await window.side.locator(".view-line").count();
  await window.pointAt(window.head(4), rows - 2 - (await rowOf(window.head(4))));
  await window.hover.getByText("Fusion index").waitFor();
}

/** The rows move as the lines come in, which closes a hover. */
async function showWeight(window: Window): Promise<void> {
  for (let tries = 0; tries < 20; tries++) {
    await window.page.mouse.move(1000, 600);
    await window.pointAt(window.source.locator(".view-line", { hasText: /After\ssome/ }).first());
    await window.page.waitForTimeout(2000);
    if (await window.hover.getByText("Sentence weight").count()) return;
  }
  throw new Error("No hover gave a sentence's weight.");
}

const GEMINI = { model: "gemini", sentences: 4, arrange: traceLine };
const TP_EABS = { model: "tp-eabs", sentences: 3, arrange: showWeight };
const SHOTS = [
  ["media/screenshot.png", "Dark Modern", GEMINI],
  ["media/heat-map.png", "Dark Modern", TP_EABS],
  [".vscode-test/light.png", "Light Modern", TP_EABS],
  [".vscode-test/high-contrast.png", "Default High Contrast", TP_EABS],
  [".vscode-test/high-contrast-light.png", "Default High Contrast Light", TP_EABS],
] as const;

const workbench = new Workbench();
try {
  await workbench.start();
  for (const [path, theme, { model, sentences, arrange }] of SHOTS) {
    if (!path.includes(process.argv[2] ?? "")) continue;
    workbench.configure({
      "workbench.colorTheme": theme,
      "workbench.activityBar.location": "hidden",
      "breadcrumbs.enabled": false,
      "editor.lightbulb.enabled": "off",
      "geminiSummarizer.model": model,
      "geminiSummarizer.sentences": sentences,
    });
    const window = await workbench.open(workbench.project(), { deviceScaleFactor: 1.5 });
    await window.page.keyboard.press("Control+b");
    await window.summarize();
    await arrange(window);
    await window.page.screenshot({ path: packagePath(path), animations: "disabled" });
    await window.page.close();
  }
} finally {
  await workbench.stop();
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFailed, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { Workbench, type Window } from "./workbench.js";

const patiently = { timeout: 60_000 };
const workbench = new Workbench();
beforeAll(() => workbench.start(), 900_000);
afterAll(() => workbench.stop());

test("the suite passes against the installed extension", async () => {
  const { code, log } = await workbench.runSuite(packagePath("test/editor/suite"));
  expect(code, log).toBe(0);
});

describe("with the real mouse and keys", () => {
  let window: Window;
  const project = workbench.project();
  const count = () => expect.poll(() => window.heads.count(), patiently);
  const step = (name: string, body: () => Promise<void>) =>
    test(name, async () => {
      onTestFailed(async () => void (await window.page.screenshot({ path: packagePath(`.vscode-test/${name}.png`) })));
      await window.page.mouse.move(200, 600);
      await window.page.keyboard.press("Escape");
      await window.hover.waitFor({ state: "hidden" });
      await body();
    });

  beforeAll(async () => {
    workbench.configure({ "geminiSummarizer.sentences": 3 });
    writeFileSync(
      join(project, "set.jsonl"),
      `${JSON.stringify({ article: "The cat sat. It purred.", highlights: "The cat sat." })}\n`,
    );
    const traps =
      "`[a](command:gemini.clear)`, `![b](b.png)`, `<a href=c>`, `www.d.example`, `e@f.example`, `https://g.example`";
    writeFileSync(
      join(project, "traps.md"),
      `TL;DR: Never follow ${traps}.\n\n## Advice\n\nNever follow ${traps} at all.\n`,
    );
    window = await workbench.open(project);
  });

  step("the title button summarizes", async () => {
    await window.summarize();
    await count().toBe(3);
  });

  /** Earlier steps scroll the source to wherever the summary's lines came from. */
  async function clickOnUnusedSentence() {
    await window.source.click({ position: { x: 150, y: 100 } });
    await window.page.keyboard.press("Control+Home");
    await window.clickOn(window.source.locator(".view-line", { hasText: "connection" }).first());
  }

  step("a hover shows the source, and its link highlights it", async () => {
    await window.pointAt(window.head(1), 1);
    await window.hover.getByText("Fusion index").waitFor();
    expect(await window.hover.locator("blockquote strong").count()).toBeGreaterThan(0);
    await window.hover
      .getByText(/^Line \d+$/)
      .first()
      .click();
    await window.source.and(window.page.locator(".focused")).waitFor();
    await window.shades.first().waitFor();
  });

  step("the cursor on a line highlights its source", async () => {
    await window.clickOn(window.head(2));
    await window.shades.first().waitFor();
  });

  step("Ctrl+. opens the actions in the side document", async () => {
    await window.page.keyboard.press("Control+.");
    await window.choose("Remove");
    await count().toBe(2);
    await window.page.keyboard.press("Control+z");
    await count().toBe(3);
  });

  step("a badge in the source has the hover, whose links act", async () => {
    await window.source
      .locator('span[class*="dyn-rule"]', { hasText: /^\d[RGQ]$/ })
      .first()
      .hover();
    await window.hover.getByText("Remove").click();
    await count().toBe(2);
  });

  step("Ctrl+. on a sentence adds it", async () => {
    await clickOnUnusedSentence();
    await window.page.keyboard.press("Control+.");
    const action = window.page.locator(".action-widget").getByText("Add this sentence");
    await window.clickOn(action);
    await count().toBe(3);
  });

  step("the summary survives a reload", async () => {
    const before = await window.side.locator(".view-line").allTextContents();
    await Promise.all([window.page.waitForEvent("load"), window.command("Developer: Reload Window")]);
    await expect
      .poll(async () => (await window.side.locator(".view-line").allTextContents()).sort(), patiently)
      .toEqual(before.sort());
  });

  step("the status bar's picker refuses a wrong folder, and changes to a model with a heat map", async () => {
    const status = window.page.locator(".statusbar-item:has(.codicon-list-selection)");
    await clickOnUnusedSentence();
    await status.click();
    await window.choose("A folder of your own");
    await window.page.locator(".quick-input-list").getByText("..", { exact: true }).waitFor();
    await window.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await window.page.locator(".notification-list-item-message", { hasText: "manifest.json" }).waitFor();

    await status.click();
    await window.choose("tp-eabs");
    await status.getByText("tp-eabs").waitFor();
    await window.summarize();
    await window.pointAt(window.head(1), 1);
    await window.hover.getByText("Remove").waitFor();
    expect(await window.hover.innerText()).not.toContain("Force");

    const shades = () => expect.poll(() => window.shades.count(), patiently);
    await shades().toBeGreaterThan(0);
    await window.command("GEMINI: Toggle the heat map");
    await shades().toBe(0);
  });

  step("no link or image of a document goes live in a hover", async () => {
    await window.page.getByRole("treeitem", { name: "traps.md" }).dblclick();
    const row = window.page.locator('.monaco-editor[data-uri$="traps.md"] .view-line', { hasText: "DR:" });
    const hovered = async () => {
      await window.page.mouse.move(200, 600);
      await row.getByText("Never").hover({ position: { x: 100, y: 8 } });
      await window.page.waitForTimeout(1000);
      return window.hover.getByText("Fusion index").count();
    };
    await expect.poll(hovered, patiently).toBe(1);
    expect(await window.hover.innerText()).toContain(
      "[a](command:gemini.clear), ![b](b.png), <a href=c>, www.d.example",
    );
    expect(await window.hover.locator("a, img").allInnerTexts()).toEqual(["Line 5"]);
  });

  step("a dataset is labelled from the palette, and its report opens", async () => {
    await window.command("GEMINI: label dataset");
    await window.page.getByText("Dataset to label").waitFor();
    await window.page.locator(".quick-input-list").getByText("set.jsonl").click();
    const report = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.locator("canvas[width]").first().waitFor();
  });

  step("a closed report opens again", async () => {
    await window.page.getByRole("tab", { name: "set.report.html" }).click({ button: "middle" });
    await window.page.locator("iframe.webview").waitFor({ state: "detached" });
    await window.command("GEMINI: Open dataset report");
    await window.page.getByText("Dataset report to open").waitFor();
    await window.page.locator(".quick-input-list").getByText("set.report.html").click();
    const report = window.page.frameLocator("iframe.webview").frameLocator("#active-frame");
    await report.locator("canvas[width]").first().waitFor();
  });
});

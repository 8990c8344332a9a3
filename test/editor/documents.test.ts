// The life of a summary, and its appearance in the source. The tests share one window, and run in order.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from "vitest";
import { URI } from "vscode-uri";
import { packagePath } from "../../src/paths.js";
import { FERRY, TINY } from "../server/client.js";
import { createLayout1Summary, writeStoredSummary } from "../server/stored-summary.js";
import { Workbench, type Window } from "./workbench.js";

const TIMEOUT_MS = 30_000;
const SETTINGS = {
  "geminiSummarizer.model": TINY,
  "editor.minimap.enabled": true,
  "workbench.editor.enablePreview": false,
};
const SOURCES = [
  "The migration had passed on staging in under a second.",
  "Staging holds 5000 reservations, while production holds 31 million.",
  "Nobody who reviewed the change knew that this kind of index blocks writes.",
];
const OPENING = FERRY.split("\n")[2].split(/(?<=March\.) /)[0];
const SUMMARY = createLayout1Summary(FERRY, [
  {
    kind: "rewrite",
    text: "The booking service for the Harbour Line ferries was down for 47 minutes.",
    sources: [OPENING],
  },
  ...SOURCES.map((text) => ({ kind: "quoted" as const, text, sources: [text] })),
]);
const SHORT_FILES = {
  "one.prompt.md": "The quay reopens on Monday.",
  "two.instructions.md": "The ramp is closed in winter.",
  "three.agent.md": "Tickets are sold on board.",
  "four.qmd": "フェリーは毎朝七時に出発します。",
  "five.Rmd": "Bicycles travel free of charge.",
};

const workbench = new Workbench();
const project = workbench.project();
const storageDirectory = join(workbench.folder, "user/User/globalStorage/gemini-summarizer.gemini-summarizer");
let window: Window;

const poll = <T>(getValue: () => T) => expect.poll(getValue, { timeout: TIMEOUT_MS });
const getEditor = (name: string) =>
  window.page.locator(`.monaco-editor[data-uri$="${name}"]:not([data-uri^="gemini-summary"])`);
const getSideText = async () =>
  (await window.side.locator(".view-line").allTextContents()).join("\n").replaceAll("\u00a0", " ");
const getHints = (name: string) => getEditor(name).locator('.view-line span[class*="dyn-rule"]', { hasText: /\S/ });
/** In screen order: the editor recycles its line elements, so DOM order differs after a redraw. */
const getHintTexts = (name: string) =>
  getHints(name).evaluateAll<string[]>(
    new Function(
      "all",
      `return all
        .map((one) => ({ text: one.textContent, top: one.closest(".view-line").offsetTop }))
        .sort((a, b) => a.top - b.top)
        .map(({ text }) => text.replaceAll("\\u00a0", " "))`,
    ) as () => string[],
  );
const readStorage = () =>
  readdirSync(storageDirectory)
    .map((name) => readFileSync(join(storageDirectory, name), "utf8"))
    .join();

async function pressKeys(...keys: string[]): Promise<void> {
  for (const key of keys) await window.page.keyboard.press(key);
}

async function openFile(name: string): Promise<void> {
  await window.command("View: Close All Editor Groups");
  await window.page.getByRole("treeitem", { name }).dblclick();
  await getEditor(name).locator(".view-line").first().waitFor();
}

async function showSideDocument(): Promise<void> {
  await window.page.locator('.view-line span[class*="dyn-rule"]').first().waitFor();
  await window.command("GEMINI: Show the summary beside the file");
  await window.heads.first().waitFor();
}

async function renameInExplorer(oldName: string, newName: string): Promise<void> {
  // A file watcher's event can refresh the explorer, which closes its input box.
  for (let attempt = 0; attempt < 4 && !existsSync(join(project, newName)); attempt++) {
    await pressKeys("Escape");
    await window.page.getByRole("treeitem", { name: oldName, exact: true }).click({ button: "right" });
    await window.clickOn(window.page.getByRole("menuitem", { name: "Rename" }));
    const input = window.page.locator(".explorer-item input");
    await input
      .fill(newName, { timeout: 3000 })
      .then(() => input.press("Enter", { timeout: 3000 }))
      .then(() => expect.poll(() => existsSync(join(project, newName)), { timeout: 10_000 }).toBe(true))
      .catch(() => undefined);
  }
  await poll(() => existsSync(join(project, newName))).toBe(true);
}

async function findNotification(text: string): Promise<void> {
  await window.page.locator(".notification-list-item-message", { hasText: text }).waitFor();
  await window.command("Notifications: Clear All Notifications");
}

/** A running window does not notice changes to the user's settings file. */
function configureWorkspace(settings: object): void {
  mkdirSync(join(project, ".vscode"), { recursive: true });
  writeFileSync(join(project, ".vscode/settings.json"), JSON.stringify(settings));
}

function storeSummary(name: string, text: string, summary: object): void {
  writeFileSync(join(project, name), text);
  writeStoredSummary(storageDirectory, URI.file(join(project, name)).toString(), JSON.stringify(summary));
}

beforeAll(async () => {
  await workbench.start();
  workbench.configure(SETTINGS);
  configureWorkspace({});
  mkdirSync(join(project, "drafts"));
  for (const [name, text] of Object.entries(SHORT_FILES)) writeFileSync(join(project, name), text);
  storeSummary("stored.md", FERRY, SUMMARY);
  storeSummary("damaged.md", FERRY, { ...SUMMARY, lines: [{ ...SUMMARY.lines[0], text: 7 }] });
  const list = `# Notes\n\n- ${SOURCES.join("\n- ")}\n`;
  storeSummary(
    "list.md",
    list,
    createLayout1Summary(list, [{ kind: "quoted", text: SOURCES[2], sources: [SOURCES[2]] }]),
  );
  window = await workbench.open(project);
  window.page.setDefaultTimeout(TIMEOUT_MS);
}, 900_000);
afterEach(async ({ task }) => {
  if (task.result?.state === "fail")
    await window.page.screenshot({ path: packagePath(`.vscode-test/${task.name}.png`) });
  await window.page.mouse.move(200, 700);
  await pressKeys("Escape");
});
afterAll(() => workbench.stop());

test("a wrong number is flagged while it is typed in a fresh window", async () => {
  await window.source.click({ position: { x: 150, y: 10 } });
  await pressKeys("Control+Home");
  await window.page.keyboard.type("## Summary\n\nThe service was down for 74 minutes.\n\n");
  await window.source.locator(".squiggly-warning").waitFor();
  await window.command("File: Revert File");
});

test("an invalid stored summary is reported", async () => {
  await openFile("damaged.md");
  await findNotification("lines[0].text");
});

test("a stored summary of layout 1 opens", async () => {
  await openFile("stored.md");
  await showSideDocument();
  await poll(() => window.heads.count()).toBe(4);
});

test.each(["Light Modern", "Default High Contrast", "Dark Modern"])(
  "hints in %s are in order, have a contrast of 4.5, and leave the layout intact",
  async (theme) => {
    configureWorkspace({ "workbench.colorTheme": theme });
    const themeClass = { "Light Modern": "vs", "Default High Contrast": "hc-black" }[theme] ?? "vs-dark";
    await window.page.locator(`.monaco-workbench.${themeClass}`).waitFor();
    await poll(() => getHintTexts("stored.md")).toEqual([
      "1R",
      "1R ▸ The booking service for the Harbour…",
      "2Q",
      "3Q",
      "4Q",
    ]);
    await poll(async () => Math.min(...(await window.measureContrasts(getHints("stored.md"))))).toBeGreaterThan(4.5);

    const editor = getEditor("stored.md");
    const lineNumbers = (await editor.locator(".line-numbers").allTextContents()).filter(Boolean);
    expect(lineNumbers).toEqual([...new Set(lineNumbers)]);
    const minimap = (await editor.locator(".minimap").boundingBox())!;
    const boxes = await Promise.all(
      (await editor.locator(".view-line > span").all()).map((line) => line.boundingBox()),
    );
    expect(Math.max(...boxes.map((box) => (box ? box.x + box.width : 0)))).toBeLessThanOrEqual(minimap.x);
  },
);

test("the user's settings for hints hold, and badges remain without hints", async () => {
  onTestFinished(() => configureWorkspace({}));
  configureWorkspace({ "editor.inlayHints.maximumLength": 30 });
  await poll(() => getHintTexts("stored.md")).toContain("1R ▸ The booking service…");
  configureWorkspace({ "editor.inlayHints.enabled": "off" });
  await poll(() => getHintTexts("stored.md")).toEqual([]);
  const getAttachments = () =>
    getEditor("stored.md")
      .locator(".view-line span:empty")
      .evaluateAll<string[]>(
        new Function("all", `return all.map((one) => getComputedStyle(one, "::before").content)`) as () => string[],
      );
  await poll(async () =>
    (await getAttachments())
      .join()
      .match(/\d[RQ]/g)
      ?.sort(),
  ).toEqual(["1R", "2Q", "3Q", "4Q"]);
});

test("Ctrl+Z in the side document undoes an insertion, and Ctrl+Y redoes it", async () => {
  const marker = getEditor("stored.md").locator(".view-line", { hasText: "/gemini-summary" });
  await window.clickOn(window.head(1));
  await window.command("GEMINI: Insert the summary at the top");
  await marker.waitFor();
  await pressKeys("Control+z");
  await marker.waitFor({ state: "detached" });
  expect(await window.heads.count()).toBe(4);
  await pressKeys("Control+y");
  await marker.waitFor();
  await pressKeys("Control+z");
  await marker.waitFor({ state: "detached" });
  await window.command("File: Save All Files");
  await window.page.locator(".tab.dirty").waitFor({ state: "detached" });
  expect(readFileSync(join(project, "stored.md"), "utf8")).toBe(FERRY);
});

test("a summary and its side document follow a rename", async () => {
  await renameInExplorer("stored.md", "renamed.md");
  await poll(getSideText).toMatch(/^(?=.*# renamed\.md)(?=.*4Q quoted)/s);
  await window.page.getByRole("tab", { name: "stored.md" }).waitFor({ state: "detached" });
});

test("a summary follows a move by another program, and the rename of its directory while it is closed", async () => {
  await window.command("View: Close All Editor Groups");
  renameSync(join(project, "renamed.md"), join(project, "drafts/moved.md"));
  await pressKeys("Control+p");
  await window.choose("moved.md");
  await poll(() => getHintTexts("moved.md")).toContain("4Q");

  await window.command("View: Close All Editor Groups");
  await renameInExplorer("drafts", "final");
  await poll(readStorage).toContain("final/moved.md");
  expect(readStorage()).not.toMatch(/drafts|renamed/);
  // Quick Open's history may still hold the old path.
  const directory = window.page.getByRole("treeitem", { name: "final", exact: true });
  if ((await directory.getAttribute("aria-expanded")) !== "true") await directory.click();
  await openFile("moved.md");
  await poll(() => getHintTexts("moved.md")).toContain("4Q");
});

test("after a hover's link, Summarize reads the whole file", async () => {
  await showSideDocument();
  await window.pointAt(window.head(2), 1);
  await window.hover.getByText(/^Line \d+$/).click();
  await getEditor("moved.md").and(window.page.locator(".focused")).waitFor();
  await window.summarize();
  await poll(getSideText).not.toContain("4Q quoted · line 13 · fusion 0.10");
  expect(await getSideText()).not.toContain("(selection)");
});

test("a sentence is added from its list marker, and only once", async () => {
  await openFile("list.md");
  await showSideDocument();
  const actions = window.page.locator(".action-widget").first();
  await getEditor("list.md").click({ position: { x: 150, y: 10 } });
  await pressKeys("Control+Home", "ArrowDown", "ArrowDown", "Control+.");
  await window.clickOn(actions.getByText("Add this sentence"));
  await poll(() => window.heads.count()).toBe(2);
  await pressKeys("End", "Control+.");
  await actions.getByText("Remove").waitFor();
  expect(await actions.innerText()).not.toContain("Add this sentence");
  await pressKeys("Escape");
});

test("a summary whose lines are all stale survives a reload, and its insertion has a warning", async () => {
  await getEditor("list.md").click({ position: { x: 150, y: 10 } });
  await pressKeys(
    "Control+End",
    "ArrowLeft",
    "Control+Shift+k",
    "Control+Home",
    "ArrowDown",
    "ArrowDown",
    "Control+ArrowRight",
    "Control+ArrowRight",
  );
  await window.page.keyboard.type(" new");
  await pressKeys("Control+s");
  await poll(() => readFileSync(join(project, "list.md"), "utf8")).toContain(" new ");
  await poll(() => readStorage().match(/"changed":true/g)?.length).toBe(2);
  await Promise.all([window.page.waitForEvent("load"), window.command("Developer: Reload Window")]);
  await poll(() => window.heads.filter({ hasText: "stale" }).count()).toBe(2);

  await window.pointAt(window.heads.filter({ hasNotText: "line" }), 1);
  await window.hover.getByText("its source was deleted").waitFor();
  await getEditor("list.md").click({ position: { x: 150, y: 10 } });
  await window.command("GEMINI: Insert the summary at the top");
  await findNotification("lines 1, 2 are stale");
  await window.command("File: Revert File");
});

test.each(Object.entries(SHORT_FILES))("the side document shows the one sentence of %s", async (name, text) => {
  await openFile(name);
  await window.page.getByRole("button", { name: "GEMINI: Summarize" }).click();
  await poll(getSideText).toContain(text);
});

test("a discarded buffer leaves no summary", async () => {
  await window.command("View: Close All Editor Groups");
  await pressKeys("Control+Alt+n");
  await getEditor("Untitled-1").locator(".view-line").waitFor();
  await window.page.keyboard.insertText("The harbour master resigns in June.");
  await pressKeys("Control+k", "g");
  await poll(getSideText).toContain("resigns");
  await window.command("View: Revert and Close Editor");
  await window.side.waitFor({ state: "detached" });
  expect(readStorage()).not.toContain("resigns");
});

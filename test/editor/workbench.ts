// A real VS Code workbench with the packaged extension installed: code-server, seen through Chromium.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium, type Browser, type Locator, type Page } from "playwright-core";
import { packagePath } from "../../src/paths.js";
import { downloadModel, packageExtension, run, toolsFolder } from "./tools.js";

const SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "telemetry.telemetryLevel": "off",
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "editor.minimap.enabled": false,
  "geminiSummarizer.device": "cpu",
};

export class Workbench {
  readonly folder = mkdtempSync(join(tmpdir(), "gemini-workbench-"));
  private server?: ChildProcess;
  private browser?: Browser;
  private host = "";
  private projects = 0;

  async start(): Promise<void> {
    downloadModel();
    const tools = toolsFolder();
    // Its own wrapper would take Node from PATH, and split arguments at spaces.
    const node = join(tools, "bin/node");
    const args = [
      join(tools, "share/code-server/out/node/entry.js"),
      ...["--user-data-dir", join(this.folder, "user"), "--extensions-dir", join(this.folder, "extensions")],
      ...["--config", join(this.folder, "config.yaml"), "--disable-telemetry", "--disable-update-check"],
    ];
    process.env.EXTENSIONS_GALLERY = "{}";
    this.configure({});
    run(node, ...args, "--install-extension", packageExtension(this.folder));

    const serve = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-workspace-trust", "--disable-proxy"];
    const server = (this.server = spawn(node, [...args, ...serve], {
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    }));
    for await (const line of createInterface(server.stdout)) {
      this.host = /listening on http:\/\/([\d.:]+)/.exec(line)?.[1] ?? "";
      if (this.host) break;
    }
    if (!this.host) throw new Error("code-server ended before it listened.");
    server.stdout.resume();
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    // The browser can resolve no name but this machine's.
    const offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1";
    this.browser = await chromium.launch({ executablePath, args: [offline] });
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    if (this.server?.pid && this.server.exitCode === null) {
      process.kill(-this.server.pid, "SIGKILL");
      await once(this.server, "exit");
    }
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }

  configure(settings: object): void {
    mkdirSync(join(this.folder, "user/User"), { recursive: true });
    writeFileSync(join(this.folder, "user/User/settings.json"), JSON.stringify({ ...SETTINGS, ...settings }));
  }

  /** A new folder that holds ferry.md. */
  project(): string {
    const project = join(this.folder, String(++this.projects), "my notes");
    mkdirSync(project, { recursive: true });
    copyFileSync(packagePath("test/fixtures/ferry.md"), join(project, "ferry.md"));
    return project;
  }

  /** A window on a project, with ferry.md opened after `restMs`. */
  async open(project = this.project(), { deviceScaleFactor = 1, restMs = 0 } = {}): Promise<Window> {
    const page = await this.browser!.newPage({ viewport: { width: 1400, height: 800 }, deviceScaleFactor });
    page.setDefaultTimeout(60_000);
    await page.goto(this.address(project, {}));
    await page.waitForTimeout(restMs);
    await page.getByRole("treeitem", { name: "ferry.md" }).dblclick();
    const window = new Window(page);
    await window.source.getByText("outage").first().waitFor();
    return window;
  }

  /** Runs the extension tests of a folder, and gives their exit code and what they logged. */
  async runSuite(suite: string): Promise<{ code: number; log: string }> {
    const page = await this.browser!.newPage();
    let log = "";
    let exit: (code: number) => void;
    const exited = new Promise<number>((resolve) => (exit = resolve));
    await page.exposeFunction("codeAutomationLog", (_: string, args: unknown[]) => (log += `${args.join(" ")}\n`));
    await page.exposeFunction("codeAutomationExit", (code: number) => exit(code));
    await page.goto(
      this.address(this.project(), { extensionDevelopmentPath: suite, extensionTestsPath: join(suite, "index.cjs") }),
    );
    const code = await exited;
    await page.close();
    return { code, log };
  }

  private address(folder: string, paths: Record<string, string>): string {
    const payload = Object.entries(paths).map(([key, path]) => [key, `vscode-remote://${this.host}${encodeURI(path)}`]);
    return `http://${this.host}/?folder=${encodeURIComponent(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`;
  }
}

export class Window {
  readonly source: Locator;
  readonly side: Locator;
  readonly hover: Locator;

  constructor(readonly page: Page) {
    this.source = page.locator('.monaco-editor[data-uri$="ferry.md"]:not([data-uri^="gemini-summary"])');
    this.side = page.locator('.monaco-editor[data-uri^="gemini-summary"]');
    this.hover = page.locator(".monaco-hover:visible");
  }

  async command(title: string): Promise<void> {
    await this.page.keyboard.press("F1");
    await this.choose(title, ">");
  }

  async choose(label: string, prefix = ""): Promise<void> {
    await this.page
      .locator(".quick-input-widget input:visible")
      .first()
      .fill(prefix + label);
    await this.page.locator(".quick-input-list .monaco-list-row.focused", { hasText: label }).waitFor();
    await this.page.keyboard.press("Enter");
  }

  /** Clicks the button in the editor's title bar, and waits for the last line. */
  async summarize(): Promise<void> {
    await this.page.getByRole("button", { name: "GEMINI: Summarize" }).first().click();
    await this.page.locator(".statusbar-item:has(.codicon-list-selection)", { hasText: "cpu" }).waitFor();
    await this.heads.first().waitFor();
  }

  /** The backgrounds that the extension has put behind the source's text. */
  get shades(): Locator {
    return this.source.locator('.view-overlays [class*="TextEditorDecorationType"]:not([style*="width:100%"])');
  }

  /** The rows of the side document that open a summary line. */
  get heads(): Locator {
    return this.side.locator(".view-line", { hasText: /^\d+[RGQ]\s/ });
  }

  /** The badge and facts of line `number`, counted from 1. */
  head(number: number): Locator {
    return this.heads.filter({ hasText: new RegExp(`^${number}[RGQ]`) });
  }

  /** The WCAG contrast ratio of each element's text against its background, drawn over that of the editor. */
  measureContrasts(elements: Locator): Promise<number[]> {
    // A string, because the tests are compiled without the DOM's types.
    const measureAll = new Function(
      "elements",
      `const context = new OffscreenCanvas(1, 1).getContext("2d");
      const paintLuminance = (color) => {
        context.fillStyle = color;
        context.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((value) => ((value / 255 + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
      };
      return elements.map((element) => {
        const style = getComputedStyle(element);
        paintLuminance(style.getPropertyValue("--vscode-editor-background"));
        const ratio = paintLuminance(style.backgroundColor) / paintLuminance(style.color);
        return Math.max(ratio, 1 / ratio);
      });`,
    ) as () => number[];
    return elements.evaluateAll(measureAll);
  }

  /** Playwright's own click would scroll the editor. */
  async clickOn(target: Locator): Promise<void> {
    await this.pointAt(target);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  /** Rests the mouse on the start of something, as a person would. */
  async pointAt(target: Locator, down = 0): Promise<void> {
    // The editor may replace a row between finding and measuring it.
    let box = await target.boundingBox();
    while (!box) box = await target.boundingBox();
    const { x, y, height } = box;
    await this.page.mouse.move(x + 45, y + height * (down + 0.5), { steps: 4 });
  }
}

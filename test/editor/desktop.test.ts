import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTests, runVSCodeCommand } from "@vscode/test-electron";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { downloadModel, packageExtension } from "./tools.js";

/** Such as `stable`. It is downloaded, and needs a display. */
const version = process.env.VSCODE_VERSION;

test.runIf(version)("the suite passes in desktop VS Code", { timeout: 900_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "gemini-desktop-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  copyFileSync(packagePath("test/fixtures/ferry.md"), join(folder, "ferry.md"));
  downloadModel();
  await runVSCodeCommand(["--install-extension", packageExtension(folder), "--force"], { version });
  const suite = packagePath("test/editor/suite");
  const launch = {
    extensionDevelopmentPath: suite,
    extensionTestsPath: join(suite, "index.cjs"),
    launchArgs: [folder],
  };
  expect(await runTests({ version, ...launch })).toBe(0);
});

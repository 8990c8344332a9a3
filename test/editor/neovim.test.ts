import { spawnSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../src/paths.js";
import { downloadModel, toolsFolder } from "./tools.js";

test("Neovim, set up as the manual says, summarizes, traces and steers", { timeout: 900_000 }, () => {
  const folder = mkdtempSync(join(tmpdir(), "gemini-neovim-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  downloadModel();
  copyFileSync(packagePath("test/fixtures/ferry.md"), join(folder, "ferry.md"));
  symlinkSync(packagePath("dist/cli.js"), join(folder, "gemini-summarizer"));
  writeFileSync(
    join(folder, "init.lua"),
    /```lua\n(.*?)```/s.exec(readFileSync(packagePath("docs/editor.md"), "utf8"))![1],
  );

  const args = ["--headless", "-u", "init.lua", "-i", "NONE", "-n", "-l", packagePath("test/editor/neovim.lua")];
  const { status, stderr } = spawnSync(join(toolsFolder(), "bin/nvim"), args, {
    cwd: folder,
    env: { ...process.env, PATH: folder + delimiter + process.env.PATH, XDG_DATA_HOME: folder, XDG_STATE_HOME: folder },
    encoding: "utf8",
    timeout: 180_000,
  });
  expect(status, stderr).toBe(0);
});

// What the tests in real editors need: the editors, the packaged extension and the model.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/paths.js";

// The hooks that run a suite in code-server are internal, so its version is pinned.
const PACKAGES = ["code-server=4.114.0", "nvim>=0.11"];

export function run(program: string, ...args: string[]): void {
  execFileSync(program, args, { stdio: ["ignore", "ignore", "inherit"] });
}

/** A conda prefix with code-server and Neovim. Unless GEMINI_EDITOR_TOOLS names one, micromamba makes it. */
export function toolsFolder(): string {
  const folder = process.env.GEMINI_EDITOR_TOOLS ?? packagePath(".vscode-test/tools");
  if (!existsSync(join(folder, "conda-meta"))) {
    run("micromamba", "create", "--yes", "--prefix", folder, "--channel", "conda-forge", ...PACKAGES);
  }
  return folder;
}

export function downloadModel(): void {
  run(process.execPath, packagePath("dist/cli.js"), "model", "download");
}

export function packageExtension(folder: string): string {
  const script = packagePath("scripts/package-extension.js");
  run(process.execPath, script, `${process.platform}-${process.arch}`, "--out", folder);
  return join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(".vsix"))!,
  );
}

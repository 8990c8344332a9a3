// Builds a .vsix for each of VS Code's desktop and server platforms, or for those named:
// `npm run package -- linux-x64 --out folder`.
import { constants, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { buildExtensionPage, unlinkFiles } from "./extension-page.js";
import { root, run } from "./setup.js";

const RUNTIME_PLATFORMS = ["linux-x64", "linux-arm64", "win32-x64", "win32-arm64", "darwin-arm64"];
// onnxruntime-node has no binaries for the rest. Their packages do what needs no model, such as checking summaries.
const PLATFORMS = [...RUNTIME_PLATFORMS, "darwin-x64", "alpine-x64", "alpine-arm64", "linux-armhf"];
const MOST_MB = 60;
const FILES = [".vscodeignore", "LICENSE", "THIRD-PARTY-NOTICES.md", "dist/LICENSES.txt"];
const FOLDERS = ["docs", "media", "models", "syntaxes"];
const RUNTIME = ["node", "common"].flatMap((name) => [`onnxruntime-${name}/package.json`, `onnxruntime-${name}/dist`]);
const BINARIES = "onnxruntime-node/bin/napi-v6";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { out: { type: "string", default: root } },
});
const unknown = positionals.find((name) => !PLATFORMS.includes(name));
if (unknown) throw new Error(`Unknown platform ${unknown}. Choose from ${PLATFORMS.join(", ")}.`);

const { createVSIX } = await import("@vscode/vsce");
const stage = mkdtempSync(join(tmpdir(), "gemini-vsix-"));
process.on("exit", () => rmSync(stage, { recursive: true, force: true }));
const copy = (from, to) =>
  cpSync(join(root, from), join(stage, to), { recursive: true, mode: constants.COPYFILE_FICLONE });
const copyModule = (path) => copy(join("node_modules", path), join("dist/node_modules", path));

// A build of its own holds no bundles of earlier ones.
process.env.BUILD_FOLDER = join(stage, "dist");
run("scripts/build.js");
run("scripts/licenses.js");
for (const path of [...FILES, ...FOLDERS]) copy(path, path);
RUNTIME.forEach(copyModule);

const readText = (path) => readFileSync(join(root, path), "utf8");
writeFileSync(join(stage, "README.md"), buildExtensionPage(["README.md", "docs/editor.md"], readText));
writeFileSync(join(stage, "CHANGELOG.md"), unlinkFiles(readText("CHANGELOG.md"), "CHANGELOG.md"));

const manifest = JSON.parse(readText("package.json"));
for (const key of ["allowScripts", "bin", "devDependencies", "exports", "files", "scripts"]) delete manifest[key];
writeFileSync(join(stage, "package.json"), JSON.stringify(manifest, null, 2));

mkdirSync(values.out, { recursive: true });
for (const target of positionals.length ? positionals : PLATFORMS) {
  rmSync(join(stage, "dist/node_modules", BINARIES), { recursive: true, force: true });
  if (RUNTIME_PLATFORMS.includes(target)) copyModule(join(BINARIES, ...target.split("-")));
  const packagePath = resolve(values.out, `${manifest.name}-${target}-${manifest.version}.vsix`);
  await createVSIX({
    cwd: stage,
    packagePath,
    target,
    dependencies: false,
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
  if (statSync(packagePath).size > MOST_MB * 1e6) throw new Error(`${packagePath} is over ${MOST_MB} MB.`);
}

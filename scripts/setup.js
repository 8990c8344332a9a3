// Installs and builds whatever is missing or stale. It needs only Node, and prints only to standard error.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
const stamp = join(root, "dist", ".built");

const readJson = (path) => (existsSync(join(root, path)) ? JSON.parse(readFileSync(join(root, path), "utf8")) : {});

/** Runs a Node script in the project's folder, and exits if it fails. */
export function run(script, ...args) {
  const { status } = spawnSync(process.execPath, [script, ...args], { cwd: root, stdio: ["ignore", 2, 2] });
  if (status === 0) return;
  console.error("error: Set-up failed. Mend the cause above, then run the command again.");
  process.exit(1);
}

function isInstalled() {
  const { packages } = readJson("package-lock.json");
  return Object.keys({ ...packages[""].dependencies, ...packages[""].devDependencies }).every(
    (name) => readJson(`node_modules/${name}/package.json`).version === packages[`node_modules/${name}`].version,
  );
}

function isBuilt() {
  const builtAt = statSync(stamp, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const sources = readdirSync(join(root, "src"), { recursive: true }).map((path) => join("src", path));
  return [...sources, "scripts/build.js", "package.json", "package-lock.json"].every(
    (path) => statSync(join(root, path)).mtimeMs < builtAt,
  );
}

if (!isInstalled()) {
  console.error("Installing dependencies…");
  // No dependency needs its install script, and onnxruntime-node's would download CUDA libraries.
  const flags = ["--ignore-scripts", "--include=dev", "--no-save", "--no-audit", "--no-fund", "--loglevel=error"];
  run(process.env.npm_execpath, "install", "--no-dry-run", "--no-json", "--no-global", ...flags);
}
if (!isBuilt()) {
  run("scripts/build.js");
  writeFileSync(stamp, "");
}

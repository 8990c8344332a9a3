// Makes dist/ complete for `npm pack` and for an install from a git URL.
import { constants, cpSync, rmSync } from "node:fs";
import { join } from "node:path";

// Bundles are named by their content, so those of earlier builds would pile up.
rmSync(new URL("../dist", import.meta.url), { recursive: true, force: true });
const { root, run } = await import("./setup.js");
run("node_modules/typescript/bin/tsc", "--project", "tsconfig.types.json");
run("scripts/licenses.js");

// As a dependency, onnxruntime-node would run a script that downloads CUDA libraries, and whose failure fails the
// user's install. No manifest can turn that off, so the package carries the runtime and has no dependency.
// The library for macOS is there twice, and the name with a full version is never loaded.
const unused = /providers_(?:cuda|tensorrt|shared)\.so$|(?:\.\d+){3}\.dylib$|\.(?:map|d\.ts)$/;
for (const path of [
  "onnxruntime-node/package.json",
  "onnxruntime-node/dist",
  "onnxruntime-node/bin",
  "onnxruntime-common/package.json",
  "onnxruntime-common/dist",
]) {
  cpSync(join(root, "node_modules", path), join(root, "dist/node_modules", path), {
    recursive: true,
    mode: constants.COPYFILE_FICLONE,
    filter: (file) => !unused.test(file),
  });
}

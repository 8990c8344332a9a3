import { execSync } from "node:child_process";
import { expect, test } from "vitest";
import manifest from "../package.json" with { type: "json" };
import { packagePath } from "../src/paths.js";

test("npm recognizes every key of .npmrc", () => {
  const output = execSync("npm config get loglevel --loglevel=warn 2>&1", { cwd: packagePath(""), encoding: "utf8" });
  expect(output).toMatch(/^warn$/m);
  expect(output).not.toContain("Unknown project config");
});

test("onnxruntime-node's install script, which downloads CUDA libraries, is denied", () => {
  expect(manifest.allowScripts["onnxruntime-node"]).toBe(false);
});

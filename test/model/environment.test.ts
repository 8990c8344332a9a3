import { homedir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { expandVariables } from "../../src/model/environment.js";
import { storeFolder } from "../../src/model/locations.js";

afterEach(() => void vi.unstubAllEnvs());

test.each([
  ["linux", "$DISK/a/${DISK}b", "/$&/a//$&b"],
  ["linux", "$UNSET_NAME/${UNSET_NAME}/$/${/$toString", "$UNSET_NAME/${UNSET_NAME}/$/${/$toString"],
  ["linux", "%DISK%", "%DISK%"],
  ["win32", "%DISK%\\%UNSET_NAME%\\$DISK", "/$&\\%UNSET_NAME%\\/$&"],
])("on %s, %s expands to %s", (platform, path, expected) => {
  vi.stubEnv("DISK", "/$&");
  expect(expandVariables(path, platform)).toBe(expected);
});

test.each([
  ["HF_ASSETS_CACHE", ""],
  ["HF_HOME", "assets"],
  ["XDG_CACHE_HOME", "huggingface/assets"],
])("%s may hold ~ and a variable", (name, subdirectory) => {
  for (const other of ["HF_ASSETS_CACHE", "HF_HOME"]) vi.stubEnv(other, undefined);
  vi.stubEnv("TEAM", "docs");
  vi.stubEnv(name, "~/$TEAM");
  expect(storeFolder()).toBe(join(homedir(), "docs", subdirectory, "gemini-summarizer"));
});

import { expect, test } from "vitest";
import { explainLoadFailure } from "../../src/model/load-failure.js";

test.each([
  ["darwin", "x64", { code: "MODULE_NOT_FOUND", message: "Cannot find module" }, /Intel Macs/],
  ["freebsd", "x64", { code: "MODULE_NOT_FOUND", message: "Cannot find module" }, /no build for freebsd on x64/],
  ["linux", "arm64", { code: "MODULE_NOT_FOUND", message: "Cannot find module" }, /not installed/],
  ["linux", "x64", { message: "Error loading shared library ld-linux-x86-64.so.2: No such file" }, /musl/],
  ["win32", "arm64", { message: "The specified module could not be found.\r\nC:\\x.node" }, /vc_redist\.arm64\.exe/],
  ["linux", "x64", { message: "invalid ELF header\nmore" }, /\(invalid ELF header\)/],
])("on %s %s, says in one line why the runtime does not load", (platform, arch, error, cause) => {
  const { message } = explainLoadFailure(error, { platform, arch });
  expect(message).toMatch(cause);
  expect(message).not.toContain("\n");
});

test.each([
  [{ platform: "darwin", arch: "arm64", release: "22.6.0" }, { message: "dlopen: Symbol not found" }, /macOS 14/],
  [
    { platform: "darwin", arch: "arm64" },
    { message: "built for macOS 14.0 which is newer than running OS" },
    /needs macOS 14/,
  ],
  [{ platform: "darwin", arch: "arm64", release: "23.0.0" }, { message: "dlopen: bad file" }, /bad file/],
  [{ platform: "linux", arch: "x64", isMusl: true }, { code: "MODULE_NOT_FOUND", message: "Cannot find" }, /Alpine/],
])("on %j, names the system's requirement", (machine, error, cause) => {
  expect(explainLoadFailure(error, machine).message).toMatch(cause);
});

test("a system that runs the model is not blamed for a missing file", () => {
  expect(explainLoadFailure({ code: "MODULE_NOT_FOUND", message: "Cannot find" }).message).toMatch(/not installed/);
});

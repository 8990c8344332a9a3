import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { remember } from "../../src/model/device-choice.js";
import { agreement } from "../../src/model/device-trials.js";
import { baseFolder } from "../../src/model/locations.js";
import { openModel } from "../../src/model/manifest.js";
import { prepareModel } from "../../src/model/store.js";
import { emptyHome, expectRecorded, loadTiny, recorded, TINY } from "./helpers.js";

const CHROMIUM = "/usr/lib/chromium";
const SWIFTSHADER = join(CHROMIUM, "vk_swiftshader_icd.json");
/** A GPU does not round its activations as PyTorch and the CPU do. */
const GPU_TOLERANCE = 0.03;
const { base } = (await openModel(TINY)).manifest;

let log;
const load = (device) => loadTiny({ device, log: (line) => log.push(line) });

function useDriver(path) {
  for (const name of ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"]) vi.stubEnv(name, path);
  // Chromium brings the Vulkan loader too.
  vi.stubEnv("LD_LIBRARY_PATH", CHROMIUM);
}

beforeEach(() => {
  emptyHome();
  log = [];
});

describe.runIf(existsSync(SWIFTSHADER))("on SwiftShader", { timeout: 240_000 }, () => {
  beforeEach(() => useDriver(SWIFTSHADER));

  test("WebGPU runs every node, and gives the CPU's results", async () => {
    const network = await load("gpu");
    expect(network.device).toBe("webgpu");
    // Other windows in between free the device's tensors, and make it rebuild its cache.
    let token = 10;
    await expectRecorded(network, GPU_TOLERANCE, async () => {
      if (token > 12) return;
      for (let count = 0; count < 2; count++) {
        await network.read({ ...recorded.window, tokens: recorded.window.tokens.with(1, token++) });
      }
    });
  });

  test("auto passes over software, says so once and remembers it", async () => {
    expect((await load("auto")).device).toBe("cpu");
    expect((await load("auto")).device).toBe("cpu");
    expect(log).toEqual([expect.stringMatching(/^Running on the CPU \(webgpu: its adapter is software/)]);
  });

  test("auto goes on with the CPU when the GPU's process crashes", async () => {
    await prepareModel({ model: TINY });
    await remember(baseFolder(base), "auto", "webgpu");
    const network = await load("auto");
    expect(network.device).toBe("webgpu");
    let calls = 0;
    await expectRecorded(
      network,
      GPU_TOLERANCE,
      async () => void (calls++ === 1 && process.kill(network.pid, "SIGKILL")),
    );
    expect(network.device).toBe("cpu");
    expect(log).toEqual([expect.stringMatching(/^Running on the CPU from now on \(webgpu: .*SIGKILL/)]);
    expect((await load("auto")).device).toBe("cpu");
  });
});

describe.runIf(process.platform === "linux" && !existsSync("/dev/nvidia0"))("with no GPU", () => {
  beforeEach(() => useDriver(join(TINY, "no-such-driver.json")));

  test("gpu fails plainly", async () => {
    await expect(load("gpu")).rejects.toThrow(/^No GPU can be used \(.*\)\. Use --device cpu\.$/);
  });

  test("auto leaves a GPU that has gone", async () => {
    await prepareModel({ model: TINY });
    await remember(baseFolder(base), "auto", "webgpu");
    const network = await load("auto");
    expect(network.device).toBe("cpu");
    await expectRecorded(network);
  });

  test("auto ignores a damaged memory", async () => {
    await prepareModel({ model: TINY });
    writeFileSync(join(baseFolder(base), "devices.json"), '{"auto');
    expect((await load("auto")).device).toBe("cpu");
  });
});

test("agreement is 1 for equal results, and low or no number for wrong ones", () => {
  expect(agreement([1, 2, 3], [1, 2, 3])).toBe(1);
  expect(agreement([2, 2, 2], [1, 2, 3])).toBe(0);
  expect(agreement([1, 2], [1, 2, 3])).toBeNaN();
});

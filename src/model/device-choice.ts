import { readFile, rm, writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import { join } from "node:path";
import product from "../../package.json" with { type: "json" };
import { SummarizerError } from "../errors.js";
import {
  agreement,
  ARTICLE,
  expectedLogits,
  isHardware,
  LEAST_AGREEMENT,
  listProviders,
  totalMs,
  tryDevice,
} from "./device-trials.js";
import { type Device, GPUS, mayHaveGpu, namedDriver } from "./devices.js";
import type { EngineSettings } from "./engine.js";
import { weightsPath } from "./locations.js";
import type { DeviceChoice } from "./options.js";

export interface Choosing {
  settings: Omit<EngineSettings, "device">;
  /** Builds the weights in the GPU's form, if they are not there yet. */
  prepareGpu: () => Promise<void>;
  log?: (line: string) => void;
  signal?: AbortSignal;
}

/** The device for a choice. Devices are tried once on each machine, and the winner is remembered. */
export async function chooseDevice(choice: DeviceChoice, choosing: Choosing): Promise<Device> {
  if (choice === "cpu") return "cpu";
  if (!mayHaveGpu()) {
    if (choice === "gpu") throw noGpu(["this machine has none"]);
    return "cpu";
  }
  const { baseFolder } = choosing.settings;
  const remembered = (await recall(baseFolder))[memoryKey(choice)];
  const device = [...GPUS, "cpu" as const].find((known) => known === remembered) ?? (await contest(choice, choosing));
  if (device !== remembered) await remember(baseFolder, choice, device);
  if (device !== "cpu") await choosing.prepareGpu();
  return device;
}

async function contest(choice: DeviceChoice, choosing: Choosing): Promise<Device> {
  const { settings, prepareGpu, log, signal } = choosing;
  // Software may stand in for a GPU only where the user both asks for a GPU and names its driver.
  const softwareAllowed = choice === "gpu" && Boolean(namedDriver());
  const reasons: string[] = [];
  /** The devices that pass a test, which gives a reason for each that does not. */
  async function passing(devices: Device[], objection: (device: Device) => Promise<string | false>) {
    const passed: Device[] = [];
    for (const device of devices) {
      const reason = await objection(device).catch(briefly);
      signal?.throwIfAborted();
      if (reason) reasons.push(`${device}: ${reason}`);
      else passed.push(device);
    }
    return passed;
  }

  const providers = await listProviders(signal);
  const present = await passing(
    GPUS.filter((device) => providers.includes(device)),
    async (device) => !(await isHardware(device, signal)) && !softwareAllowed && "its adapter is software, or as slow",
  );
  const times = new Map<Device, number>();
  if (present.length > 0) {
    log?.(`Trying ${present.join(" and ")}. This happens once.`);
    const size = choice === "auto" || present.length > 1 ? ARTICLE : undefined;
    const cpuMs = choice === "auto" ? totalMs(await tryDevice({ ...settings, device: "cpu" }, size, signal)) : Infinity;
    let expected: number[] | undefined;
    await passing(present, async (device) => {
      await prepareGpu();
      expected ??= await expectedLogits(settings, signal);
      const trial = await tryDevice({ ...settings, device }, size, signal);
      if (!(agreement(trial.logits, expected) >= LEAST_AGREEMENT)) return "its results differ from the CPU's";
      const ms = totalMs(trial);
      if (ms >= cpuMs) return `it takes ${Math.round(ms)} ms, and the CPU ${Math.round(cpuMs)}`;
      times.set(device, ms);
      return false;
    });
  }
  const [fastest] = [...times].sort(([, one], [, other]) => one - other).map(([device]) => device);
  if (fastest) return fastest;
  if (choice === "gpu") throw noGpu(reasons.length > 0 ? reasons : ["onnxruntime has no GPU code for this system"]);
  if (reasons.length > 0) log?.(`Running on the CPU (${reasons.join("; ")}).`);
  await rm(weightsPath(settings.baseFolder, "gpu"), { force: true }).catch(() => undefined);
  return "cpu";
}

const noGpu = (reasons: string[]) =>
  new SummarizerError(`No GPU can be used (${reasons.join("; ")}). Use --device cpu.`);

/** An error's cause without its remedy, and without the place in the runtime's source that its messages open with. */
export function briefly(error: unknown): string {
  const { cause, message } = error as Error;
  return (typeof cause === "string" ? cause : message).replace(/^.*(?:was false\.|FAIL :) /, "").slice(0, 200);
}

// The store may be copied to another machine, where what was remembered does not hold.
const memoryKey = (choice: DeviceChoice) =>
  [choice, product.version, process.platform, cpus()[0]?.model, namedDriver()].filter(Boolean).join(", ");
const memoryPath = (baseFolder: string) => join(baseFolder, "devices.json");

const recall = (baseFolder: string) =>
  readFile(memoryPath(baseFolder), "utf8")
    .then((text) => ({ ...(JSON.parse(text) as Record<string, unknown>) }))
    .catch((): Record<string, unknown> => ({}));

/** Where the store is read-only, the devices are tried again next time. */
export async function remember(baseFolder: string, choice: DeviceChoice, device: Device): Promise<void> {
  const memory = { ...(await recall(baseFolder)), [memoryKey(choice)]: device };
  await writeFile(memoryPath(baseFolder), `${JSON.stringify(memory, null, 2)}\n`).catch(() => undefined);
}

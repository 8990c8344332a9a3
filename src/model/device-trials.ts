import { InferenceProcess } from "./child.js";
import type { Device } from "./devices.js";
import type { EngineSettings } from "./engine.js";
import type { TrialResult, TrialSize } from "./trial.js";

const CHECK: TrialSize = { tokens: 24, calls: 2, rows: 6 };
export const ARTICLE: TrialSize = { tokens: 500, calls: 15, rows: 20 };
/** Leaves room for a GPU that multiplies with fewer bits. A faulty kernel gives far less. */
export const LEAST_AGREEMENT = 0.99;
/** The runtime does not name its adapter, but one in software takes tens of times as long as a CPU thread. */
const SOFTWARE_SLOWNESS = 4;
const PATIENCE_MS = 120_000;

/** A driver can crash or hang, so each trial has a process of its own. */
async function apart<Result>(signal: AbortSignal | undefined, task: (child: InferenceProcess) => Promise<Result>) {
  const child = new InferenceProcess({ signal });
  const timer = setTimeout(() => void child.stop(), PATIENCE_MS);
  try {
    return await task(child);
  } finally {
    clearTimeout(timer);
    await child.stop();
  }
}

export const listProviders = (signal?: AbortSignal) => apart(signal, (child) => child.call("providers"));

/** Whether the device is hardware. It needs no model, and fails where the device cannot be used at all. */
export const isHardware = (device: Device, signal?: AbortSignal) =>
  apart(
    signal,
    async (child) => (await child.call("probe", device)) < SOFTWARE_SLOWNESS * (await child.call("probe", "cpu")),
  );

export interface DeviceTrial {
  logits: number[];
  /** A warm run, where one was asked for. */
  timed?: TrialResult;
}

export const tryDevice = (settings: EngineSettings, timed: TrialSize | undefined, signal?: AbortSignal) =>
  apart(signal, async (child): Promise<DeviceTrial> => {
    await child.call("open", settings);
    const { logits } = await child.call("trial", CHECK, 0);
    if (!timed) return { logits };
    await child.call("trial", { ...timed, calls: 2 }, 1);
    return { logits, timed: await child.call("trial", timed, 2) };
  });

/** What a GPU should give: its own graph, run by the CPU. The CPU's graph differs, since it rounds its activations. */
export const expectedLogits = async (settings: Omit<EngineSettings, "device">, signal?: AbortSignal) =>
  (await tryDevice({ ...settings, device: "cpu", form: "gpu" }, undefined, signal)).logits;

export const totalMs = ({ timed }: DeviceTrial) => (timed ? timed.encoderMs + timed.decoderMs : 0);

/** One less the share of the expected values' variance that the differences make up: 1 for equal lists. */
export function agreement(actual: number[], expected: number[]): number {
  const sum = (term: (value: number, index: number) => number) =>
    expected.reduce((total, value, index) => total + term(value, index), 0);
  const mean = sum((value) => value) / expected.length;
  return 1 - sum((value, index) => (value - (actual[index] ?? NaN)) ** 2) / sum((value) => (value - mean) ** 2);
}

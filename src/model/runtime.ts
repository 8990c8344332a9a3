import { createRequire } from "node:module";
import type * as Ort from "onnxruntime-node";
import type { Device } from "./devices.js";
import { explainLoadFailure } from "./load-failure.js";

export type Tensor = Ort.Tensor;
export type Feeds = Record<string, Tensor>;
export type Session = Ort.InferenceSession;

let loaded: typeof Ort | undefined;

/** The only place that loads onnxruntime. */
function runtime(): typeof Ort {
  if (loaded) return loaded;
  // The library reads this as it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return (loaded = createRequire(import.meta.url)("onnxruntime-node") as typeof Ort);
  } catch (error) {
    throw explainLoadFailure(error as Error);
  }
}

/** The devices that this build of onnxruntime has code for, present or not. */
export const providers = () =>
  runtime()
    .listSupportedBackends()
    .map(({ name }) => name);

export const floats = (values: Float32Array, ...shape: number[]): Tensor =>
  new (runtime().Tensor)("float32", values, shape);

export const integers = (values: number[]): Tensor => new (runtime().Tensor)("int64", values, [values.length]);

export const valuesOf = (tensor: Tensor | undefined) => tensor?.data as Float32Array;

/** Frees tensors now. Left to itself, the collector lets over 100 MB of them lie. */
export function release(tensors: Tensor[]): void {
  const transfer = tensors
    .filter(({ location }) => location === "cpu")
    .map((one) => valuesOf(one).buffer as ArrayBuffer);
  // The memory moves to young objects, which the quick kind of collection finds.
  structuredClone(transfer, { transfer });
  for (const tensor of tensors) tensor.dispose();
  globalThis.gc?.({ type: "minor" });
}

export interface SessionSettings {
  device: Device;
  threads?: number;
  /** The folder of the file that the graph's stored tensors lie in. */
  weightsFolder?: string;
  /** Outputs that stay on the device. They must be disposed of by hand. */
  onDevice?: string[];
  /** Fail rather than leave a node to the CPU. */
  wholly?: boolean;
}

export function openSession(graph: Uint8Array, settings: SessionSettings): Promise<Session> {
  const { device, threads = 0, weightsFolder, onDevice = [], wholly } = settings;
  return runtime().InferenceSession.create(graph, {
    executionProviders: [device],
    intraOpNumThreads: threads,
    // The graphs are fused as they are built, and the runtime's search for more would slow each start.
    graphOptimizationLevel: "disabled",
    // A memory pattern is planned for each shape, and hardly a shape comes twice.
    enableMemPattern: false,
    logSeverityLevel: 3,
    ...(onDevice.length > 0 && {
      preferredOutputLocation: Object.fromEntries(onDevice.map((name) => [name, "gpu-buffer"] as const)),
    }),
    extra: {
      session: {
        // Between runs, the cores belong to the search and to the other session's threads.
        force_spinning_stop: "1",
        set_denormal_as_zero: "1",
        disable_cpu_ep_fallback: wholly && device !== "cpu" ? "1" : "0",
        ...(weightsFolder && { model_external_initializers_file_folder_path: weightsFolder }),
      },
    },
  });
}

import { join } from "node:path";
import { briefly, chooseDevice, remember } from "./device-choice.js";
import type { Device } from "./devices.js";
import { baseFolder } from "./locations.js";
import {
  checkWeights,
  type GeminiModel,
  type Model,
  openModel,
  type TpEabsManifest,
  trainedWeightsPath,
} from "./manifest.js";
import type { Network } from "./network.js";
import { checkOptions, type ModelOptions } from "./options.js";
import { RemoteEngine } from "./remote-engine.js";
import { prepareBase } from "./store.js";

export interface LoadedNetwork extends Network {
  /** The inference process, while there is one. */
  readonly pid: number | undefined;
  dispose(): Promise<void>;
}

/** Makes a model ready to run, with a download and a build if this is its first use. */
export async function loadNetwork(options: ModelOptions = {}, signal?: AbortSignal): Promise<LoadedNetwork> {
  checkOptions(options);
  const model = await openModel(options.model);
  await checkWeights(model);
  const { manifest } = model;
  const [engine, folder] =
    manifest.architecture === "gemini"
      ? [await geminiEngine({ ...model, manifest }, options, signal), baseFolder(manifest.base)]
      : [tpEabsEngine({ ...model, manifest }, options), model.folder];
  try {
    // The tokenizer loads while the other process starts.
    const [, tokens] = await Promise.all([
      engine.start(),
      import("./tokenizer.js").then(({ loadTokenizer }) => loadTokenizer(join(folder, "tokenizer.json"))),
    ]);
    signal?.throwIfAborted();
    return {
      get device() {
        return engine.device;
      },
      get pid() {
        return engine.pid;
      },
      ...tokens,
      read: (window) => engine.read(window),
      dispose: () => engine.dispose(),
    };
  } catch (error) {
    await engine.dispose();
    throw error;
  }
}

async function geminiEngine(model: GeminiModel, options: ModelOptions, signal?: AbortSignal): Promise<RemoteEngine> {
  const { device: choice = "auto", threads, idleMs, log } = options;
  await prepareBase(model, "cpu", options, signal);

  const settings = {
    baseFolder: baseFolder(model.manifest.base),
    trainedPath: trainedWeightsPath(model),
    tags: model.manifest.tags,
    threads,
  };
  const prepareGpu = () => prepareBase(model, "gpu", options, signal);
  const device = await chooseDevice(choice, { settings, prepareGpu, log, signal });
  const leaveGpu = (failed: Device, error: unknown) => {
    log?.(`Running on the CPU from now on (${failed}: ${briefly(error)}).`);
    return remember(settings.baseFolder, choice, "cpu");
  };
  return new RemoteEngine(
    { ...settings, device },
    { idleMs, log, onDeviceFailure: choice === "auto" ? leaveGpu : undefined },
  );
}

function tpEabsEngine(model: Model<TpEabsManifest>, { threads, idleMs, log }: ModelOptions): RemoteEngine {
  const { architecture, heads } = model.manifest;
  const trainedPath = trainedWeightsPath(model);
  // Its products are too small to gain from more threads.
  return new RemoteEngine({ architecture, device: "cpu", trainedPath, heads, threads: threads ?? 1 }, { idleMs, log });
}

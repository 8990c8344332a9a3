// The entry of the child process that holds onnxruntime, which blocks its thread and can crash.
import { createBirpc } from "birpc";
import { SummarizerError } from "../errors.js";
import { arrangeForGpu, roundCheckpoint } from "./base-weights.js";
import { Engine, type EngineSettings } from "./engine.js";
import type { DecoderCall, Runner, Window } from "./network.js";
import type { Progress } from "./options.js";
import { probe } from "./probe.js";
import { providers } from "./runtime.js";
import { TpEabsEngine, type TpEabsSettings } from "./tp-eabs/engine.js";
import { runTrial, type TrialSize } from "./trial.js";

export type RunnerSettings = EngineSettings | TpEabsSettings;

let engine: Runner;

const reportBuild = (done: number, total: number) => void parent.progress({ stage: "build", done, total });

const service = {
  providers,
  probe,
  roundCheckpoint: (from: string, to: string) => roundCheckpoint(from, to, reportBuild),
  arrangeForGpu: (from: string, to: string) => arrangeForGpu(from, to, reportBuild),
  open: async (settings: RunnerSettings) =>
    void (engine = await ("architecture" in settings ? TpEabsEngine.open(settings) : Engine.open(settings))),
  read: (window: Window) => engine.read(window),
  decode: (call: DecoderCall) => engine.decode(call),
  trial: (size: TrialSize, seed: number) => {
    if (!(engine instanceof Engine)) throw new TypeError("Only a GEMINI has devices to try");
    return runTrial(engine, size, seed);
  },
};

export type Service = typeof service;

export interface Parent {
  progress(progress: Progress): void;
}

/** What is left of an error after the channel, which would drop its class and code. */
export interface Failure {
  message: string;
  code?: string;
  explained: boolean;
}

const toFailure = (error: NodeJS.ErrnoException): Failure => ({
  message: error.message,
  code: error.code,
  explained: error instanceof SummarizerError,
});

const parent = createBirpc<Parent, Service>(service, {
  post: (message: { e?: Error }) =>
    process.send?.({ ...message, e: message.e && toFailure(message.e) }, () => undefined),
  on: (listener) => process.on("message", listener),
  eventNames: ["progress"],
});

process.title = "gemini-summarizer-inference";
// Nothing here is worth saving, and the runtime's own clean-up is slow and can abort.
const end = () => process.kill(process.pid, "SIGKILL");
process.on("disconnect", end);
// A terminal sends Ctrl+C to both processes. What follows is for the parent to decide.
process.on("SIGINT", () => undefined);
if (!process.connected) end();

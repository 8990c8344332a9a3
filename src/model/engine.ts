import { LRUCache } from "lru-cache";
import { DeviceCache, HostCache, type KeyValueCache } from "./cache.js";
import { type Device, keepsTensors } from "./devices.js";
import { ancestorMask, checkCall } from "./feeds.js";
import { GraftWiring } from "./graft-wiring.js";
import { decoderGraph, presentSlot } from "./graph/decoder.js";
import { crossKeys, crossValues, encoderGraph } from "./graph/encoder.js";
import { openWeights, type Weights } from "./graph/weights.js";
import type { WeightForm } from "./locations.js";
import type { Tags } from "./manifest.js";
import type { DecoderCall, DecoderResult, Runner, Window } from "./network.js";
import { PaperWiring } from "./paper-wiring.js";
import { type Feeds, openSession, release, type Session } from "./runtime.js";
import type { WindowWiring, Wiring } from "./wiring.js";

/** An encoded window of BART-large takes about 65 MB. */
const REMEMBERED_WINDOWS = 2;

export interface EngineSettings {
  baseFolder: string;
  trainedPath: string;
  /** Default `bias`. */
  tags?: Tags;
  device: Device;
  /** By default, the form that is fast on the device. */
  form?: WeightForm;
  threads?: number;
}

/** Runs a GEMINI's graphs on one device, for one window at a time. */
export class Engine implements Runner {
  private readonly encoded = new LRUCache<string, Feeds>({
    max: REMEMBERED_WINDOWS,
    dispose: (outputs) => release(Object.values(outputs)),
  });
  private reading?: { cross: Feeds; wiring: WindowWiring };
  private parents: number[] = [];

  private constructor(
    readonly weights: Weights,
    private readonly sessions: Record<"encoder" | "decoder", Session>,
    private readonly wiring: Wiring,
    private readonly cache: KeyValueCache,
  ) {}

  static async open({
    baseFolder,
    trainedPath,
    tags = "bias",
    device,
    form,
    threads,
  }: EngineSettings): Promise<Engine> {
    const weights = openWeights(baseFolder, trainedPath, tags, form ?? (device === "cpu" ? "cpu" : "gpu"));
    const { layers } = weights.decoder;
    const kept = keepsTensors(device);
    const names = (count: number, name: (index: number) => string) =>
      Array.from({ length: kept ? count : 0 }, (_, index) => name(index));
    const open = (graph: Uint8Array, onDevice: string[]) =>
      openSession(graph, { device, threads, weightsFolder: baseFolder, onDevice, wholly: kept });
    const sessions = {
      encoder: await open(encoderGraph(weights), [...names(layers, crossKeys), ...names(layers, crossValues)]),
      decoder: await open(decoderGraph(weights, kept), names(2 * layers, presentSlot)),
    };
    const wiring = tags === "bias" ? await GraftWiring.open(weights) : new PaperWiring(weights);
    return new Engine(weights, sessions, wiring, new (kept ? DeviceCache : HostCache)(2 * layers, weights.width));
  }

  async read(window: Window): Promise<undefined> {
    this.reading = undefined;
    this.parents = [];
    const key = JSON.stringify([window.tokens, window.owners, window.features.length]);
    const { states, cues, ...cross } = this.encoded.get(key) ?? (await this.encode(key, window));
    this.reading = { cross, wiring: this.wiring.forWindow(window, states!, cues) };
  }

  async decode(call: DecoderCall): Promise<DecoderResult> {
    const { keep, rows } = call;
    const { cross, wiring } = checkCall(this.reading, this.parents.length, call);
    const parents = [...this.parents.slice(0, keep), ...rows.map((row) => row.parent)];
    const feeds = { ...cross, ...this.cache.feeds(keep), ...wiring.decoderFeeds(call) };
    const outputs = await this.sessions.decoder.run({ ...feeds, mask: ancestorMask(parents, keep) });
    this.cache.update(keep, outputs);
    this.parents = parents;
    return wiring.result(call, outputs);
  }

  private async encode(key: string, window: Window): Promise<Feeds> {
    // Making room first lets the new window take the old one's memory.
    if (this.encoded.size === REMEMBERED_WINDOWS) this.encoded.pop();
    const outputs = await this.sessions.encoder.run(this.wiring.encoderFeeds(window));
    this.encoded.set(key, outputs);
    return outputs;
  }
}

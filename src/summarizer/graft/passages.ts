import type { Network } from "../../model/network.js";
import { Decoder, Step } from "../decoder.js";
import { Passage, type Voice } from "./passage.js";
import { planVector } from "./plan-vector.js";
import { END, type Excerpt } from "../excerpt.js";

const REMEMBERED_WINDOWS = 8;

/** Has the network read windows, and remembers what was decoded for the last few, so that a second run is quick. */
export class Passages {
  private readonly roots = new Map<string, Step>();

  constructor(readonly network: Network) {}

  async read(excerpt: Excerpt, voice: Voice, signal?: AbortSignal): Promise<Passage> {
    signal?.throwIfAborted();
    const decoder = new Decoder(await this.network.read(excerpt.window), signal);
    const key = JSON.stringify([voice.profile, excerpt.window.tokens, excerpt.window.owners]);
    const root = this.roots.get(key) ?? new Step(END, { plan: planVector(voice.profile), tagged: [], used: [] });
    this.roots.delete(key);
    this.roots.set(key, root);
    for (const oldest of [...this.roots.keys()].slice(0, -REMEMBERED_WINDOWS)) this.roots.delete(oldest);
    return new Passage(this.network, excerpt, decoder, root, voice);
  }
}

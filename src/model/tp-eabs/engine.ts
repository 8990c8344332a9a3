import { SummarizerError } from "../../errors.js";
import { HostCache } from "../cache.js";
import { ancestorMask, checkCall } from "../feeds.js";
import { widen } from "../float16.js";
import type { DecoderCall, DecoderResult, Row, Runner, Window } from "../network.js";
import { type Feeds, floats, openSession, type Session, valuesOf } from "../runtime.js";
import { Safetensors } from "../safetensors.js";
import { decoderGraph, encoderGraph, extractorGraph } from "./graphs.js";
import { layersOf, type Weights } from "./layers.js";
import { distribution, spanBonus } from "./pointer.js";
import { PAD } from "./tokens.js";

/** Keeps the logarithm of a chance finite, as training does. */
const TINY = 1e-9;

export interface TpEabsSettings {
  architecture: "tp-eabs";
  device: "cpu";
  trainedPath: string;
  heads: number;
  threads?: number;
}

/** Runs TP-EABS or one of its ablations. A window is encoded only once it is decoded, as most are only weighed. */
export class TpEabsEngine implements Runner {
  private readonly tables: Record<"embeddings" | "positions", Uint16Array>;
  private readonly cache: HostCache;
  private reading?: { window: Window; extracted?: Feeds; memory?: Feeds; rows: Row[] };

  private constructor(
    private readonly weights: Weights,
    private readonly sessions: { extractor?: Session; encoder: Session; decoder: Session },
  ) {
    const { file, width } = weights;
    this.tables = { embeddings: file.values("embeddings", "F16"), positions: file.values("positions", "F16") };
    this.cache = new HostCache(2 * layersOf(weights, "decoder").length, width);
  }

  static async open({ trainedPath, heads, device, threads }: TpEabsSettings): Promise<TpEabsEngine> {
    const file = new Safetensors(trainedPath);
    const weights = { file, heads, width: file.tensor("embeddings").shape[1]! };
    if (weights.width % heads)
      throw new SummarizerError(`The manifest's ${heads} heads do not fit ${trainedPath}. Export the model again.`);
    const open = (graph: Uint8Array) => openSession(graph, { device, threads });
    return new TpEabsEngine(weights, {
      extractor: file.has("scaling") ? await open(extractorGraph(weights)) : undefined,
      encoder: await open(encoderGraph(weights)),
      decoder: await open(decoderGraph(weights)),
    });
  }

  async read(window: Window): Promise<Float32Array | undefined> {
    const extracted = await this.sessions.extractor?.run(this.extractorFeeds(window));
    this.reading = { window, extracted, rows: [] };
    return extracted && valuesOf(extracted.weights);
  }

  /** Its logits are the logarithms of Eq. 11's chances. */
  async decode(call: DecoderCall): Promise<DecoderResult> {
    const { keep, rows, shortlist, wholeRows } = call;
    const reading = checkCall(this.reading, this.reading?.rows.length ?? 0, call);
    const { window } = reading;
    const all = [...reading.rows.slice(0, keep), ...rows];
    reading.memory ??= await this.sessions.encoder.run(this.encoderFeeds(window, reading.extracted));
    const positions = this.positions(rows.map(({ position }) => position));
    const embedded = this.lookUp(
      "embeddings",
      rows.map(({ token }) => token),
    ).map((value, at) => value + positions[at]!);
    const spans = new Float32Array(rows.length * window.tokens.length);
    rows.forEach((_, at) => spans.set(spanBonus(window, all, keep + at), at * window.tokens.length));
    const outputs = await this.sessions.decoder.run({
      ...reading.memory,
      ...this.cache.feeds(keep),
      embedded: floats(embedded, rows.length, this.weights.width),
      mask: ancestorMask(
        all.map(({ parent }) => parent),
        keep,
      ),
      spans: floats(spans, rows.length, window.tokens.length),
    });
    this.cache.update(keep, outputs);
    reading.rows = all;

    const vocabulary = this.tables.embeddings.length / this.weights.width;
    const [scored, size] = wholeRows ? [wholeRows, vocabulary] : [[...rows.keys()], shortlist.length];
    const logits = new Float32Array(scored.length * size);
    scored.forEach((row, at) => {
      const chances = distribution(outputs, row, window.tokens, vocabulary);
      logits.set(wholeRows ? chances : shortlist.map((token) => chances[token]!), at * size);
    });
    for (let at = 0; at < logits.length; at++) logits[at] = Math.log(logits[at]! + TINY);
    return { logits };
  }

  private extractorFeeds({ tokens, owners, features }: Window): Feeds {
    const lengths = new Float32Array(features.length);
    const places = owners.map((owner) => lengths[owner]!++ * lengths.length + owner);
    const steps = Math.max(...lengths);
    const padded = new Array<number>(steps * lengths.length).fill(PAD);
    places.forEach((place, at) => (padded[place] = tokens[at]!));
    return {
      padded: floats(this.lookUp("embeddings", padded), steps, lengths.length, this.weights.width),
      lengths: floats(lengths, lengths.length),
      places: floats(Float32Array.from(places), places.length),
      features: floats(Float32Array.from(features.flat()), features.length, features[0]!.length),
    };
  }

  private encoderFeeds({ tokens, owners }: Window, extracted?: Feeds): Feeds {
    const matrix = (values: Float32Array) => floats(values, tokens.length, values.length / tokens.length);
    const embedded = matrix(this.lookUp("embeddings", tokens));
    if (!extracted) return { embedded, positions: matrix(this.positions([...tokens.keys()])) };
    const weights = valuesOf(extracted.weights);
    return {
      embedded,
      positions: extracted.states!,
      weights: matrix(Float32Array.from(owners, (owner) => weights[owner]!)),
    };
  }

  private positions(places: readonly number[]): Float32Array {
    const last = this.tables.positions.length / this.weights.width - 1;
    return this.lookUp(
      "positions",
      places.map((place) => Math.min(place, last)),
    );
  }

  private lookUp(table: keyof typeof this.tables, rows: readonly number[]): Float32Array {
    const { width } = this.weights;
    const halves = new Uint16Array(rows.length * width);
    rows.forEach((row, at) => halves.set(this.tables[table].subarray(row * width, (row + 1) * width), at * width));
    return widen(halves);
  }
}

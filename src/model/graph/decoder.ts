import { TOKEN_TABLE } from "../base-weights.js";
import { BartGraph } from "./bart.js";
import { crossKeys, crossValues } from "./encoder.js";
import type { Value } from "./graph.js";
import { planSizeOf, type Weights } from "./weights.js";

/** The cache has a slot for each layer's keys and one for its values. */
export const pastSlot = (slot: number) => `past${slot}`;
export const presentSlot = (slot: number) => `present${slot}`;

/**
 * One call of the decoder.
 * With `cacheOnDevice` it cuts and returns the whole cache; without, it takes the kept rows and returns the new ones.
 */
export function decoderGraph(weights: Weights, cacheOnDevice: boolean): Uint8Array {
  return new (weights.tags === "bias" ? GraftedDecoder : FreeDecoder)(weights, cacheOnDevice).build();
}

/** BART's decoder, with the places where a kind of GEMINI may add to it. */
abstract class DecoderGraph extends BartGraph {
  private readonly mask = this.input("mask", [1, 1, "rows", "seen"]);
  private readonly keep?: Value;

  constructor(weights: Weights, cacheOnDevice: boolean) {
    super(weights);
    if (cacheOnDevice) this.keep = this.input("keep", [1], "I64");
  }

  build(): Uint8Array {
    const { width, decoder } = this.weights;
    let x = this.norm("decoder.norm", this.embedded(this.input("embedded", ["rows", width])));
    for (let index = 0; index < decoder.layers; index++) {
      x = this.crossAttention(index, this.selfAttention(index, x));
      x = this.feedForward(`decoder.layers.${index}`, x, (layer, input) => this.adapted(layer, input));
    }
    this.outputsFrom(x, this.input("shortlist", ["words", width]));
    return this.serialize();
  }

  protected abstract embedded(x: Value): Value;
  /** A linear layer without its bias. */
  protected abstract adapted(layer: string, x: Value): Value;
  /** A layer's cross-attention, from its scores: heads × rows × tokens. */
  protected abstract attention(scores: Value, index: number): Value;
  protected abstract outputsFrom(x: Value, shortlist: Value): void;

  private selfAttention(index: number, x: Value): Value {
    const layer = `decoder.layers.${index}`;
    const qkv = this.op("Add", [this.adapted(`${layer}.qkv`, x), this.bias(`${layer}.qkv`)]);
    const [queries, keys, values] = this.splitQkv(qkv);
    const seen = [this.cached(2 * index, keys), this.cached(2 * index + 1, values)];
    const attended = this.attend(this.weights.decoder.heads, [queries, ...seen], { mask: this.mask });
    const out = `${layer}.self_out`;
    return this.addAndNorm(`${layer}.self_norm`, x, this.adapted(out, attended), this.bias(out));
  }

  /** The kept rows of a slot, then the new ones. */
  private cached(slot: number, rows: Value): Value {
    const past = this.input(pastSlot(slot), [1, "past", this.weights.width]);
    const kept = this.keep ? this.op("Slice", [past, this.integers(0), this.keep, this.integers(1)]) : past;
    const all = this.op("Concat", [kept, rows], { axis: 1 });
    this.output(presentSlot(slot), this.keep ? all : rows);
    return all;
  }

  private crossAttention(index: number, x: Value): Value {
    const layer = `decoder.layers.${index}`;
    const { width, decoder } = this.weights;
    const size = width / decoder.heads;
    const unscaled = this.op("Add", [this.adapted(`${layer}.cross_q`, x), this.bias(`${layer}.cross_q`)]);
    const scaled = this.op("Mul", [unscaled, this.scalar(size ** -0.5)]);
    const queries = this.transpose(this.reshape(scaled, 0, decoder.heads, size), 1, 0, 2);
    const scores = this.op("MatMul", [queries, this.input(crossKeys(index), [decoder.heads, size, "tokens"])]);
    const attention = this.attention(scores, index);
    const read = this.op("MatMul", [attention, this.input(crossValues(index), [decoder.heads, "tokens", size])]);
    const merged = this.reshape(this.transpose(read, 1, 0, 2), 0, width);
    const out = `${layer}.cross_out`;
    const product = this.adapted(out, this.op("Add", [merged, this.bias(`${layer}.cross_v`)]));
    return this.addAndNorm(`${layer}.cross_norm`, x, product, this.bias(out));
  }
}

/** The paper's decoder is BART's own, as its tags come with the embeddings. It scores the shortlist and then every word. */
class FreeDecoder extends DecoderGraph {
  protected embedded = (x: Value) => x;
  protected adapted = (layer: string, x: Value) => this.product(layer, x);
  protected attention = (scores: Value) => this.op("Softmax", [scores]);

  protected outputsFrom(x: Value, shortlist: Value): void {
    const asked = this.op("Gather", [x, this.input("wholeRows", ["asked"], "I64")]);
    const tables = [shortlist, this.stored(this.weights.tables, TOKEN_TABLE)];
    const logits = tables.map((table) => this.op("Gemm", [asked, table], { transB: 1 }));
    this.output("logits", this.op("Concat", logits, { axis: 1 }));
  }
}

/** The shipped model's decoder, as training/gemini_training/graft/network.py defines it. */
class GraftedDecoder extends DecoderGraph {
  private readonly plans = this.input("plans", ["rows", planSizeOf(this.weights)]);
  private readonly marks = this.input("marks", ["rows", 2, "sentences"]);
  private readonly members = this.input("members", ["sentences", "tokens"]);
  /** Each layer's cross-attention in the last row, for the pointer. */
  private readonly lastAttention: Value[] = [];

  protected embedded(x: Value): Value {
    return this.op("Gemm", [this.plans, this.trained("plan_embedding"), x]);
  }

  /** The frozen product plus its adapter's, which the plan gates. */
  protected adapted(layer: string, x: Value): Value {
    const adapter = layer.replace("decoder.", "");
    return this.productWith(adapter, layer, x, this.op("MatMul", [this.plans, this.trained(`${adapter}.gates`)]));
  }

  protected attention(scores: Value, index: number): Value {
    const { heads } = this.weights.decoder;
    const byPlan = this.trained(`layers.${index}.tag_bias`, [planSizeOf(this.weights), 2 * heads]);
    const strengths = this.reshape(this.op("MatMul", [this.plans, byPlan]), 0, heads, 2);
    const bySentence = this.transpose(this.op("MatMul", [strengths, this.marks]), 1, 0, 2);
    const attention = this.op("Softmax", [this.op("Add", [scores, this.op("MatMul", [bySentence, this.members])])]);
    this.lastAttention.push(this.lastRow(attention, 1));
    return attention;
  }

  protected outputsFrom(x: Value, shortlist: Value): void {
    const { layers, heads } = this.weights.decoder;
    this.output("logits", this.op("Gemm", [x, shortlist], { transB: 1 }));
    this.output("hidden", this.lastRow(x, 0));
    const attention = this.reshape(this.op("Concat", this.lastAttention, { axis: 0 }), layers * heads, -1);
    this.output("mass", this.op("Gemm", [this.members, attention], { transB: 1 }));
  }

  private trained(name: string, shape?: number[]): Value {
    return this.widened(this.weights.trained, name, shape);
  }

  private lastRow(value: Value, axis: number): Value {
    return this.op("Slice", [value, this.integers(-1), this.integers(2 ** 30), this.integers(axis)]);
  }
}

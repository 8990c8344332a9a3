import { Graph, type Value } from "./graph.js";
import { blockProduct, integerProduct, type RoundedRows, roundedRows } from "./products.js";
import type { Weights } from "./weights.js";

const EPSILON = { epsilon: { float: 1e-5 } };

/** A graph with the blocks of the frozen BART. Every value is a matrix with a row for each position. */
export class BartGraph extends Graph {
  private readonly roundedInputs = new Map<Value, RoundedRows>();

  constructor(readonly weights: Weights) {
    super();
  }

  frozen(name: string): Value {
    return this.stored(this.weights.frozen, name);
  }

  bias(layer: string): Value {
    return this.frozen(`${layer}.bias`);
  }

  /** A linear layer without its bias, which the next node can mostly add at no cost. */
  product(layer: string, x: Value): Value {
    const [weight, scale] = [this.frozen(`${layer}.weight`), this.frozen(`${layer}.scale`)];
    if (this.weights.form === "gpu") {
      return blockProduct(this, [x, weight, scale], this.weights.frozen.tensor(`${layer}.scale`).shape);
    }
    const rows = this.roundedInputs.get(x) ?? roundedRows(this, x);
    this.roundedInputs.set(x, rows);
    return integerProduct(this, rows, weight, scale);
  }

  /** The frozen product plus that of the adapter named so, whose directions `strengths` may gate. */
  productWith(adapter: string, layer: string, x: Value, strengths?: Value): Value {
    const part = (name: string) => this.widened(this.weights.trained, `${adapter}.${name}`);
    const low = this.op("MatMul", [x, part("down")]);
    return this.op("Gemm", [strengths ? this.op("Mul", [low, strengths]) : low, part("up"), this.product(layer, x)]);
  }

  norm(name: string, x: Value): Value {
    return this.op("LayerNormalization", [x, this.frozen(`${name}.weight`), this.bias(name)], EPSILON);
  }

  /** The layer norm of `x` plus a product and its bias. On a CPU the fused node takes five times as long as three. */
  addAndNorm(name: string, x: Value, product: Value, bias: Value): Value {
    if (this.weights.form === "cpu") return this.norm(name, this.op("Add", [this.op("Add", [product, bias]), x]));
    const inputs = [product, x, this.frozen(`${name}.weight`), this.bias(name), bias];
    return this.op("com.microsoft.SkipLayerNormalization", inputs, EPSILON);
  }

  /** Queries, keys and values, each with the batch axis that `attend` needs. */
  splitQkv(qkv: Value): [Value, Value, Value] {
    const batch = this.unsqueeze(qkv, 0);
    return this.opWithResults(3, "Split", [batch], { axis: 2 }) as [Value, Value, Value];
  }

  attend(heads: number, qkv: Value[], { bias = "", mask = "" }): Value {
    const attended = this.op("com.microsoft.MultiHeadAttention", [...qkv, bias, "", mask], { num_heads: heads });
    return this.op("Squeeze", [attended, this.integers(0)]);
  }

  /** The feed-forward block, whose `product` adds any adapters. */
  feedForward(layer: string, x: Value, product: (name: string, input: Value) => Value): Value {
    const inner = this.op("com.microsoft.BiasGelu", [product(`${layer}.fc1`, x), this.bias(`${layer}.fc1`)]);
    return this.addAndNorm(`${layer}.final_norm`, x, product(`${layer}.fc2`, inner), this.bias(`${layer}.fc2`));
  }
}

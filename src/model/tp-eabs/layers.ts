import { Graph, type Value } from "../graph/graph.js";
import type { Safetensors } from "../safetensors.js";

/** All that the graphs are built from. Which tensors the file has tells the variant. */
export interface Weights {
  file: Safetensors;
  width: number;
  heads: number;
}

/** The indexes of the encoder's or the decoder's layers. */
export function layersOf({ file }: Weights, side: "encoder" | "decoder"): number[] {
  const layers = [];
  while (file.has(`${side}.${layers.length}.0.qkv.weight`)) layers.push(layers.length);
  return layers;
}

/** The blocks of training/gemini_training/tp_eabs/, under the same names. Values have a row for each position. */
export class LayerGraph extends Graph {
  constructor(readonly weights: Weights) {
    super();
  }

  has(layer: string): boolean {
    return this.weights.file.has(`${layer}.weight`);
  }

  trained(name: string): Value {
    return this.widened(this.weights.file, name);
  }

  add(one: Value, other: Value): Value {
    return this.op("Add", [one, other]);
  }

  /** Several inputs are laid side by side. */
  linear(layer: string, ...inputs: Value[]): Value {
    const x = this.op("Concat", inputs, { axis: 1 });
    return this.op("Gemm", [x, this.trained(`${layer}.weight`), this.trained(`${layer}.bias`)], { transB: 1 });
  }

  norm(layer: string, x: Value): Value {
    return this.op("LayerNormalization", [x, this.trained(`${layer}.weight`), this.trained(`${layer}.bias`)]);
  }

  feedForward(block: string, x: Value): Value {
    const inner = this.op("Relu", [this.linear(`${block}.1`, this.norm(`${block}.0`, x))]);
    return this.add(x, this.linear(`${block}.3`, inner));
  }

  queriesKeysValues(block: string, x: Value): Value[] {
    return this.opWithResults(3, "Split", [this.linear(`${block}.qkv`, this.norm(`${block}.norm`, x))], { axis: 1 });
  }

  /** Eq. 3 to 5. The attention, and any bias on its scores, are heads × rows × keys. */
  attend(block: string, [queries, keys, values]: Value[], bias?: Value): { context: Value; attention: Value } {
    const { width, heads } = this.weights;
    const split = (x: Value, ...order: number[]) => this.transpose(this.reshape(x, 0, heads, width / heads), ...order);
    const scaled = this.op("Mul", [queries!, this.scalar((width / heads) ** -0.5)]);
    const scores = this.op("MatMul", [split(scaled, 1, 0, 2), split(keys!, 1, 2, 0)]);
    const attention = this.op("Softmax", [bias ? this.add(scores, bias) : scores]);
    const read = this.transpose(this.op("MatMul", [attention, split(values!, 1, 0, 2)]), 1, 0, 2);
    return { context: this.linear(`${block}.out`, this.reshape(read, 0, width)), attention };
  }
}

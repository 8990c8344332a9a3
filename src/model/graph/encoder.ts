import { BartGraph } from "./bart.js";
import type { Value } from "./graph.js";
import { judgesLeaning, type Weights } from "./weights.js";

export const crossKeys = (layer: number) => `crossKeys${layer}`;
export const crossValues = (layer: number) => `crossValues${layer}`;

/** From a window's embeddings to its states, and each decoder layer's cross-attention keys and values. */
export function encoderGraph(weights: Weights): Uint8Array {
  const { width, encoder, decoder, trained } = weights;
  const graph = new BartGraph(weights);
  const adapted = (layer: string, x: Value): Value =>
    trained.has(`${layer}.down`) ? graph.productWith(layer, layer, x) : graph.product(layer, x);
  let x = graph.norm("encoder.norm", graph.input("embedded", ["tokens", width]));
  let belowAdapters: Value | undefined;
  for (let index = 0; index < encoder.layers; index++) {
    const layer = `encoder.layers.${index}`;
    if (trained.has(`${layer}.qkv.down`)) belowAdapters ??= x;
    const qkv = graph.splitQkv(adapted(`${layer}.qkv`, x));
    const attended = graph.attend(encoder.heads, qkv, { bias: graph.bias(`${layer}.qkv`) });
    const out = `${layer}.self_out`;
    x = graph.addAndNorm(`${layer}.self_norm`, x, adapted(out, attended), graph.bias(out));
    x = graph.feedForward(layer, x, adapted);
  }
  graph.output("states", x);
  if (judgesLeaning(weights))
    graph.output(
      "cues",
      graph.op("Gemm", [belowAdapters ?? x, graph.widened(trained, "leaning.token.weight")], { transB: 1 }),
    );

  // No biases: the softmax cancels the keys', and the decoder adds the values' to its far fewer rows.
  const size = width / decoder.heads;
  for (let index = 0; index < decoder.layers; index++) {
    const keys = graph.transpose(graph.product(`decoder.layers.${index}.cross_k`, x), 1, 0);
    graph.output(crossKeys(index), graph.reshape(keys, decoder.heads, size, -1));
    const values = graph.reshape(graph.product(`decoder.layers.${index}.cross_v`, x), 0, decoder.heads, size);
    graph.output(crossValues(index), graph.transpose(values, 1, 0, 2));
  }
  return graph.serialize();
}

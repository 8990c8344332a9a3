import type { Graph, Value } from "./graph.js";

/** Weights that share a scale on a GPU. WebGPU's tiled kernels ask for this size. */
export const GPU_BLOCK = 32;

/** The GPU's product, of float rows and 8-bit weights that lie as outputs × blocks. */
export function blockProduct(graph: Graph, inputs: [x: Value, weight: Value, scale: Value], shape: number[]): Value {
  const [outputs = 0, blocks = 0] = shape;
  const sizes = { N: outputs, K: blocks * GPU_BLOCK, bits: 8, block_size: GPU_BLOCK };
  return graph.op("com.microsoft.MatMulNBits", inputs, sizes);
}

/** Rows rounded to bytes around 128, and what each must be multiplied by. */
export interface RoundedRows {
  bytes: Value;
  scales: Value;
}

/** Each row gets a scale of its own: BART has outlier rows, and a row's result must not depend on the others. */
export function roundedRows(graph: Graph, x: Value): RoundedRows {
  const largest = graph.op("ReduceMax", [graph.op("Abs", [x])], { axes: [1] });
  const scales = graph.op("Mul", [largest, graph.scalar(1 / 127)]);
  return {
    bytes: graph.op("QuantizeLinear", [graph.op("Div", [x, scales]), graph.scalar(1), graph.byte(128)]),
    scales,
  };
}

/** The CPU's product, in integers. */
export function integerProduct(graph: Graph, { bytes, scales }: RoundedRows, weight: Value, scale: Value): Value {
  const inputs = [bytes, weight, graph.scalar(1), scale, graph.byte(128)];
  // This node could take the rows' scales itself, but would apply them on one thread.
  return graph.op("Mul", [graph.op("com.microsoft.MatMulIntegerToFloat", inputs), scales]);
}

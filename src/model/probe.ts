import type { Device } from "./devices.js";
import { Graph } from "./graph/graph.js";
import { blockProduct, GPU_BLOCK } from "./graph/products.js";
import { floats, openSession } from "./runtime.js";

const WIDTH = 1024;
const ROWS = 128;
const PRODUCTS = 4;

/** Milliseconds for a billion operations of the model's heavy node. Fails where the device is absent or lacks it. */
export async function probe(device: Device): Promise<number> {
  const graph = new Graph();
  const blocks = [WIDTH, WIDTH / GPU_BLOCK];
  const weight = graph.constant("weight", "U8", new Uint8Array(WIDTH * WIDTH).fill(129), [...blocks, GPU_BLOCK]);
  const scale = graph.constant("scale", "F32", new Float32Array((WIDTH * WIDTH) / GPU_BLOCK).fill(1 / WIDTH), blocks);
  let x = graph.input("x", ["rows", WIDTH]);
  for (let count = 0; count < PRODUCTS; count++) x = blockProduct(graph, [x, weight, scale], blocks);
  graph.output("y", x);

  const session = await openSession(graph.serialize(), { device, threads: 1, wholly: true });
  const feeds = { x: floats(new Float32Array(ROWS * WIDTH).fill(1), ROWS, WIDTH) };
  const times = [];
  // The first run compiles, and the second may find the GPU's clock still low.
  for (let run = 0; run < 3; run++) {
    const start = performance.now();
    await session.run(feeds);
    times.push(performance.now() - start);
  }
  await session.release();
  return Math.min(...times);
}

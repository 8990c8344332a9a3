import { counted } from "../src/cli/terminal.js";
import { ARTICLE } from "../src/model/device-trials.js";
import { Engine } from "../src/model/engine.js";
import { Graph } from "../src/model/graph/graph.js";
import { integerProduct, roundedRows } from "../src/model/graph/products.js";
import type { Weights } from "../src/model/graph/weights.js";
import { baseFolder } from "../src/model/locations.js";
import { type GeminiModel, openModel, trainedWeightsPath } from "../src/model/manifest.js";
import { floats, openSession, type SessionSettings } from "../src/model/runtime.js";
import { runTrial } from "../src/model/trial.js";
import { medianOf, ms, percent, printTable, sum, timed } from "./measure.js";
import type { Settings } from "./settings.js";

const RUNS = 7;

/** Each stage's time, beside the least that this machine's kernels and memory would allow. */
export async function benchStages({ threads }: Settings): Promise<void> {
  const model = (await openModel()) as GeminiModel;
  const folder = baseFolder(model.manifest.base);
  const settings = { device: "cpu", threads, weightsFolder: folder } as const;
  const engine = await Engine.open({ ...settings, baseFolder: folder, trainedPath: trainedWeightsPath(model) });
  const { weights } = engine;
  const { tokens } = ARTICLE;
  const matrices = [...weights.frozen.tensors].filter(([, { dtype }]) => dtype === "I8").map(([name]) => name);
  const inDecoder = matrices.filter((name) => name.startsWith("decoder") && !/cross_[kv]/.test(name));
  const bytes = (names: string[]) => sum(names.map((name) => weights.frozen.tensor(name).length));
  const decoderBytes = bytes(inDecoder);

  // Each rate is in units a millisecond.
  const timeProducts = await bareProducts(weights, inDecoder, settings);
  const integerRate = (2 * tokens * decoderBytes) / (await timeProducts(tokens));
  const bandwidth = decoderBytes / (await timeProducts(1));
  const floatRate = await measureFloatRate(settings);
  printTable(
    "Kernels",
    ["kernel", "rate"],
    [
      [`int8 products, ${tokens} rows`, `${Math.round(integerRate / 1e6)} GOP/s`],
      ["float32 products", `${Math.round(floatRate / 1e6)} GFLOP/s`],
      ["int8 products, one row (memory bandwidth)", `${Math.round(bandwidth / 1e6)} GB/s`],
    ],
  );

  const stage = (name: string, time: number, rows: number, weightBytes: number, layers: number) => {
    const attention = layers * tokens * weights.width;
    const arithmetic = (2 * rows * weightBytes) / integerRate + (4 * rows * attention) / floatRate;
    const memory = (weightBytes + 2 * Float32Array.BYTES_PER_ELEMENT * attention) / bandwidth;
    return [name, ms(time), ms(arithmetic), ms(memory), percent(Math.max(arithmetic, memory) / time)];
  };
  const encoderMs = await medianOf(
    RUNS,
    async (seed) => (await runTrial(engine, { ...ARTICLE, calls: 0 }, seed)).encoderMs,
  );
  const table = [
    stage(`encoder, ${tokens} tokens`, encoderMs, tokens, bytes(matrices) - decoderBytes, weights.encoder.layers),
  ];
  for (const rows of [1, 8, 20, 45]) {
    const { decoderMs } = await runTrial(engine, { ...ARTICLE, rows }, RUNS);
    table.push(
      stage(
        `decoder call, ${counted(rows, "row")}`,
        decoderMs / ARTICLE.calls,
        rows,
        decoderBytes,
        weights.decoder.layers,
      ),
    );
  }
  printTable("Stages", ["stage", "time", "arithmetic alone", "memory alone", "of the slower one's rate"], table);
}

/** Times the named matrices' products, with nothing between them. */
async function bareProducts({ frozen, width }: Weights, names: string[], settings: SessionSettings) {
  const graph = new Graph();
  const inputsOf = (name: string) => frozen.tensor(name).shape[0]!;
  const widths = [...new Set([width, ...names.map(inputsOf)])];
  const inputs = new Map(widths.map((size) => [size, roundedRows(graph, graph.input(`x${size}`, ["rows", size]))]));
  const products = names.map((name) => {
    const scale = graph.stored(frozen, name.replace(/weight$/, "scale"));
    return integerProduct(graph, inputs.get(inputsOf(name))!, graph.stored(frozen, name), scale);
  });
  // Each product's first number is used, so that its memory is freed for the next.
  const corner = [graph.integers(0, 0), graph.integers(1, 1)];
  graph.output(
    "y",
    graph.op(
      "Sum",
      products.map((product) => graph.op("Slice", [product, ...corner])),
    ),
  );
  const session = await openSession(graph.serialize(), settings);
  return (rows: number) => {
    const feeds = Object.fromEntries(widths.map((size) => [`x${size}`, ones(rows, size)]));
    return medianOf(RUNS, () => timed(() => session.run(feeds)));
  };
}

async function measureFloatRate(settings: SessionSettings): Promise<number> {
  const size = 1536;
  const graph = new Graph();
  const x = graph.input("x", [size, size]);
  graph.output("y", graph.op("ReduceMax", [graph.op("MatMul", [x, x])]));
  const session = await openSession(graph.serialize(), settings);
  const feeds = { x: ones(size, size) };
  return (2 * size ** 3) / (await medianOf(RUNS, () => timed(() => session.run(feeds))));
}

const ones = (rows: number, columns: number) => floats(new Float32Array(rows * columns).fill(1), rows, columns);

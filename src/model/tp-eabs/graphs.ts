import { pastSlot, presentSlot } from "../graph/decoder.js";
import type { Value } from "../graph/graph.js";
import { LayerGraph, layersOf, type Weights } from "./layers.js";

/** ONNX's number for the type that its GRU takes lengths in. */
const INT32 = 6;

const memoryOf = (layer: number) => [`keys${layer}`, `values${layer}`];

/** Sentences padded to one length become each word's state and each sentence's weight β. */
export function extractorGraph(weights: Weights): Uint8Array {
  const [graph, { file, width }] = [new LayerGraph(weights), weights];
  const whole = (name: string, size: string) => graph.op("Cast", [graph.input(name, [size])], { to: INT32 });
  /** From steps × runs × width to the same. Steps past a run's length give zeros. */
  const biGru = (name: string, x: Value, lengths = "") => {
    const trained = ["input", "recurrent", "bias"].map((part) => graph.trained(`extractor.${name}.${part}`));
    const settings = { hidden_size: width / 2, linear_before_reset: 1, direction: "bidirectional" };
    return graph.reshape(graph.transpose(graph.op("GRU", [x, ...trained, lengths], settings), 0, 2, 1, 3), 0, 0, width);
  };

  const words = biGru("words", graph.input("padded", ["steps", "sentences", width]), whole("lengths", "sentences"));
  graph.output("states", graph.op("Gather", [graph.reshape(words, -1, width), whole("places", "tokens")]));
  const sums = graph.norm("extractor.norm", graph.op("ReduceSum", [words, graph.integers(0)], { keepdims: 0 }));
  const features = graph.input("features", ["sentences", file.tensor("extractor.joined.weight").shape[1]! - width]);
  const vectors = graph.op("Relu", [graph.linear("extractor.joined", sums, features)]);
  const sentences = graph.reshape(biGru("sentences", graph.unsqueeze(vectors, 1)), 0, width);
  graph.output("weights", graph.op("Sigmoid", [graph.linear("extractor.output", sentences, vectors)]));
  return graph.serialize();
}

/** Gives each decoder layer's keys and values (Eq. 7). `positions` are the extractor's states, or else sinusoids. */
export function encoderGraph(weights: Weights): Uint8Array {
  const graph = new LayerGraph(weights);
  const [embedded, positions] = [
    graph.input("embedded", ["tokens", weights.width]),
    graph.input("positions", ["tokens", weights.width]),
  ];
  let x = graph.has("mixer")
    ? graph.op("Tanh", [graph.linear("mixer", embedded, positions)])
    : graph.add(embedded, positions);
  for (const layer of layersOf(weights, "encoder")) {
    const block = `encoder.${layer}.0`;
    x = graph.add(x, graph.attend(block, graph.queriesKeysValues(block, x)).context);
    x = graph.feedForward(`encoder.${layer}.1`, x);
  }
  x = graph.norm("encoder_norm", x);
  if (weights.file.has("scaling")) {
    // Eq. 14.
    const [slope, offset, bias] = graph.opWithResults(3, "Split", [graph.trained("scaling")]);
    const scale = graph.add(graph.op("Mul", [graph.input("weights", ["tokens", 1]), slope!]), offset!);
    x = graph.add(graph.op("Mul", [scale, x]), bias!);
  }
  for (const layer of layersOf(weights, "decoder")) {
    const halves = graph.opWithResults(2, "Split", [graph.linear(`decoder.${layer}.1.kv`, x)], { axis: 1 });
    memoryOf(layer).forEach((name, at) => graph.output(name, halves[at]!));
  }
  return graph.serialize();
}

/** For each row, the generator's distribution (Eq. 6); with a pointer also the copy attention and the gate (Eq. 10). */
export function decoderGraph(weights: Weights): Uint8Array {
  const [graph, { width }] = [new LayerGraph(weights), weights];
  const embedded = graph.input("embedded", ["rows", width]);
  const mask = graph.op("Squeeze", [graph.input("mask", [1, 1, "rows", "seen"]), graph.integers(0)]);
  const spans = graph.has("gate") ? graph.input("spans", ["rows", "tokens"]) : undefined;
  const cached = (slot: number, rows: Value) => {
    graph.output(presentSlot(slot), rows);
    const past = graph.op("Squeeze", [graph.input(pastSlot(slot), [1, "past", width]), graph.integers(0)]);
    return graph.op("Concat", [past, rows], { axis: 0 });
  };

  let [x, context, attention] = [embedded, "", ""];
  for (const layer of layersOf(weights, "decoder")) {
    const [own, cross] = [`decoder.${layer}.0`, `decoder.${layer}.1`];
    const [queries, ...fresh] = graph.queriesKeysValues(own, x);
    const seen = fresh.map((rows, at) => cached(2 * layer + at, rows));
    x = graph.add(x, graph.attend(own, [queries!, ...seen], mask).context);

    const normed = graph.norm(`${cross}.norm`, x);
    const strengths = () => graph.unsqueeze(graph.transpose(graph.linear(`${cross}.span`, normed), 1, 0), 2);
    const memory = memoryOf(layer).map((name) => graph.input(name, ["tokens", width]));
    const bias = spans && graph.op("Mul", [strengths(), spans]);
    ({ context, attention } = graph.attend(cross, [graph.linear(`${cross}.query`, normed), ...memory], bias));
    x = graph.feedForward(`decoder.${layer}.2`, graph.add(x, context));
  }
  x = graph.norm("decoder_norm", x);
  graph.output("generated", graph.op("Softmax", [graph.linear("generator", graph.linear("projection", x))]));
  if (spans) {
    graph.output("attention", graph.op("ReduceMean", [attention], { axes: [0], keepdims: 0 }));
    graph.output("gate", graph.op("Sigmoid", [graph.linear("gate", embedded, x, context)]));
  }
  return graph.serialize();
}

import { Graph, type Value } from "./graph.js";
import { judgesLeaning, planSizeOf, type Weights } from "./weights.js";

const STATE_SCALE = 4;
/** Where a plan says that the profile is `docs`. */
const DOCS_COLUMN = 1;
/** The share of a needed sentence's words that a summary keeps, for a model of format 1, which does not weigh words. */
const KEPT = 0.65;

/** What pointer.py, salience.py and leaning.py of training/gemini_training/graft define. It is small, and always runs on the CPU. */
export function pointerGraph(weights: Weights): Uint8Array {
  const { trained, width } = weights;
  const graph = new Graph();
  const op = graph.op.bind(graph);
  const parameter = (name: string, owner = "pointer") => graph.widened(trained, `${owner}.${name}`);
  const linear = (name: string, x: Value, owner?: string) => {
    const product = op("com.microsoft.FusedMatMul", [x, parameter(`${name}.weight`, owner)], { transB: 1 });
    return op("Add", [product, parameter(`${name}.bias`, owner)]);
  };
  const gelu = (...terms: Value[]) => op("com.microsoft.Gelu", [op("Sum", terms)]);
  const divide = (x: Value, by: number) => op("Div", [x, graph.scalar(by)]);
  const atLeast = (x: Value, least: number) => op("Max", [x, graph.scalar(least)]);
  const centred = (x: Value) => op("Sub", [x, op("ReduceMean", [x], { axes: [0] })]);

  const states = graph.input("states", ["tokens", width]);
  const members = graph.input("members", ["sentences", "tokens"]);
  const means = op("Div", [op("MatMul", [members, states]), op("ReduceSum", [members, graph.integers(1)])]);
  const hidden = graph.input("hidden", [1, width]);
  const plan = graph.input("plan", [1, planSizeOf(weights)]);
  const history = graph.input("history", ["sentences", "uses"]);

  const apart = centred(means);
  const directions = op("Div", [apart, atLeast(op("ReduceL2", [apart], { axes: [1] }), 1e-6)]);
  const likeness = graph.unsqueeze(op("Gemm", [directions, directions], { transB: 1 }), 2);
  const related = op("Concat", [graph.input("relations", ["sentences", "sentences", "kinds"]), likeness], { axis: 2 });
  const shares = op("Div", [history, atLeast(op("ReduceSum", [history, graph.integers(0)]), 1)]);
  const toHistory = op("Flatten", [op("MatMul", [graph.transpose(shares, 1, 0), graph.transpose(related, 1, 0, 2)])]);
  const logMass = centred(op("Log", [op("Add", [graph.input("mass", ["sentences", "heads"]), graph.scalar(1e-4)])]));

  const features = graph.input("features", ["sentences", "features"]);
  const enlarged = (x: Value) => op("Mul", [x, graph.scalar(STATE_SCALE)]);
  const scaled = enlarged(means);

  const docs = op("Mul", [op("Gather", [plan, graph.integers(DOCS_COLUMN)], { axis: 1 }), parameter("salience.docs")]);
  const alone = gelu(linear("salience.sentence", scaled), linear("salience.features", features), docs);
  const others = linear("salience.others", op("ReduceMean", [alone], { axes: [0] }));
  const together = op("Add", [alone, gelu(linear("salience.own", alone), others)]);
  const salience = linear("salience.score", together);
  graph.output("salience", salience);

  const byToken = (x: Value) => op("Gemm", [members, x], { transA: 1 });
  const needed = byToken(op("Sigmoid", [salience]));
  if (trained.has("pointer.salience.word.weight")) {
    const words = gelu(linear("salience.token", enlarged(states)), byToken(linear("salience.context", together)));
    const chances = op("Sigmoid", [linear("salience.word", words)]);
    const [kept, borrowed] = graph.opWithResults(2, "Split", [chances], { axis: 1 }) as [Value, Value];
    graph.output("uses", op("Add", [op("Mul", [needed, kept]), borrowed]));
  } else graph.output("uses", op("Mul", [needed, graph.scalar(KEPT)]));

  if (judgesLeaning(weights)) {
    const cues = gelu(graph.input("cues", ["tokens", "cues"]), byToken(linear("features", features, "leaning")));
    graph.output("leaning", op("Log", [op("MatMul", [members, op("Exp", [linear("score", cues, "leaning")])])]));
  }

  const x = gelu(
    linear("sentence", scaled),
    linear("features", features),
    divide(linear("state", hidden), 4),
    linear("history", op("Concat", [history, toHistory], { axis: 1 })),
    divide(linear("mass", logMass), 4),
    linear("plan", plan),
  );
  const [choice, generate] = graph.opWithResults(2, "Split", [linear("choice", x)], { axis: 1 }) as [Value, Value];
  const where = op("Gemm", [logMass, op("MatMul", [plan, parameter("mass_weights")]), choice], { transB: 1 });
  const pairs = gelu(graph.unsqueeze(linear("first", x), 1), linear("second", x), linear("relation", related));

  graph.output("stop", linear("stop", op("Concat", [divide(hidden, 4), plan], { axis: 1 })));
  graph.output("where", where);
  graph.output("generate", generate);
  graph.output("partners", op("Add", [linear("partner", pairs), divide(op("LogSoftmax", [where], { axis: 0 }), 2)]));
  return graph.serialize();
}

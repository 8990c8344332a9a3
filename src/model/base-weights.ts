import { SummarizerError } from "../errors.js";
import { widen, widenBfloat16 } from "./float16.js";
import { GPU_BLOCK } from "./graph/products.js";
import { roundRows, transpose } from "./rounding.js";
import { elementCount, type PlannedTensor, Safetensors, writeSafetensors } from "./safetensors.js";

/** A BART's weights, under the names that Transformers gives them. */
export interface Checkpoint {
  has(name: string): boolean;
  tensor(name: string): { shape: number[] };
  values(name: string, dtype: "F32"): Float32Array;
}

type OnBytes = (done: number, total: number) => void;

export const TOKEN_TABLE = "tokens";
export const positionTable = (side: "encoder" | "decoder") => `${side}.positions`;

/** Our name for each linear layer, and BART's for the layers that it holds side by side. */
const LINEARS = {
  qkv: ["self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"],
  self_out: ["self_attn.out_proj"],
  cross_q: ["encoder_attn.q_proj"],
  cross_k: ["encoder_attn.k_proj"],
  cross_v: ["encoder_attn.v_proj"],
  cross_out: ["encoder_attn.out_proj"],
  fc1: ["fc1"],
  fc2: ["fc2"],
};
const NORMS = {
  self_norm: "self_attn_layer_norm",
  cross_norm: "encoder_attn_layer_norm",
  final_norm: "final_layer_norm",
};

/** Writes a BART checkpoint with its matrices in int8, inputs by outputs, as the CPU's kernels take them. */
export async function roundCheckpoint(from: string, to: string, onBytes?: OnBytes): Promise<void> {
  const file = new Safetensors(from);
  const checkpoint: Checkpoint = {
    has: (name) => file.has(name),
    tensor: (name) => file.tensor(name),
    values: (name) => readAsFloat32(file, name),
  };
  await writeSafetensors(to, [...roundedTensors(checkpoint)], onBytes).finally(() => file.close());
}

/** Transformers saves a checkpoint in the precision that it was loaded in, which may differ between tensors. */
function readAsFloat32(file: Safetensors, name: string): Float32Array {
  const dtype: string = file.tensor(name).dtype;
  if (dtype === "F32") return file.values(name, dtype);
  if (dtype === "F16") return widen(file.values(name, dtype));
  if (dtype === "BF16") return widenBfloat16(file.readBfloat16(name));
  throw new SummarizerError(`${name} in ${file.path} has dtype ${dtype}. Save the base as F32, F16 or BF16.`);
}

export function* roundedTensors(checkpoint: Checkpoint): Generator<PlannedTensor> {
  const root = checkpoint.has("model.encoder.embed_positions.weight") ? "model." : "";
  const has = (name: string) => checkpoint.has(`${root}${name}.weight`);
  const copy = (name: string, original: string) => joined(checkpoint, name, [root + original]);
  const norm = (name: string, original: string) =>
    ["weight", "bias"].map((part) => copy(`${name}.${part}`, `${original}.${part}`));

  // The three token tables are one tensor, which a checkpoint holds under any of their names.
  yield copy(TOKEN_TABLE, `${["encoder.embed_tokens", "decoder.embed_tokens"].find(has) ?? "shared"}.weight`);
  for (const side of ["encoder", "decoder"] as const) {
    yield copy(positionTable(side), `${side}.embed_positions.weight`);
    yield* norm(`${side}.norm`, `${side}.layernorm_embedding`);
    for (let index = 0; has(`${side}.layers.${index}.fc1`); index++) {
      const layer = `${side}.layers.${index}`;
      const belongs = ([name]: [string, unknown]) => side === "decoder" || !name.startsWith("cross");
      for (const [name, original] of Object.entries(NORMS).filter(belongs)) {
        yield* norm(`${layer}.${name}`, `${layer}.${original}`);
      }
      for (const [name, originals] of Object.entries(LINEARS).filter(belongs)) {
        const parts = (part: string) => originals.map((original) => `${root}${layer}.${original}.${part}`);
        yield* rounded(joined(checkpoint, `${layer}.${name}`, parts("weight")));
        yield joined(checkpoint, `${layer}.${name}.bias`, parts("bias"));
      }
    }
  }
}

interface FloatTensor extends PlannedTensor {
  values: () => Float32Array;
}

/** Tensors of one shape, one below the other. */
function joined(file: Checkpoint, name: string, parts: string[]): FloatTensor {
  const [height = 0, ...rest] = file.tensor(parts[0]!).shape;
  const shape = [height * parts.length, ...rest];
  const values = () => {
    const all = new Float32Array(elementCount(shape));
    parts.forEach((part, index) => all.set(file.values(part, "F32"), (index * all.length) / parts.length));
    return all;
  };
  return { name, dtype: "F32", shape, values };
}

function rounded({ name, shape: [outputs = 0, inputs = 0], values }: FloatTensor): PlannedTensor[] {
  let scales: Float32Array;
  const weights = () => {
    const rows = roundRows(values(), inputs);
    scales = rows.scales;
    return transpose(rows.rounded, inputs);
  };
  return [
    { name: `${name}.weight`, dtype: "I8", shape: [inputs, outputs], values: weights },
    { name: `${name}.scale`, dtype: "F32", shape: [outputs], values: () => scales },
  ];
}

/** Writes the same rounded weights as `MatMulNBits` takes them: outputs by blocks of inputs, offset by 128. */
export async function arrangeForGpu(from: string, to: string, onBytes?: OnBytes): Promise<void> {
  const file = new Safetensors(from);
  const tensors = [...file.tensors].flatMap(([name, { dtype, shape }]): PlannedTensor[] => {
    if (name === TOKEN_TABLE || name.endsWith(".positions") || name.endsWith(".scale")) return [];
    if (dtype !== "I8") return [joined(file, name, [name])];
    const [inputs = 0, outputs = 0] = shape;
    const blocks = inputs / GPU_BLOCK;
    const scale = name.replace(/weight$/, "scale");
    const weights = () => transpose(file.values(name, "I8"), outputs).map((weight) => weight ^ 0x80);
    const scales = () => {
      const byOutput = file.values(scale, "F32");
      return new Float32Array(outputs * blocks).map((_, at) => byOutput[Math.floor(at / blocks)]!);
    };
    return [
      { name, dtype: "U8", shape: [outputs, blocks, GPU_BLOCK], values: weights },
      { name: scale, dtype: "F32", shape: [outputs, blocks], values: scales },
    ];
  });
  await writeSafetensors(to, tensors, onBytes).finally(() => file.close());
}

import { basename } from "node:path";
import proto from "onnx-proto";
import { widen } from "../float16.js";
import type { Safetensors } from "../safetensors.js";

const { AttributeProto, ModelProto, TensorProto } = proto.onnx;
const DATA_TYPES = {
  F32: TensorProto.DataType.FLOAT,
  F16: TensorProto.DataType.FLOAT16,
  I8: TensorProto.DataType.INT8,
  U8: TensorProto.DataType.UINT8,
  I64: TensorProto.DataType.INT64,
};
const OPERATOR_SETS = [
  { domain: "", version: 17 },
  { domain: "com.microsoft", version: 1 },
];

/** The name of a tensor in a graph. The empty name leaves an optional input out. */
export type Value = string;
type Attribute = number | number[] | string | { float: number };
type Shape = readonly (number | string)[];

function attribute(name: string, value: Attribute): proto.onnx.IAttributeProto {
  if (typeof value === "number") return { name, type: AttributeProto.AttributeType.INT, i: value };
  if (typeof value === "string") return { name, type: AttributeProto.AttributeType.STRING, s: Buffer.from(value) };
  if (Array.isArray(value)) return { name, type: AttributeProto.AttributeType.INTS, ints: value };
  return { name, type: AttributeProto.AttributeType.FLOAT, f: value.float };
}

/** An ONNX graph under construction. */
export class Graph {
  private readonly nodes: proto.onnx.INodeProto[] = [];
  private readonly initializers = new Map<Value, proto.onnx.ITensorProto>();
  private readonly inputs: proto.onnx.IValueInfoProto[] = [];
  private readonly outputs = new Map<Value, string>();

  /** Sizes that vary are given by name. */
  input(name: string, shape: Shape, type: keyof typeof DATA_TYPES = "F32"): Value {
    const dim = shape.map((size) => (typeof size === "number" ? { dimValue: size } : { dimParam: size }));
    this.inputs.push({ name, type: { tensorType: { elemType: DATA_TYPES[type], shape: { dim } } } });
    return name;
  }

  /** Makes a node's float32 result an output of the graph. */
  output(name: string, value: Value): void {
    this.outputs.set(value, name);
  }

  /** Adds a node. Operators of onnxruntime's own are named as `com.microsoft.Gelu`. */
  op(operator: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.opWithResults(1, operator, inputs, attributes)[0]!;
  }

  opWithResults(count: number, operator: string, input: Value[], attributes: Record<string, Attribute> = {}): Value[] {
    const dot = operator.lastIndexOf(".");
    const opType = operator.slice(dot + 1);
    const output = Array.from({ length: count }, (_, index) => `${opType}${this.nodes.length}:${index}`);
    this.nodes.push({
      opType,
      domain: operator.slice(0, Math.max(dot, 0)),
      input,
      output,
      attribute: Object.entries(attributes).map(([name, value]) => attribute(name, value)),
    });
    return output;
  }

  scalar(value: number): Value {
    return this.constant(`float ${value}`, "F32", Float32Array.of(value), []);
  }

  byte(value: number): Value {
    return this.constant(`byte ${value}`, "U8", Uint8Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.constant(`integers ${values.join()}`, "I64", BigInt64Array.from(values, BigInt), [values.length]);
  }

  /** A tensor that the runtime reads from its file, by itself. */
  stored(file: Safetensors, name: string): Value {
    const { dtype, shape, offset, length } = file.tensor(name);
    const place = { location: basename(file.path), offset, length };
    this.initializers.set(name, {
      name,
      dataType: DATA_TYPES[dtype],
      dims: shape,
      dataLocation: TensorProto.DataLocation.EXTERNAL,
      externalData: Object.entries(place).map(([key, value]) => ({ key, value: String(value) })),
    });
    return name;
  }

  /** A float16 tensor that is copied into the graph, as float32. */
  widened(file: Safetensors, name: string, shape = file.tensor(name).shape): Value {
    return this.constant(name, "F32", widen(file.values(name, "F16")), shape);
  }

  unsqueeze(value: Value, axis: number): Value {
    return this.op("Unsqueeze", [value, this.integers(axis)]);
  }

  /** A size of 0 keeps the axis and its name. The runtime plans memory far faster, and better, for sizes with names. */
  reshape(value: Value, ...shape: number[]): Value {
    return this.op("Reshape", [value, this.integers(...shape)]);
  }

  transpose(value: Value, ...perm: number[]): Value {
    return this.op("Transpose", [value], { perm });
  }

  serialize(): Uint8Array {
    const rename = (values?: Value[] | null) => values?.map((value) => this.outputs.get(value) ?? value);
    const graph = {
      name: "gemini",
      node: this.nodes.map((node) => ({ ...node, input: rename(node.input), output: rename(node.output) })),
      initializer: [...this.initializers.values()],
      input: this.inputs,
      output: [...this.outputs.values()].map((name) => ({ name, type: { tensorType: { elemType: DATA_TYPES.F32 } } })),
    };
    return ModelProto.encode({ irVersion: 8, opsetImport: OPERATOR_SETS, graph }).finish();
  }

  constant(name: Value, type: keyof typeof DATA_TYPES, values: ArrayBufferView, shape: readonly number[]) {
    const rawData = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.initializers.set(name, { name, dataType: DATA_TYPES[type], dims: [...shape], rawData });
    return name;
  }
}

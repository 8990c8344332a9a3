import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { crc32 } from "node:zlib";
import { partialPath } from "./pinned-file.js";

const ARRAYS = { F32: Float32Array, F16: Uint16Array, I8: Int8Array, U8: Uint8Array };
const LENGTH_BYTES = 8;
const LONGEST_HEADER = 100_000_000;
const ALIGNMENT = 64;

export interface TensorType {
  dtype: keyof typeof ARRAYS;
  shape: number[];
}

/** A tensor and where its bytes lie, counted from the start of the file. */
export interface StoredTensor extends TensorType {
  offset: number;
  length: number;
}

type Table = Record<string, TensorType & { data_offsets: [number, number] }>;

export const elementCount = (shape: readonly number[]) => shape.reduce((product, size) => product * size, 1);
const byteLength = ({ dtype, shape }: TensorType) => elementCount(shape) * ARRAYS[dtype].BYTES_PER_ELEMENT;

// The checksum covers the table and then the data. It guards against accidents, and is quick enough for every start.
const tableChecksum = (table: Table) => crc32(JSON.stringify(table));
const hex = (sum: number) => sum.toString(16).padStart(8, "0");

/** Reads a safetensors file one tensor at a time, so that a checkpoint is never in memory whole. */
export class Safetensors {
  readonly tensors = new Map<string, StoredTensor>();
  private readonly descriptor: number;
  private start = 0;
  private table: Table = {};
  private checksum?: string;

  constructor(readonly path: string) {
    this.descriptor = openSync(path, "r");
    try {
      this.readHeader();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  has(name: string): boolean {
    return this.tensors.has(name);
  }

  tensor(name: string): StoredTensor {
    const tensor = this.tensors.get(name);
    if (!tensor) throw new Error(`${this.path} has no tensor ${name}`);
    return tensor;
  }

  values<Type extends keyof typeof ARRAYS>(name: string, dtype: Type): InstanceType<(typeof ARRAYS)[Type]> {
    const tensor = this.typed(name, dtype);
    const array = new ARRAYS[dtype](elementCount(tensor.shape)) as InstanceType<(typeof ARRAYS)[Type]>;
    return this.read(array, tensor.offset);
  }

  /** The bits of a bfloat16 tensor. Only checkpoints have that dtype, so `TensorType` omits it. */
  readBfloat16(name: string): Uint16Array {
    const { shape, offset, length } = this.typed(name, "BF16");
    if (length !== 2 * elementCount(shape)) throw new Error(`${this.path} is damaged at ${name}`);
    return this.read(new Uint16Array(length / 2), offset);
  }

  /** Some rows of a float32 matrix. */
  rows(name: string, indices: readonly number[]): Float32Array {
    const { shape, offset } = this.typed(name, "F32");
    const [height = 0, width = 0] = shape;
    const rows = new Float32Array(indices.length * width);
    indices.forEach((index, row) => {
      if (!(index >= 0 && index < height)) throw new RangeError(`${name} has no row ${index}`);
      this.read(rows.subarray(row * width, (row + 1) * width), offset + index * width * rows.BYTES_PER_ELEMENT);
    });
    return rows;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  /** Whether the file is as it was written. One without a checksum has only its header to go by. */
  async matchesChecksum(): Promise<boolean> {
    if (this.checksum === undefined) return true;
    const file = await open(this.path);
    try {
      const buffer = Buffer.alloc(1 << 20);
      let sum = tableChecksum(this.table);
      for (let at = this.start; ;) {
        const { bytesRead } = await file.read(buffer, 0, buffer.length, at);
        if (!bytesRead) return hex(sum) === this.checksum;
        sum = crc32(buffer.subarray(0, bytesRead), sum);
        at += bytesRead;
      }
    } finally {
      await file.close();
    }
  }

  private typed(name: string, dtype: string): StoredTensor {
    const tensor = this.tensor(name);
    if (tensor.dtype !== dtype) throw new Error(`${name} in ${this.path} is ${tensor.dtype}, not ${dtype}`);
    return tensor;
  }

  private readHeader(): void {
    const { size } = fstatSync(this.descriptor);
    const start = LENGTH_BYTES + Number(this.read(Buffer.alloc(LENGTH_BYTES), 0).readBigUInt64LE());
    if (start > Math.min(size, LONGEST_HEADER)) throw new Error(`${this.path} is not a safetensors file`);
    const json = this.read(Buffer.alloc(start - LENGTH_BYTES), LENGTH_BYTES).toString();
    const { __metadata__, ...table } = JSON.parse(json) as Table & { __metadata__?: { crc32?: string } };
    [this.start, this.table, this.checksum] = [start, table, __metadata__?.crc32];

    // The format has tensors fill the rest of the file, with no gap and no overlap.
    const inOrder = Object.entries(this.table).sort(
      ([, { data_offsets: a }], [, { data_offsets: b }]) => a[0] - b[0] || a[1] - b[1],
    );
    let offset = start;
    for (const [name, { dtype, shape, data_offsets: offsets }] of inOrder) {
      const length = offsets[1] - offsets[0];
      // A checkpoint may also hold tensors of types that are never read.
      const fitsShape = !Object.hasOwn(ARRAYS, dtype) || length === byteLength({ dtype, shape });
      if (start + offsets[0] !== offset || !fitsShape) throw new Error(`${this.path} is damaged at ${name}`);
      this.tensors.set(name, { dtype, shape, offset, length });
      offset += length;
    }
    if (offset !== size) throw new Error(`${this.path} is ${offset > size ? "cut short" : "too long"}`);
  }

  private read<View extends NodeJS.ArrayBufferView>(into: View, position: number): View {
    const count = readSync(this.descriptor, into, 0, into.byteLength, position);
    if (count < into.byteLength) throw new Error(`${this.path} is cut short`);
    return into;
  }
}

export async function isSoundSafetensors(path: string): Promise<boolean> {
  try {
    const file = new Safetensors(path);
    return await file.matchesChecksum().finally(() => file.close());
  } catch {
    return false;
  }
}

/** A tensor whose values are made only when its turn comes to be written. */
export interface PlannedTensor extends TensorType {
  name: string;
  values: () => NodeJS.ArrayBufferView;
}

/** Writes the tensors one by one, with a checksum. The file gets its name only once it is whole and on the disk. */
export async function writeSafetensors(
  path: string,
  tensors: readonly PlannedTensor[],
  onBytes?: (done: number, total: number) => void,
): Promise<void> {
  const table: Table = {};
  let total = 0;
  for (const { name, dtype, shape } of tensors) {
    table[name] = { dtype, shape, data_offsets: [total, (total += byteLength({ dtype, shape }))] };
  }
  let sum = tableChecksum(table);
  function* parts() {
    yield encodeHeader(table, 0);
    let done = 0;
    for (const tensor of tensors) {
      const { buffer, byteOffset, byteLength: length } = tensor.values();
      const bytes = new Uint8Array(buffer, byteOffset, length);
      // Node's crc32 starts afresh when it is given no bytes.
      if (length) sum = crc32(bytes, sum);
      yield bytes;
      onBytes?.((done += length), total);
    }
  }
  try {
    await writeFile(partialPath(path), parts());
    await writeFile(partialPath(path), encodeHeader(table, sum), { flag: "r+", flush: true });
    await rename(partialPath(path), path);
  } finally {
    await rm(partialPath(path), { force: true });
  }
}

function encodeHeader(table: Table, checksum: number): Buffer {
  const json = JSON.stringify({ __metadata__: { crc32: hex(checksum) }, ...table });
  const bytes = Buffer.alloc(Math.ceil((LENGTH_BYTES + Buffer.byteLength(json)) / ALIGNMENT) * ALIGNMENT, " ");
  bytes.writeBigUInt64LE(BigInt(bytes.length - LENGTH_BYTES));
  bytes.write(json, LENGTH_BYTES);
  return bytes;
}

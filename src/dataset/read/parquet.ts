import {
  asyncBufferFromFile,
  type FileMetaData,
  parquetMetadataAsync,
  parquetReadObjects,
  parquetSchema,
  type SchemaTree,
  toJson,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import { SummarizerError } from "../../errors.js";
import type { Entry, Reading } from "./entry.js";

/** Reads one row group at a time. `defaultFields` are added to each row that lacks them. */
export function readParquet(path: string, defaultFields: object = {}): Reading {
  let fraction = 0;
  async function* entries(): AsyncGenerator<Entry> {
    try {
      const file = await asyncBufferFromFile(path);
      const metadata = await parquetMetadataAsync(file);
      if (!agreesWithFile(metadata, file.byteLength)) throw new Error("its footer is damaged");
      let done = 0;
      for (const group of metadata.row_groups) {
        const rowEnd = done + Number(group.num_rows);
        for (const row of await parquetReadObjects({ file, metadata, compressors, rowStart: done, rowEnd })) {
          fraction = ++done / Number(metadata.num_rows);
          yield { where: `${path}, row ${done}`, json: serialize({ ...defaultFields, ...row }) };
        }
      }
    } catch (error) {
      throw new SummarizerError(`Cannot read ${path} as Parquet (${(error as Error).message}). Export it again.`);
    }
  }
  return { entries: entries(), fraction: () => fraction, files: [path], inputFormat: "Parquet" };
}

/** hyparquet takes the footer on trust, and a wrong one leaves rejections that no caller can catch. */
function agreesWithFile(metadata: FileMetaData, size: number): boolean {
  const leaves = ({ path, children }: SchemaTree): string[] =>
    children.length ? children.flatMap(leaves) : [path.join()];
  const paths = leaves(parquetSchema(metadata));
  const rows = metadata.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  return (
    rows === Number(metadata.num_rows) &&
    metadata.row_groups.every(({ columns }) =>
      paths.every((path, at) => {
        const chunk = columns[at]?.meta_data;
        const start = Number(chunk?.dictionary_page_offset || chunk?.data_page_offset);
        const length = Number(chunk?.total_compressed_size);
        return chunk?.path_in_schema.join() === path && start >= 0 && length >= 0 && start + length <= size;
      }),
    )
  );
}

/** A 64-bit id keeps all its digits. */
function serialize(row: Record<string, unknown>): string {
  const fields = Object.entries(row).map(
    ([name, value]) => `${JSON.stringify(name)}:${typeof value === "bigint" ? value : JSON.stringify(toJson(value))}`,
  );
  return `{${fields.join(",")}}`;
}

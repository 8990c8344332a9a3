import { fstatSync, statSync, type BigIntStats } from "node:fs";
import { mkdir, open, realpath, rename, rm, type FileHandle } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { SummarizerError, UsageError } from "../errors.js";
import { checkSoleClaim, createPartPath } from "./output-claim.js";

/** Claims all outputs or none. Refuses one that is an input or another output, under any name, or not a regular file. */
export async function claimOutputs(
  inputs: readonly string[],
  outputs: readonly string[],
  overwrite = true,
): Promise<OutputFile[]> {
  const usedIds = new Set(inputs.map((input) => getFileId(statFile(input)) ?? input));
  const paths = await Promise.all(outputs.map(resolveOutputPath));
  for (const [index, output] of outputs.entries()) {
    const stats = statFile(paths[index]!);
    if (/^$|[\\/]$/.test(output) || stats?.isFile() === false)
      throw new UsageError(`${output || '""'} is a directory or a device. Name a file to write.`);
    const id = getFileId(stats) ?? paths[index]!;
    if (usedIds.has(id))
      throw new UsageError(`Writing ${output} would replace a file of this run. Choose another name.`);
    usedIds.add(id);
  }
  const files: OutputFile[] = [];
  try {
    for (const [index, name] of outputs.entries()) files.push(await OutputFile.claim(name, paths[index]!, overwrite));
    return files;
  } catch (error) {
    await Promise.all(files.map((file) => file.discard()));
    throw error;
  }
}

/** A value that changes when the file is written or replaced. Undefined if there is no file. */
export function getFileVersion(path: string): string | undefined {
  const stats = statFile(path);
  return stats && `${stats.ino}:${stats.size}:${stats.mtimeNs}`;
}

/** `-` is standard input, which the shell may have opened on a file. */
function statFile(path: string): BigIntStats | undefined {
  try {
    return path === "-" ? fstatSync(0, { bigint: true }) : statSync(path, { bigint: true });
  } catch {
    // Any fault of the path shows when it is written to.
    return undefined;
  }
}

function getFileId(stats: BigIntStats | undefined): string | undefined {
  return stats?.ino ? `${stats.dev}:${stats.ino}` : undefined;
}

/** The real path that a write would reach once missing directories are created, as in `missing/../a.jsonl`. */
async function resolveOutputPath(path: string): Promise<string> {
  try {
    return await realpath(path);
  } catch {
    if (dirname(path) === path) return path;
    const resolved = join(await resolveOutputPath(dirname(path)), basename(path));
    return realpath(resolved).catch(() => resolved);
  }
}

/** A file that appears under its name only when it is whole. It is gzipped if its name says so. */
export class OutputFile {
  private claimedVersion: string | undefined;

  private constructor(
    private readonly name: string,
    private readonly path: string,
    private readonly temporary: string,
    private readonly handle: FileHandle,
  ) {}

  static async claim(name: string, path: string, overwrite: boolean): Promise<OutputFile> {
    const temporary = createPartPath(path);
    const file = await writing(name, async () => {
      await mkdir(dirname(path), { recursive: true });
      // A private file stays private when it is replaced.
      const stats = statFile(path);
      return new OutputFile(name, path, temporary, await open(temporary, "wx", stats && Number(stats.mode & 0o777n)));
    });
    try {
      await checkSoleClaim(path, temporary);
      file.claimedVersion = getFileVersion(path);
      if (file.claimedVersion && !overwrite)
        throw new SummarizerError(`${name} exists. Move it or choose another name.`);
      return file;
    } catch (error) {
      await file.discard();
      throw error;
    }
  }

  async append(data: string | Uint8Array): Promise<void> {
    // Gzip members that follow one another are one valid file.
    const bytes = /\.gz$/i.test(this.name) ? await promisify(gzip)(data, { level: 3 }) : data;
    await writing(this.name, () => this.handle.appendFile(bytes));
  }

  /** If another program wrote the file during the run, both versions are kept. */
  async commit(): Promise<void> {
    const conflictPath = await writing(this.name, async () => {
      await this.handle.sync();
      await this.handle.close();
      const hasChanged = ![undefined, this.claimedVersion].includes(getFileVersion(this.path));
      const otherPath = hasChanged ? this.temporary.replace(/part$/, "new") : undefined;
      await rename(this.temporary, otherPath ?? this.path);
      return otherPath;
    });
    if (conflictPath)
      throw new SummarizerError(`${this.name} changed during the run and was kept. The new output is ${conflictPath}.`);
  }

  /** Does nothing after `commit`. */
  async discard(): Promise<void> {
    await this.handle.close();
    await rm(this.temporary, { force: true });
  }
}

/** Commits every file, even if one fails, so that no finished output is discarded. */
export async function commitOutputs(files: readonly OutputFile[]): Promise<void> {
  const results = await Promise.allSettled(files.map((file) => file.commit()));
  const messages = results.flatMap((result) => (result.status === "rejected" ? (result.reason as Error).message : []));
  if (messages.length) throw new SummarizerError(messages.join(" "));
}

export async function writing<Result>(path: string, action: () => Promise<Result>): Promise<Result> {
  try {
    return await action();
  } catch (error) {
    throw new SummarizerError(
      `Cannot write ${path} (${(error as Error).message}). Check its path, permissions and free space.`,
    );
  }
}

import { createHash } from "node:crypto";
import { readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeFile } from "atomically";

/** Part of every file name. It must never change, or stored values are not found: a value records its own layout. */
const KEY_PREFIX = "1 ";

/** Small values that outlive the server, one file each. They quote documents, so only their owner may read them. */
export class Storage {
  private writes: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly directory: string,
    private readonly log: (line: string) => void,
  ) {}

  /** Returns undefined if there is no value. Throws a SyntaxError if its file is not JSON. */
  async read(key: string): Promise<unknown> {
    await this.writes;
    return this.readValue(key);
  }

  /** Writes in the background, in order. `undefined` removes the value. */
  write(key: string, value: unknown): void {
    void this.enqueueWrite(() => this.writeValue(key, value));
  }

  /** `mapValue` gets undefined if the value is missing or not JSON. */
  update(key: string, mapValue: (value: unknown) => unknown): void {
    void this.enqueueWrite(async () =>
      this.writeValue(key, mapValue(await this.readValue(key).catch(() => undefined))),
    );
  }

  /** Returns false if `oldKey` has no value, or if the move failed. */
  move(oldKey: string, newKey: string): Promise<boolean> {
    return this.enqueueWrite(() => rename(this.getPath(oldKey), this.getPath(newKey)));
  }

  async flush(): Promise<void> {
    await this.writes;
  }

  private enqueueWrite(operation: () => Promise<void>): Promise<boolean> {
    return (this.writes = this.writes.then(operation).then(
      () => true,
      (error: unknown) => {
        const { code, message } = error as NodeJS.ErrnoException;
        if (code !== "ENOENT") this.log(`Could not write to ${this.directory}: ${message}`);
        return false;
      },
    ));
  }

  private async readValue(key: string): Promise<unknown> {
    const json = await readFile(this.getPath(key), "utf8").catch(() => undefined);
    return json === undefined ? undefined : JSON.parse(json);
  }

  private writeValue(key: string, value: unknown): Promise<void> {
    if (value === undefined) return rm(this.getPath(key), { force: true });
    return writeFile(this.getPath(key), JSON.stringify(value), { mode: 0o600, fsync: false });
  }

  private getPath(key: string): string {
    const hash = createHash("sha256").update(KEY_PREFIX + key);
    return join(this.directory, `${hash.digest("hex").slice(0, 32)}.json`);
  }
}

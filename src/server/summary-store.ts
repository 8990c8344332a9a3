import { existsSync } from "node:fs";
import { URI } from "vscode-uri";
import { z } from "zod";
import type { KeptSummary } from "./open-document.js";
import type { Storage } from "./storage.js";
import { decodeSummary, encodeSummary, hashContent, type StoredSummary } from "./stored-summary.js";

/** Maps the URI of each summarized file to the hash of its text. It identifies a file that was moved by another program. */
const INDEX_KEY = "content hashes";
const indexSchema = z.record(z.string(), z.string()).catch({});

/** The stored summaries, by the URI of their document. */
export class SummaryStore {
  constructor(private readonly storage: Storage) {}

  /** Throws if the stored value is not a valid summary. */
  async readSummary(uri: string): Promise<StoredSummary | undefined> {
    const record = await this.storage.read(uri);
    return record === undefined ? undefined : decodeSummary(record);
  }

  writeSummary(uri: string, summary: KeptSummary, text: string): void {
    const contentHash = hashContent(text);
    this.storage.write(uri, encodeSummary({ summary, contentHash }));
    if (existsOnDisk(uri)) this.updateIndex((index) => index.set(uri, contentHash));
  }

  removeSummary(uri: string): void {
    this.storage.write(uri, undefined);
    this.updateIndex((index) => index.delete(uri));
  }

  /** Returns false if `oldUri` has no summary. */
  moveSummary(oldUri: string, newUri: string): Promise<boolean> {
    this.updateIndex((index) => {
      const contentHash = index.get(oldUri);
      if (contentHash && index.delete(oldUri)) index.set(newUri, contentHash);
    });
    return this.storage.move(oldUri, newUri);
  }

  /** The URI of a summarized file that had this `text` and no longer exists. */
  async findMovedFile(text: string): Promise<string | undefined> {
    const entries = Object.entries(indexSchema.parse(await this.storage.read(INDEX_KEY).catch(() => undefined)));
    if (!entries.length || !text) return undefined;
    const contentHash = hashContent(text);
    return entries.find(([uri, hash]) => hash === contentHash && !existsOnDisk(uri))?.[0];
  }

  private updateIndex(mutateIndex: (index: Map<string, string>) => unknown): void {
    this.storage.update(INDEX_KEY, (value) => {
      const index = new Map(Object.entries(indexSchema.parse(value)));
      mutateIndex(index);
      return index.size ? Object.fromEntries(index) : undefined;
    });
  }
}

function existsOnDisk(uri: string): boolean {
  const { scheme, fsPath } = URI.parse(uri);
  return scheme === "file" && existsSync(fsPath);
}

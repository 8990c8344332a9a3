import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { LineKind } from "../../src/server/protocol.js";

export interface LineSpec {
  kind: LineKind;
  text: string;
  sources: string[];
}

/** A summary of `documentText` as version 0.1.0 stored it. It does not depend on a model's wording. */
export function createLayout1Summary(documentText: string, specs: LineSpec[]) {
  const lines = specs.map(({ kind, text, sources }, index) => ({
    id: index + 1,
    seen: [],
    text,
    style: kind === "generate" ? kind : "rewrite",
    quoted: kind === "quoted",
    section: null,
    fusionIndex: 0.1,
    recall: 0.9,
    scatter: 0.1,
    unsupported: [],
    sources: sources.map((source) => {
      const start = documentText.indexOf(source);
      return { number: 1, text: source, start, end: start + source.length };
    }),
  }));
  return { lines, sections: false };
}

/** Writes `content` under the file name that version 0.1.0 used for `uri`, and returns the path. */
export function writeStoredSummary(directory: string, uri: string, content: string): string {
  const path = join(directory, `${createHash("sha256").update(`1 ${uri}`).digest("hex").slice(0, 32)}.json`);
  mkdirSync(directory, { recursive: true });
  writeFileSync(path, content);
  return path;
}

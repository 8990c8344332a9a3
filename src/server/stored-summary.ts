import { createHash } from "node:crypto";
import { z } from "zod";
import { SummarizerError } from "../errors.js";
import type { KeptSummary } from "./open-document.js";

/** Layout 2 adds `layout` and `contentHash` to layout 1. */
const LAYOUT = 2;

export interface StoredSummary {
  summary: KeptSummary;
  /** The hash of the text that the summary's offsets refer to. */
  contentHash?: string;
}

const rangeShape = { start: z.uint32(), end: z.uint32() };
const sourceSchema = z.looseObject({
  ...rangeShape,
  number: z.uint32(),
  text: z.string(),
  changed: z.boolean().optional(),
});
const lineSchema = z.looseObject({
  id: z.uint32(),
  text: z.string(),
  seen: z.array(z.string()),
  style: z.enum(["rewrite", "generate"]),
  quoted: z.boolean(),
  section: z.string().nullable(),
  fusionIndex: z.number(),
  recall: z.number(),
  scatter: z.number(),
  unsupported: z.array(z.string()),
  sources: z.array(sourceSchema).min(1),
});
const recordSchema = z.looseObject({
  layout: z.literal([1, LAYOUT]).optional(),
  contentHash: z.string().optional(),
  lines: z.array(lineSchema),
  weights: z.array(sourceSchema.extend({ weight: z.number() })).optional(),
  scope: z.object(rangeShape).optional(),
  sections: z.boolean(),
  provisional: z.boolean().optional(),
  note: z.string().optional(),
});

export function hashContent(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}

export function encodeSummary({ summary, contentHash }: StoredSummary): unknown {
  return { ...summary, layout: LAYOUT, contentHash };
}

export function decodeSummary(record: unknown): StoredSummary {
  const { data, error } = recordSchema.safeParse(record);
  if (data) {
    const { contentHash, ...summary } = data;
    return { summary, contentHash };
  }
  const { path, message } = error.issues[0]!;
  throw new SummarizerError(
    path[0] === "layout"
      ? "It has a layout that this version does not read. Update GEMINI."
      : `The value of ${z.core.toDotPath(path) || "the record"} is not valid (${message}).`,
  );
}

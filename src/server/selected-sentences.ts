import type { Range, SourceSentence } from "../text/document.js";
import type { OpenDocument } from "./open-document.js";
import { touches, type Revision } from "./revision.js";
import { kindOf, liveSources } from "./traced-line.js";
import type { WorkerProcess } from "./worker-process.js";

const BYTE_ORDER_MARK_LENGTH = 1;

/** Code actions are requested on every cursor movement, so each revision is parsed once. */
const sentenceCache = new WeakMap<OpenDocument, { revision: Revision; sentences: SourceSentence[] }>();

/**
 * The sentences that `selection` touches, with ranges in the returned revision. A selection that touches none, such as
 * a cursor on a list marker, selects the nearest sentence on its line.
 */
export async function findSelectedSentences(worker: WorkerProcess, document: OpenDocument, selection: Range) {
  const { revision } = document;
  const lineRange = document.offsets(document.text.getLineRange(document.text.positionAt(selection.start).line));
  let cached = sentenceCache.get(document);
  if (cached?.revision !== revision) {
    const { value: content, revision: parsedRevision } = document.snapshot();
    const shift = parsedRevision === revision ? 0 : BYTE_ORDER_MARK_LENGTH;
    const parsed = await worker.run("listSentences", { content });
    const sentences = parsed.map((one) => ({ ...one, start: one.start + shift, end: one.end + shift }));
    sentenceCache.set(document, (cached = { revision, sentences }));
  }
  const touched = cached.sentences.filter((sentence) => touches(selection, sentence));
  if (touched.length) return { sentences: touched, revision };
  const onLine = cached.sentences.filter((sentence) => lineRange.start < lineRange.end && touches(lineRange, sentence));
  const nearest = onLine.find(({ start }) => start >= selection.start) ?? onLine.at(-1);
  return { sentences: nearest ? [nearest] : [], revision };
}

/** The index of the summary line that rewrites or quotes the sentence at `range`, or -1. */
export function findLineOfSentence({ lines }: OpenDocument, range: Range): number {
  return lines.findIndex(
    (line) => kindOf(line) !== "generate" && liveSources(line).some((source) => touches(range, source)),
  );
}

import type { Document, Range, Sentence } from "../text/document.js";

/** A document without what its author has struck out. The sentences that remain keep their numbers and ranges. */
export function withoutStruck(document: Document): Document {
  if (!document.sentences.some(({ struck }) => struck.length)) return document;
  return { ...document, sentences: document.sentences.flatMap((one) => (one.struck.length ? remainder(one) : one)) };
}

function remainder(sentence: Sentence): Sentence[] {
  const { text, struck } = sentence;
  const gone = new Uint8Array(text.length);
  for (const { start, end } of struck) gone.fill(1, start - Number(text[start - 1] === " "), end);
  let kept = "";
  const movedTo = Array.from(gone, (isGone, at) => {
    const to = kept.length;
    if (!isGone && (to || text[at] !== " ")) kept += text.charAt(at);
    return to;
  });
  const move = (ranges: Range[]) =>
    ranges
      .map(({ start, end }) => ({ start: movedTo[start] ?? kept.length, end: movedTo[end] ?? kept.length }))
      .filter(({ start, end }) => start < end);
  const marks = { code: move(sentence.code), links: move(sentence.links), strong: move(sentence.strong), struck: [] };
  return /[\p{L}\p{N}]/u.test(kept) ? [{ ...sentence, ...marks, text: kept }] : [];
}

import { group, least } from "d3-array";
import type { Document } from "../../text/document.js";
import { lastAtMost } from "../../text/sorted.js";
import type { KeptSummary } from "../open-document.js";
import type { Source } from "../traced-line.js";
import { findEditedByRange, findEditedByText } from "./edited-source.js";

/**
 * Finds a summary's sentences in a newly parsed document, however they were moved, rewrapped or edited.
 * `hasValidOffsets` is false if the text was changed while it was not open.
 */
export function relocate(summary: KeptSummary, { sentences }: Document, hasValidOffsets = true): KeptSummary {
  const byText = group(sentences, ({ text }) => text);
  const starts = sentences.map(({ start }) => start);

  function locate<T extends Source>(source: T): T {
    const near = sentences.slice(lastAtMost(starts, source.start), lastAtMost(starts, source.end) + 1);
    const same =
      near.find(({ text, start }) => text === source.text && start === source.start) ??
      least(byText.get(source.text) ?? [], ({ start }) => Math.abs(start - source.start));
    const findEdited = () =>
      hasValidOffsets
        ? findEditedByRange(source, near)
        : findEditedByText(source, sentences, lastAtMost(starts, source.start));
    // The weight of an edited sentence is not shown, so it needs no search.
    const found = same ?? ("weight" in source ? undefined : findEdited());
    if (!found) return { ...source, end: source.start, changed: true };
    return { ...source, number: found.number, start: found.start, end: found.end, changed: !same };
  }

  const lines = summary.lines.map((line) => ({ ...line, sources: line.sources.map(locate) }));
  return { ...summary, lines, weights: summary.weights?.map(locate) };
}

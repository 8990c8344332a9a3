import { stem } from "../../metrics/stem.js";
import { tokenize } from "../../text/tokens.js";
import { markup, type Markup } from "./html.js";
import type { Example } from "./tally.js";

const LONGEST_QUOTATION = 1500;

/** A summary sentence beside its sources, with the words that they share marked on both sides. */
export function renderExample({ record, where, id, label }: Example): Markup {
  const { style, source, sourceText, evidence, text } = label;
  const others = evidence.filter(({ index }) => index !== source);
  const sources = source === null || sourceText === null ? others : [{ index: source, text: sourceText }, ...others];
  const quotations = sources.map(
    ({ index, text: sentence }) =>
      markup`<p><small>${index === source ? "Source" : "Evidence"}, sentence ${index + 1}</small><br>${highlight(sentence, text)}</p>`,
  );
  return markup`<article class="grid ${style}">
<p><small>Record ${record} · ${where}${id === undefined || where.endsWith(id) ? "" : ` · id ${id}`} · ${style} · fusion index ${label.fusionIndex.toFixed(2)}</small><br>
${highlight(text, sources.map((sentence) => sentence.text).join(" "))}</p>
<div>${quotations}</div></article>`;
}

function highlight(whole: string, other: string): Markup {
  const text = whole.length > LONGEST_QUOTATION ? `${whole.slice(0, LONGEST_QUOTATION)}…` : whole;
  const words = (sentence: string) => tokenize(sentence).filter((token) => /^[\p{L}\p{N}]/u.test(token));
  const shared = new Set(words(other).map((word) => stem(word.toLowerCase())));
  const parts: (string | Markup)[] = [];
  let done = 0;
  for (const word of words(text)) {
    const start = text.indexOf(word, done);
    if (start < 0) continue;
    parts.push(text.slice(done, start), shared.has(stem(word.toLowerCase())) ? markup`<mark>${word}</mark>` : word);
    done = start + word.length;
  }
  return markup`${parts}${text.slice(done)}`;
}

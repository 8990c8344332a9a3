import { SummarizerError } from "../errors.js";
import { packagePath } from "../paths.js";
import type { Document } from "../text/document.js";
import type { Request } from "./author.js";
import { isEnglish } from "./language.js";
import type { Length } from "./length.js";
import { LineMeasurer, sourcesOf } from "./lines.js";
import {
  bestFirst,
  inDocumentOrder,
  loadReaders,
  type Readers,
  type Scored,
  scoreSentences,
  scoresOf,
} from "./reader/reader.js";
import { repeats } from "./repetition.js";
import { checkRequest, namedIn } from "./request.js";
import { sectionsOf } from "./sections.js";
import { withoutStruck } from "./struck.js";
import type { LineRequest, SummarizeOptions, Summary, SummaryLine } from "./summary.js";

/** A document of so few sentences is its own summary. */
const FEW_SENTENCES = 2;
/** How far down the ranking to look for each line, so that a text of one repeated sentence ends quickly. */
const CANDIDATES_PER_LINE = 20;

let shipped: Readers | undefined;
const shippedReaders = (): Readers => (shipped ??= loadReaders(packagePath("models/gemini")));

/** Why a document gets its own sentences instead of the model's, if it does. */
export function reasonToQuote(document: Document): string | undefined {
  if (document.sentences.length <= FEW_SENTENCES) return "The text is too short to summarize, so it is given as it is.";
  return isEnglish(document) ? undefined : "The model knows only English, so these are the key sentences, quoted.";
}

/** The sentences that the reader ranks highest, quoted. It needs no download and knows no one language. */
export function keySentences(whole: Document, options: SummarizeOptions = {}): Summary {
  const document = withoutStruck(whole);
  const sentences = quotedLines(document, { ...options, plan: checkRequest(document, options) });
  return { model: "key-sentences", device: "cpu", sentences, note: reasonToQuote(document) };
}

export function quotedLines(document: Document, { plan, ...options }: Request): SummaryLine[] {
  const scored = scoreSentences(document, shippedReaders()[options.profile ?? "docs"]);
  const measurer = new LineMeasurer(document);
  const quote = ({ sentence }: Scored, heading: string | null = null) => measurer.quote(sentence, heading);

  let sentences: SummaryLine[];
  if (plan) {
    const named = new Set(plan.flatMap(namedIn));
    const spare = bestFirst(scored.filter(({ sentence }) => !named.has(sentence.number)));
    sentences = plan.flatMap((step) => {
      const chosen = scored.filter(({ sentence }) => namedIn(step).includes(sentence.number));
      return (chosen.length ? chosen : spare.splice(0, 1)).map((one) => quote(one));
    });
  } else {
    const whole = scored.length <= FEW_SENTENCES && !options.sentences;
    sentences = sectionsOf(document, options).flatMap((section) => {
      const own = scoresOf(scored, section.sentences);
      return (whole ? own : bestOf(own, section.length)).map((one) => quote(one, section.heading));
    });
  }
  for (const line of sentences) options.onLine?.(line);
  return sentences;
}

/** One more quoted line, for a document that the model is not used on for the reason in `note`. */
export function keySentence(document: Document, request: LineRequest, note: string): SummaryLine {
  const { before, after, step, avoid = [], section = null, profile = "docs" } = request;
  const [taken, named] = [new Set([...before, ...after].flatMap(sourcesOf)), namedIn(step)];
  const best = bestFirst(scoreSentences(document, shippedReaders()[profile])).find(
    ({ sentence: { number, text } }) =>
      !avoid.includes(text) && (named.length ? named.includes(number) : !taken.has(number)),
  );
  if (!best || step?.style === "generate") throw new SummarizerError(`${note} Choose another sentence to quote.`);
  return new LineMeasurer(document).quote(best.sentence, section);
}

function bestOf(scored: Scored[], length: Length): Scored[] {
  const chosen: Scored[] = [];
  for (const one of bestFirst(scored).slice(0, length.most * CANDIDATES_PER_LINE)) {
    if (chosen.length === length.most) break;
    if (
      !repeats(
        one.sentence.text,
        chosen.map(({ sentence }) => sentence.text),
      )
    )
      chosen.push(one);
  }
  return inDocumentOrder(chosen);
}

import { bestExtract, informativeSentences } from "../metrics/extract.js";
import { SentenceIndex } from "../metrics/fusion.js";
import { matchSources } from "../metrics/sources.js";
import { placeOf, readerFeatures } from "../summarizer/reader/features.js";
import { nearestLine, subsets } from "../summarizer/wording/nearest.js";
import { Wordings } from "../summarizer/wording/wording.js";
import type { Document, Sentence } from "../text/document.js";

export interface ExampleInput {
  document: Document;
  /** The reference summary's sentences. */
  summary: string[];
  /** For each of them, the texts of the sentences behind it, where the record gives those. */
  sources?: string[][];
}

/** Sentences are named by their index, from 0. */
export interface TrainingExample {
  title: string;
  sentences: {
    text: string;
    place: number[];
    features: number[];
    words: number[];
    worth: number;
    extracted: boolean;
    informative: boolean;
  }[];
  lines: {
    sources: number[];
    /** The allowed line nearest to the reference, with the sentences that it draws on and its fusion index. */
    pieces: string[];
    tagged: number[];
    fusionIndex: number;
  }[];
}

const MOST_SOURCES = 3;
const rounded = (value: number): number => Number(value.toFixed(3));

/** All that training needs of one record, so that Python neither splits nor labels. */
export function trainingExample({ document, summary, sources }: ExampleInput): { example: TrainingExample } {
  const texts = document.sentences.map(({ text }) => text);
  const index = new SentenceIndex(texts);
  const wordings = new Wordings(document);
  const worth = texts.map(() => 0);

  const lines = summary.map((text, at) => {
    const { recalls, evidence } = index.measure(text);
    const own = sources?.[at];
    const behind = own ? matchSources(texts, own) : evidence.map(({ index }) => index);
    worth.forEach((best, sentence) => {
      const recall = recalls[sentence] ?? 0;
      worth[sentence] = Math.max(best, behind.includes(sentence) ? Math.min(1, 0.3 + recall) : 0.4 * recall);
    });
    const chosen = behind.slice(0, MOST_SOURCES).flatMap((source) => document.sentences[source] ?? []);
    const { pieces = [], drawnOn = [] } = nearestWording(wordings, chosen, text) ?? {};
    const fusionIndex = rounded(index.measure(pieces.join("").trim() || text).fusionIndex);
    return { sources: behind, pieces, tagged: drawnOn.map((one) => document.sentences.indexOf(one)), fusionIndex };
  });

  const extract = bestExtract(texts, [summary.join("\n")]);
  const informative = informativeSentences(texts, summary);
  const features = readerFeatures(document);
  const sentences = document.sentences.map((sentence, at) => ({
    text: sentence.text,
    place: placeOf(sentence),
    features: features[at]?.dense.map(rounded) ?? [],
    words: features[at]?.words ?? [],
    worth: rounded(worth[at] ?? 0),
    extracted: extract.includes(at),
    informative: informative.includes(at),
  }));
  return { example: { title: document.title, sentences, lines } };
}

/** Tries every part of the sources, as one of them may add more stray words than matching ones. */
function nearestWording(wordings: Wordings, sources: readonly Sentence[], reference: string) {
  return subsets(sources)
    .flatMap((part) => wordings.standalone(part) ?? (part.length === 1 ? wordings.exactly(part) : []))
    .map(({ start, sources: drawnOn }) => ({ ...nearestLine(start, reference), drawnOn }))
    .sort((one, other) => other.score - one.score)[0];
}

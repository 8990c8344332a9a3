import { SentenceIndex } from "../metrics/fusion.js";
import { Vocabulary } from "../metrics/unsupported.js";
import type { Document, SourceSentence } from "../text/document.js";
import type { SummaryLine } from "./summary.js";

export type LineMeasures = Pick<SummaryLine, "fusionIndex" | "recall" | "scatter" | "evidence" | "unsupported">;

export const plain = ({ number, text, start, end }: SourceSentence): SourceSentence => ({ number, text, start, end });

/** Measures finished lines against the whole of a document. */
export class LineMeasurer {
  private readonly index: SentenceIndex;
  private readonly vocabulary: Vocabulary;

  constructor(private readonly document: Document) {
    const texts = document.sentences.map(({ text }) => text);
    this.index = new SentenceIndex(texts);
    this.vocabulary = new Vocabulary([...texts, document.otherText].join("\n"));
  }

  measure(text: string): LineMeasures {
    const { fusionIndex, recall, scatter, evidence } = this.index.measure(text);
    return {
      fusionIndex,
      recall,
      scatter,
      evidence: evidence.map(({ index, recall }) => ({ ...plain(this.document.sentences[index]!), recall })),
      unsupported: this.vocabulary.unsupported(text).map(({ word }) => word),
    };
  }

  /** The line that was written from these sentences. One that came out word for word is marked as quoted. */
  line(text: string, sources: readonly SourceSentence[], section: string | null): SummaryLine {
    const source = sources.length === 1 ? plain(sources[0]!) : null;
    const { fusionIndex, recall, scatter, evidence, unsupported } = this.measure(text);
    const fused = source ? [] : sources.map(({ number }) => number);
    const [style, quoted] = [source ? "rewrite" : "generate", text === source?.text] as const;
    return { text, style, quoted, section, fused, fusionIndex, recall, scatter, source, evidence, unsupported };
  }

  quote(source: SourceSentence, section: string | null): SummaryLine {
    return this.line(source.text, [source], section);
  }
}

/** The numbers of the sentences that a line was written from. */
export const sourcesOf = ({ source, fused }: SummaryLine): number[] => (source ? [source.number] : fused);

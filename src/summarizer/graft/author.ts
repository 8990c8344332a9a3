import type { Model } from "../../model/manifest.js";
import type { Network } from "../../model/network.js";
import type { Document } from "../../text/document.js";
import { type Author, collect, type Request } from "../author.js";
import { plannedLines, sectionLines, singleLine } from "./compose.js";
import { Passages } from "./passages.js";
import { loadReaders, type Readers, scoreSentences, scoresOf } from "../reader/reader.js";
import { sectionsOf, sentencesUnder } from "../sections.js";
import type { LineRequest, SummaryLine, WritingOptions } from "../summary.js";
import { Writer } from "./writer.js";

/** The shipped GEMINI: a reader fills its windows, a planner chooses its content, and it writes only true wordings. */
export class GraftAuthor implements Author {
  private readonly readers: Readers;
  private readonly passages: Passages;

  constructor(
    private readonly model: Model,
    network: Network,
  ) {
    this.readers = loadReaders(model.folder);
    this.passages = new Passages(network);
  }

  async summarize(document: Document, request: Request) {
    const writer = this.writerFor(document, request);
    const sentences: SummaryLine[] = [];
    if (request.plan) await collect(plannedLines(writer, request.plan), sentences, request);
    else
      for (const section of sectionsOf(document, request))
        await collect(sectionLines(writer, section, [...sentences], request), sentences, request);
    return { sentences };
  }

  writeLine(document: Document, request: LineRequest): Promise<SummaryLine> {
    const writer = this.writerFor(document, request);
    return singleLine(writer, scoresOf(writer.scored, sentencesUnder(document, request.section)), request);
  }

  private writerFor(document: Document, options: WritingOptions): Writer {
    const scored = scoreSentences(document, this.readers[options.profile ?? "docs"]);
    return new Writer(document, scored, this.passages, this.model.manifest.window, options);
  }
}

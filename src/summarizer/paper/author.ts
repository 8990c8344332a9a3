import { SummarizerError } from "../../errors.js";
import { CLOSE, FIRST_WORD, GENERATE, identifierOf } from "../../model/identifiers.js";
import type { GeminiManifest } from "../../model/manifest.js";
import type { Network } from "../../model/network.js";
import type { Document, Sentence } from "../../text/document.js";
import { parseDocument } from "../../text/parse.js";
import type { Author, Request } from "../author.js";
import { Decoder, Step, UNTAGGED } from "../decoder.js";
import { LineMeasurer } from "../lines.js";
import { namedIn } from "../request.js";
import { search } from "../search.js";
import { sectionsOf, sentencesUnder } from "../sections.js";
import type { LineRequest, PlanStep, Style, SummaryLine, WritingOptions } from "../summary.js";
import { BEGIN, END } from "../excerpt.js";
import { Between, type Draft, type Rules, tagOf, Within } from "./cursor.js";
import { wordsOf, writeSource } from "./source.js";

/** The search for a line that the user has not seen is this wide at most. */
const WIDEST_SEARCH = 16;

interface Task extends Pick<WritingOptions, "beams" | "signal">, Partial<Pick<LineRequest, "before" | "after">> {
  sentences: readonly Sentence[];
  section: string | null;
  plan?: (PlanStep | undefined)[];
  style?: Style;
}

/** GEMINI as published, and the plain BART that it is compared with. Both write freely, from the document's opening. */
export class PaperAuthor implements Author {
  private readonly identifiers: boolean;

  constructor(
    private readonly manifest: GeminiManifest,
    private readonly network: Network,
  ) {
    this.identifiers = manifest.tags === "embeddings";
  }

  async summarize(document: Document, { style, plan, ...request }: Request) {
    const measurer = new LineMeasurer(document);
    const lines: SummaryLine[] = [];
    for (const { heading, sentences, length } of sectionsOf(document, request)) {
      const counted = this.identifiers && (request.sentences !== undefined || request.sections);
      const [best = []] = await this.write(measurer, {
        ...request,
        sentences,
        section: heading,
        plan: plan ?? (counted ? Array.from({ length: Math.min(length.most, sentences.length) }) : undefined),
        style: style === "auto" ? undefined : style,
      });
      for (const line of best) request.onLine?.(line);
      lines.push(...best);
    }
    return { sentences: lines };
  }

  async writeLine(document: Document, { step, avoid = [], section = null, ...request }: LineRequest) {
    const sentences = sentencesUnder(document, section);
    const beams = Math.max(request.beams ?? this.manifest.decoding.beams, Math.min(avoid.length + 1, WIDEST_SEARCH));
    const named = document.sentences.filter(({ number }) => namedIn(step).includes(number));
    const task = { ...request, sentences: [...new Set([...sentences, ...named])], section, plan: [step], beams };
    const line = (await this.write(new LineMeasurer(document), task)).flat().find(({ text }) => !avoid.includes(text));
    if (line) return line;
    throw new SummarizerError("The model has no other line to give here. Choose a sentence, or change the style.");
  }

  /** Each beam's lines, best first. */
  private async write(measurer: LineMeasurer, task: Task): Promise<SummaryLine[][]> {
    const { network, identifiers } = this;
    const { decoding, window: size } = this.manifest;
    const { plan, before = [], after = [], beams = decoding.beams } = task;
    const named = new Set(plan?.flatMap(namedIn));
    const required = task.sentences.filter(({ number }) => named.has(number));
    const { window, sentences } = writeSource(task.sentences, required, {
      encode: (text) => network.encode(text),
      size,
      identifiers,
    });
    if (sentences.length < required.length)
      throw new SummarizerError(`The model cannot read ${required.length} named sentences at once. Name fewer.`);

    const openerOf = (number?: number) => identifierOf(sentences.findIndex((one) => one.number === number));
    const toDraft = ({ text, source }: SummaryLine) => ({
      opener: sentences.some(({ number }) => number === source?.number) ? openerOf(source?.number) : GENERATE,
      words: wordsOf(network, text),
    });
    const rules: Rules = {
      decoding,
      sentences: sentences.length,
      plan: plan?.map((step) => (namedIn(step).length ? openerOf(namedIn(step)[0]) : step?.style)),
      style: task.style,
      others: [...before, ...after].map(toDraft),
      spell: (tokens) => this.spell(tokens),
    };
    const decoder = new Decoder(await network.read(window), task.signal);
    const cursor = identifiers ? new Between(rules) : new Within(rules);
    const results = await search(decoder, stepAfter(before.map(toDraft)), cursor, { ...decoding, beams });
    return results.map((drafts) => drafts.flatMap((draft) => this.linesOf(draft, sentences, measurer, task.section)));
  }

  private linesOf({ opener, words }: Draft, sentences: Sentence[], measurer: LineMeasurer, section: string | null) {
    const text = this.spell(words).replace(/\s+/g, " ").trim();
    if (opener === undefined)
      return parseDocument(text, "text").sentences.map((sentence) => measurer.line(sentence.text, [], section));
    const source = sentences.filter((_, at) => identifierOf(at) === opener);
    return text ? measurer.line(text, source, section) : [];
  }

  private spell(tokens: number[]): string {
    return this.network.decode(tokens.map((token) => token - FIRST_WORD));
  }
}

/** The decoder's last row once it has written these lines. */
function stepAfter(lines: Required<Draft>[]): Step {
  let step = new Step(FIRST_WORD + END, UNTAGGED).next(FIRST_WORD + BEGIN, UNTAGGED);
  for (const { opener, words } of lines)
    for (const token of [opener, ...words, CLOSE]) step = step.next(token, tagOf(opener));
  return step;
}

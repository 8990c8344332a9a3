import { sum } from "d3-array";
import type { TpEabsManifest } from "../../model/manifest.js";
import type { Network } from "../../model/network.js";
import { BEGIN } from "../../model/tp-eabs/tokens.js";
import type { Document, Sentence } from "../../text/document.js";
import type { Request } from "../author.js";
import { Decoder, Step, UNTAGGED } from "../decoder.js";
import { DRAFT_TOKENS, LatticeCursor } from "../lattice-cursor.js";
import { LineMeasurer } from "../lines.js";
import { search } from "../search.js";
import type { Section } from "../sections.js";
import type { SummaryLine } from "../summary.js";
import { type Wording, Wordings } from "../wording/wording.js";
import { chooseWordings } from "./choose.js";
import { FreeCursor } from "./free-cursor.js";
import { cut, inWindows, SENTENCE_TOKENS, type Weighed, windowOf } from "./weigh.js";

const BEAMS = 3;
/** Chosen on the validation sets. */
const MANNER = { tag: UNTAGGED, brevity: 0, patience: 22 };

/** Writes the lines of one request. */
export class Abstractor {
  private readonly measurer: LineMeasurer;
  private readonly byNumber: Map<number, Weighed>;

  constructor(
    private readonly manifest: TpEabsManifest,
    private readonly network: Network,
    private readonly document: Document,
    weighed: readonly Weighed[],
    private readonly request: Request,
  ) {
    this.measurer = new LineMeasurer(document);
    this.byNumber = new Map(weighed.map((one) => [one.sentence.number, one]));
  }

  /** Lines that keep to the wordings which the weightiest sentences allow. */
  async *trueLines(sections: readonly Section[]): AsyncGenerator<SummaryLine> {
    const wordings = new Wordings(this.document);
    const owed = this.request.sentences ?? 1;
    const tokensOf = ({ sources }: Wording) => sum(this.weighed(sources), ({ tokens }) => tokens.length);
    for (const { heading, sentences, length } of sections) {
      const chosen = chooseWordings(wordings, this.weighed(sentences), length, owed);
      for (const run of cut(chosen, this.manifest.window, tokensOf)) yield* this.shorten(run, heading);
    }
  }

  /** As in the paper: one search for a whole summary of the opening. */
  async *freeLines(sections: readonly Section[]): AsyncGenerator<SummaryLine> {
    const { manifest, network, request } = this;
    const spell = (tokens: number[]) => network.decode(tokens);
    for (const { heading, sentences, length } of sections) {
      const [opening = []] = inWindows(this.weighed(sentences), manifest.window);
      const lines = request.sentences || request.sections ? Math.min(length.most, opening.length) : undefined;
      const cursor = new FreeCursor({ ...manifest.decoding, lines, spell });
      const options = { beams: request.beams ?? BEAMS, lengthPenalty: 1 };
      const [best = []] = await search(await this.read(opening), new Step(BEGIN, UNTAGGED), cursor, options);
      const texts = best.map((tokens) => spell(tokens).replace(/\s+/g, " ").trim());
      for (const text of texts) if (text) yield this.measurer.line(text, [], heading);
    }
  }

  /** A line for each wording of one window. The decoder sees the lines before it. */
  private async *shorten(run: readonly Wording[], heading: string | null): AsyncGenerator<SummaryLine> {
    const decoder = await this.read(this.weighed(run.flatMap(({ sources }) => sources)));
    const encode = (text: string) => this.network.encode(text);
    const options = { beams: this.request.beams ?? BEAMS, draft: DRAFT_TOKENS };
    let step = new Step(BEGIN, UNTAGGED);
    for (const { start, sources } of run) {
      const [text = ""] = await search(decoder, step, LatticeCursor.at(start, { ...MANNER, encode }), options);
      const line = this.measurer.line(text, sources, heading);
      yield line.unsupported.length ? this.measurer.quote(sources.at(-1)!, heading) : line;
      for (const token of [...encode(` ${text}`).slice(0, SENTENCE_TOKENS), BEGIN]) step = step.next(token, UNTAGGED);
    }
  }

  private weighed(sentences: readonly Sentence[]): Weighed[] {
    return sentences.map(({ number }) => this.byNumber.get(number)!);
  }

  private async read(sentences: readonly Weighed[]): Promise<Decoder> {
    return new Decoder(await this.network.read(windowOf(sentences)), this.request.signal);
  }
}

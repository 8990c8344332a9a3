import type { TpEabsManifest } from "../../model/manifest.js";
import type { Network } from "../../model/network.js";
import type { Document } from "../../text/document.js";
import { type Author, collect, type Request } from "../author.js";
import { plain } from "../lines.js";
import { sectionsOf } from "../sections.js";
import type { SummaryLine } from "../summary.js";
import { Abstractor } from "./abstractor.js";
import { weigh } from "./weigh.js";

/** TP-EABS: the extractor weighs the whole document, and the abstractor writes. */
export class TpEabsAuthor implements Author {
  constructor(
    private readonly manifest: TpEabsManifest,
    private readonly network: Network,
  ) {}

  async summarize(document: Document, request: Request) {
    const { manifest, network } = this;
    const weighed = await weigh(network, document, manifest.window, request.signal);
    const abstractor = new Abstractor(manifest, network, document, weighed, request);
    const sections = sectionsOf(document, request);
    const lines = manifest.decoding.constrained ? abstractor.trueLines(sections) : abstractor.freeLines(sections);
    const sentences: SummaryLine[] = [];
    await collect(lines, sentences, request);
    if (!manifest.extractor) return { sentences };
    return { sentences, weights: weighed.map(({ sentence, score }) => ({ ...plain(sentence), weight: score })) };
  }
}

import { type LoadedNetwork, loadNetwork } from "../model/load.js";
import { type Model, openModel } from "../model/manifest.js";
import type { Network } from "../model/network.js";
import { checkOptions, type ModelOptions } from "../model/options.js";
import type { Document } from "../text/document.js";
import type { Author } from "./author.js";
import { keySentence, quotedLines, reasonToQuote } from "./key-sentences.js";
import { checkAbilities, checkProse, checkRequest, checkStep, checkWriting } from "./request.js";
import { withoutStruck } from "./struck.js";
import type { LineRequest, SummarizeOptions, Summary, SummaryLine } from "./summary.js";

interface Loaded {
  network: LoadedNetwork;
  author: Author;
}

/** Each kind of author has heavy modules of its own, so only the one in use is loaded. */
async function authorOf(model: Model, network: Network): Promise<Author> {
  const { manifest } = model;
  if (manifest.architecture === "tp-eabs")
    return new (await import("./tp-eabs/author.js")).TpEabsAuthor(manifest, network);
  if (manifest.tags !== "bias") return new (await import("./paper/author.js")).PaperAuthor(manifest, network);
  return new (await import("./graft/author.js")).GraftAuthor(model, network);
}

/** TP-EABS as published also shortens a single sentence, as in the headline task of DUC-2004. */
const takesAnyText = ({ manifest }: Model) => manifest.architecture === "tp-eabs" && !manifest.decoding.constrained;

/** Summarizes with one model, which it loads on first use. Calls take turns. */
export class Summarizer {
  private loading?: Promise<Loaded>;
  private stopLoading = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: ModelOptions = {}) {
    checkOptions(options);
  }

  /** The loaded network, for benchmarks that watch its process. */
  async network(): Promise<LoadedNetwork> {
    return (await this.load()).network;
  }

  async summarize(whole: Document, options: SummarizeOptions = {}): Promise<Summary> {
    const document = withoutStruck(whole);
    const plan = checkRequest(document, options);
    options.signal?.throwIfAborted();
    const model = await openModel(this.options.model);
    checkAbilities(model, { ...this.options, ...options }, plan);
    const [request, note] = [{ ...options, plan }, takesAnyText(model) ? undefined : reasonToQuote(document)];
    if (note) return { model: model.name, device: "cpu", sentences: quotedLines(document, request), note };
    return this.inTurn(options.signal, async ({ author, network }) => {
      const written = await author.summarize(document, request);
      return { model: model.name, device: network.device, ...written };
    });
  }

  /** One line to go between others, which stay as they are. */
  async writeLine(whole: Document, request: LineRequest): Promise<SummaryLine> {
    const document = withoutStruck(whole);
    checkWriting(request);
    checkProse(document);
    if (request.step) checkStep(document, request.step);
    checkAbilities(await openModel(this.options.model), request, request.step ? [request.step] : []);
    const note = reasonToQuote(document);
    if (note) return keySentence(document, request, note);
    return this.inTurn(request.signal, ({ author }) => author.writeLine!(document, request));
  }

  /** Ends the inference process. A later call starts it again. */
  async dispose(): Promise<void> {
    const loading = this.loading;
    this.abandonLoading();
    await (await loading?.catch(() => undefined))?.network.dispose();
  }

  private inTurn<T>(signal: AbortSignal | undefined, work: (loaded: Loaded) => Promise<T>): Promise<T> {
    const turn = this.queue.then(async () => work(await this.loadFor(signal)));
    this.queue = turn.catch(() => undefined);
    return turn;
  }

  /** Cancelling the call that waits for a download cancels the download. */
  private async loadFor(signal?: AbortSignal): Promise<Loaded> {
    signal?.throwIfAborted();
    const cancel = () => void this.dispose();
    signal?.addEventListener("abort", cancel);
    try {
      return await this.load();
    } finally {
      signal?.removeEventListener("abort", cancel);
    }
  }

  private load(): Promise<Loaded> {
    const { signal } = this.stopLoading;
    return (this.loading ??= (async () => {
      try {
        const model = await openModel(this.options.model);
        const network = await loadNetwork(this.options, signal);
        try {
          return { network, author: await authorOf(model, network) };
        } catch (error) {
          await network.dispose();
          throw error;
        }
      } catch (error) {
        if (!signal.aborted) this.abandonLoading();
        throw error;
      }
    })());
  }

  private abandonLoading(): void {
    this.stopLoading.abort();
    [this.loading, this.stopLoading] = [undefined, new AbortController()];
  }
}

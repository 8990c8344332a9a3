import { EventEmitter } from "node:events";
import prettyBytes from "pretty-bytes";
import { UsageError } from "../../errors.js";
import { DEFAULT_MODEL } from "../../model/manifest.js";
import { unlessAborted } from "../cancellation.js";
import { commandsOf, type ChosenModel } from "../chosen-model.js";
import type { OpenDocument } from "../open-document.js";
import { ListModels, ModelChanged, type ModelState } from "../protocol.js";
import { modelOptions, type Configuration } from "../settings.js";
import type { Workspace } from "../workspace.js";

type Condition = Pick<ModelState, "device" | "missing">;

const declinedKey = ({ name, folder }: ChosenModel) => `download declined${name === DEFAULT_MODEL ? "" : ` ${folder}`}`;

/** Gets models onto this machine, and never downloads without the user's word. It knows each by its folder. */
export class ModelSetup extends EventEmitter<{ ready: [ChosenModel] }> {
  private readonly asked = new Set<string>();
  private readonly preparing = new Map<string, { controller: AbortController; done: Promise<void> }>();
  private readonly conditions = new Map<string, Condition>();

  constructor(private readonly workspace: Workspace) {
    super();
    workspace.on("configured", (document) => this.announce(document));
    workspace.connection.onRequest(ListModels, (input) => workspace.workers.checker.run("listModels", input));
  }

  /** Makes the model ready if that takes no download. Gives the bytes that are still to be downloaded. */
  async missingBytes(chosen: Configuration, signal: AbortSignal): Promise<number> {
    const { ready, downloadBytes } = await this.status(chosen, signal);
    if (downloadBytes) this.record(chosen.model, { missing: true });
    else if (!ready) await this.prepare(chosen, signal);
    return downloadBytes;
  }

  /** Asks in passing, unless the user has been asked about this model before. */
  async offerOnce(chosen: Configuration, bytes: number): Promise<void> {
    const { folder } = chosen.model;
    if (this.asked.has(folder) || this.preparing.has(folder)) return;
    this.asked.add(folder);
    const isDeclined = await this.workspace.storage.read(declinedKey(chosen.model)).catch(() => false);
    if (!isDeclined) await this.offer(chosen, bytes);
  }

  async offer(chosen: Configuration, bytes: number): Promise<void> {
    const { editor, storage } = this.workspace;
    const { name, folder } = chosen.model;
    if (this.preparing.has(folder)) throw new UsageError(`${name} is still being fetched. Try again when it is ready.`);
    const question = `GEMINI needs the model ${name} to write in its own words. Download it (${prettyBytes(bytes)}, once)? Your documents stay on this machine.`;
    const answer = await editor.ask(question, "Download", "Not now");
    if (answer === "Not now") storage.write(declinedKey(chosen.model), true);
    if (answer === "Download") await this.download(chosen);
  }

  async download(chosen: Configuration, signal?: AbortSignal): Promise<void> {
    const { model } = chosen;
    const { ready } = await this.status(chosen, signal);
    if (this.preparing.has(model.folder)) return;
    if (!ready) await this.prepare(chosen, signal);
    this.record(model, { ...this.conditions.get(model.folder), missing: false });
    this.workspace.editor.tell(`The model ${model.name} is ready${ready ? ", with nothing to download" : ""}.`);
    this.emit("ready", model);
  }

  cancel(): void {
    for (const { controller } of this.preparing.values()) controller.abort();
  }

  record({ folder }: ChosenModel, condition: Condition): void {
    this.conditions.set(folder, condition);
    for (const document of this.workspace.documents.values()) {
      if (document.model?.folder === folder) this.announce(document);
    }
  }

  private announce({ uri, model }: OpenDocument): void {
    const { editor, connection } = this.workspace;
    if (!editor.options.drawsViews) return;
    const condition = model && this.conditions.get(model.folder);
    void connection.sendNotification(ModelChanged, {
      uri,
      name: model?.name,
      ...condition,
      commands: commandsOf(model),
    });
  }

  private status(chosen: Configuration, signal?: AbortSignal) {
    return this.workspace.workers.writer.run("modelStatus", modelOptions(chosen), { signal });
  }

  /** All who wait share one preparation, which goes on when one of them gives up. */
  private prepare(chosen: Configuration, signal?: AbortSignal): Promise<void> {
    const { folder } = chosen.model;
    let preparation = this.preparing.get(folder);
    if (!preparation) {
      const controller = new AbortController();
      const done = this.fetchAndBuild(chosen, controller).finally(() => this.preparing.delete(folder));
      this.preparing.set(folder, (preparation = { controller, done }));
    }
    return unlessAborted(preparation.done, signal);
  }

  private fetchAndBuild(chosen: Configuration, controller: AbortController): Promise<void> {
    const { editor, workers } = this.workspace;
    return editor.withProgress({ title: `The model ${chosen.model.name}`, controller, measured: true }, (report) =>
      workers.writer.run("prepareModel", modelOptions(chosen), {
        signal: controller.signal,
        onEvent: (event) => {
          if (!("stage" in event)) return;
          const share = event.done / (event.total || 1);
          if (event.stage === "build") report("building for this machine", 90 + 10 * share);
          else report(`downloading, ${prettyBytes(event.done)} of ${prettyBytes(event.total)}`, 90 * share);
        },
      }),
    );
  }
}

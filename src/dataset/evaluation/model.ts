import { createHash } from "node:crypto";
import { UsageError } from "../../errors.js";
import { openModel } from "../../model/manifest.js";
import type { ModelOptions } from "../../model/options.js";
import type { Summarizer } from "../../summarizer/summarizer.js";
import type { Style, SummarizeOptions } from "../../summarizer/summary.js";
import { claimOutputs, commitOutputs, type OutputFile } from "../output-file.js";
import { STYLE_MODES, type StyleMode } from "../settings.js";
import { Journal } from "./journal.js";
import type { Prediction, System, Task } from "./system.js";

export interface ModelRunOptions
  extends
    Pick<ModelOptions, "device" | "threads" | "log">,
    Pick<SummarizeOptions, "profile" | "sentences" | "fusion" | "beams" | "sections" | "signal"> {
  /** A name or directory, or several, each of which is scored. */
  model?: string | string[];
  /** The model is scored once with each. Default `auto`. */
  styles?: StyleMode[];
  /** Where to write the model's predictions as JSON Lines. With several models or `styles`, to `NAME.MODEL.STYLES.jsonl`. */
  save?: string;
  /** Discards what an interrupted run had predicted. */
  restart?: boolean;
  /** Follows the model's download on its first use. */
  onSetUp?: ModelOptions["onProgress"];
}

const OWN_OPTIONS = [
  "model",
  "device",
  "threads",
  "profile",
  "sentences",
  "fusion",
  "beams",
  "sections",
  "styles",
  "save",
  "restart",
] as const;

interface LoadedModel {
  name: string;
  summarizer: Summarizer;
  journal: Journal;
}

/** The models' part in an evaluation: a system for each model and style mode, and a journal for each model. */
export class ModelRun {
  readonly systems: System[];

  private constructor(
    private readonly options: ModelRunOptions,
    private readonly models: LoadedModel[],
    /** One for each system, or none. */
    private readonly files: OutputFile[],
  ) {
    const { styles = ["auto"] } = options;
    const pairs = models.flatMap((model) => styles.map((mode) => ({ model, mode })));
    this.systems = pairs.map(({ model, mode }, index) => ({
      name: mode === "auto" ? model.name : `${model.name}, ${mode} styles`,
      predict: async (task) => {
        const { lines, styles } = await this.predict(model, task, mode);
        const saved = { id: task.id, record: task.number, prediction: lines.join("\n"), styles };
        await files[index]?.append(`${JSON.stringify(saved)}\n`);
        return { lines, styles };
      },
    }));
  }

  static isAskedFor(options: ModelRunOptions): boolean {
    return OWN_OPTIONS.some((name) => options[name] !== undefined);
  }

  /** `inputFiles` are all the files that the evaluation reads. */
  static async start(options: ModelRunOptions, input: string, inputFiles: string[]): Promise<ModelRun> {
    const { styles = ["auto"], device, threads, log, onSetUp } = options;
    if (!styles.length || !styles.every((mode) => STYLE_MODES.includes(mode)))
      throw new UsageError(`Styles must be among ${STYLE_MODES.join(", ")}.`);
    const requested = [...new Set([options.model].flat())];
    if (!requested.length) throw new UsageError("`model` is an empty list. Name at least one model.");
    const opened = await Promise.all(requested.map((model) => openModel(model)));
    const hasUniqueNames = new Set(opened.map(({ name }) => name)).size === opened.length;
    const names = opened.map(({ name }, index) => (hasUniqueNames ? name : (requested[index] ?? name)));
    const { Summarizer } = await import("../../summarizer/summarizer.js");
    const models = await Promise.all(
      opened.map(async ({ folder, manifest }, index) => ({
        name: names[index]!,
        journal: await Journal.open([input, folder, manifest, writingOptions(options)], options.restart),
        summarizer: new Summarizer({ model: requested[index], device, threads, log, onProgress: onSetUp }),
      })),
    );
    return new ModelRun(options, models, await claimOutputs(inputFiles, listSavePaths(options, names)));
  }

  get resumed(): number {
    return this.models.reduce((count, { journal }) => count + journal.reused, 0);
  }

  /** Saves the predictions, and only then removes the journals. */
  async finish(): Promise<void> {
    await commitOutputs(this.files);
    await Promise.all(this.models.map(({ journal }) => journal.remove()));
  }

  async dispose(): Promise<void> {
    await Promise.all([
      ...this.files.map((file) => file.discard()),
      ...this.models.map(({ summarizer }) => summarizer.dispose()),
    ]);
  }

  private predict({ journal, summarizer }: LoadedModel, task: Task, mode: StyleMode): Promise<Prediction> {
    const request = { ...writingOptions(this.options), ...controlFor(mode, task) };
    return journal.remember([task.document, request], async () => {
      const { sentences } = await summarizer.summarize(task.document, { ...request, signal: this.options.signal });
      return { lines: sentences.map(({ text }) => text), styles: sentences.map(({ style }) => style) };
    });
  }
}

function listSavePaths({ save, styles = ["auto"] }: ModelRunOptions, modelNames: string[]): string[] {
  if (save === undefined) return [];
  if (/\.(?:csv|tsv|parquet)(?:\.gz)?$/i.test(save))
    throw new UsageError(`Predictions are saved as JSON Lines. Name a .jsonl file instead of ${save}.`);
  return modelNames.flatMap((name) =>
    styles.map((mode) => {
      const modelPart =
        modelNames.length > 1 ? `.${name.replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^[.-]+/, "")}` : "";
      const suffix = modelPart + (styles.length > 1 ? `.${mode}` : "");
      return suffix ? save.replace(/(\.jsonl)?(\.gz)?$/i, `${suffix}.jsonl$2`) : save;
    }),
  );
}

function writingOptions({ profile, sentences, fusion, beams, sections }: ModelRunOptions): SummarizeOptions {
  return { profile, sentences, fusion, beams, sections };
}

/** Random and oracle styles both take the reference's number of lines, so that only the styles differ. */
function controlFor(mode: StyleMode, { number, document, oracleStyles }: Task): SummarizeOptions {
  if (mode !== "random" && mode !== "oracle") return { style: mode };
  const styles = oracleStyles.slice(0, document.sentences.length);
  const plan = styles.map((style, at) => ({ style: mode === "oracle" ? style : tossCoin(`${number} ${at}`) }));
  return { plan, sentences: undefined, sections: undefined };
}

function tossCoin(seed: string): Style {
  return createHash("sha256").update(seed).digest().readUInt8() < 128 ? "rewrite" : "generate";
}

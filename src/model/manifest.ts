import { readFile, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { SummarizerError } from "../errors.js";
import { packagePath } from "../paths.js";
import { isIntact } from "./pinned-file.js";

const pinnedFile = z.object({ size: z.int(), sha256: z.string().check(z.regex(/^[0-9a-f]{64}$/)) });

const count = z.int().check(z.positive());

const everyModel = {
  format: z.literal([1, 2]),
  name: z.string(),
  weights: pinnedFile,
  /** How many tokens of a document the model was trained to read. */
  window: z.int().check(z.gte(16)),
};

const geminiSchema = z.object({
  ...everyModel,
  architecture: z.literal("gemini"),
  base: z.object({
    // Both become parts of paths and addresses.
    repository: z.string().check(z.regex(/^\w[\w.-]*\/\w[\w.-]*$/)),
    revision: z.string().check(z.regex(/^[0-9a-f]{40}$/)),
    files: z.object({ "config.json": pinnedFile, "tokenizer.json": pinnedFile, "model.safetensors": pinnedFile }),
  }),
  /** How group tags reach the network: as a bias on attention, as the paper's embeddings, or not at all, in plain BART. */
  tags: z._default(z.enum(["bias", "embeddings", "none"]), "bias"),
  /** How a model whose tags are no bias searches. Lengths count tokens. */
  decoding: z.prefault(
    z.object({
      beams: z._default(count, 1),
      shortest: z._default(count, 20),
      longest: z._default(count, 200),
      lengthPenalty: z._default(z.number(), 1),
      /** Taken from the pointer's logit for generating. */
      generatePenalty: z._default(z.number(), 0),
      /** No run of so many tokens comes twice. 0 allows any. */
      noRepeat: z._default(z.int().check(z.nonnegative()), 0),
    }),
    {},
  ),
});

const tpEabsSchema = z.object({
  ...everyModel,
  architecture: z.literal("tp-eabs"),
  tokenizer: pinnedFile,
  heads: count,
  /** Two of the paper's variants have none. */
  extractor: z.boolean(),
  /** Whether the search keeps to the wordings that the document allows; if not, how many tokens it writes. */
  decoding: z.object({ constrained: z.boolean(), shortest: count, longest: count }),
});

const manifestSchema = z.discriminatedUnion("architecture", [geminiSchema, tpEabsSchema]);

export type Manifest = z.infer<typeof manifestSchema>;
export type GeminiManifest = z.infer<typeof geminiSchema>;
export type Tags = GeminiManifest["tags"];
export type TpEabsManifest = z.infer<typeof tpEabsSchema>;
export type Base = GeminiManifest["base"];
export type PinnedFile = z.infer<typeof pinnedFile>;

export interface Model<Kind extends Manifest = Manifest> {
  name: string;
  folder: string;
  manifest: Kind;
}

/** A GEMINI stands on a base, which the store holds in rounded form. Other models are whole in their folders. */
export type GeminiModel = Model<GeminiManifest>;
export const isGemini = (model: Model): model is GeminiModel => model.manifest.architecture === "gemini";

export const DEFAULT_MODEL = "gemini";
const MANIFEST = "manifest.json";

export const trainedWeightsPath = (model: Model) => join(model.folder, "weights.safetensors");

/** A base that training wrote into the model's own folder. No hub has it. */
export const isOwnBase = ({ repository }: Base): boolean => repository.startsWith("local/");

export const damagedFile = (path: string) =>
  new SummarizerError(`${path} is missing or damaged. Install or export the model again.`);

export async function checkWeights(model: Model): Promise<void> {
  const path = trainedWeightsPath(model);
  if (!(await isIntact(path, model.manifest.weights))) throw damagedFile(path);
  const tokenizer = join(model.folder, "tokenizer.json");
  if ("tokenizer" in model.manifest && !(await isIntact(tokenizer, model.manifest.tokenizer)))
    throw damagedFile(tokenizer);
}

/** Finds a model by its name in `models/` or by its folder, and reads its manifest. No weights are loaded. */
export async function openModel(nameOrFolder = DEFAULT_MODEL): Promise<Model> {
  const shipped = /^[\w-]+$/.test(nameOrFolder) ? [packagePath(`models/${nameOrFolder}`)] : [];
  for (const folder of [...shipped, resolve(nameOrFolder)]) {
    if (await stat(join(folder, MANIFEST)).catch(() => undefined)) {
      const manifest = await readManifest(join(folder, MANIFEST));
      return { name: manifest.name, folder, manifest };
    }
  }
  throw new SummarizerError(
    `There is no model "${nameOrFolder}". Name one from "gemini-summarizer model list", or a folder with a ${MANIFEST}.`,
  );
}

async function readManifest(path: string): Promise<Manifest> {
  try {
    return manifestSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (error) {
    const cause =
      error instanceof z.core.$ZodError
        ? `"${error.issues[0]?.path.join(".")}" is missing or wrong`
        : "it cannot be read as JSON";
    throw new SummarizerError(`${path} is not a manifest for this version: ${cause}. Install or export it again.`);
  }
}

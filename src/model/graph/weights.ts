import { readFileSync } from "node:fs";
import { join } from "node:path";
import { TOKEN_TABLE } from "../base-weights.js";
import { type WeightForm, weightsPath } from "../locations.js";
import type { Tags } from "../manifest.js";
import { Safetensors } from "../safetensors.js";

/** The sizes of a model. */
export interface Dimensions {
  width: number;
  encoder: { layers: number; heads: number };
  decoder: { layers: number; heads: number };
}

/** All that the graphs are built from. */
export interface Weights extends Dimensions {
  form: WeightForm;
  tags: Tags;
  /** The token and position tables. Their rows are read as needed, so they take no memory on any device. */
  tables: Safetensors;
  frozen: Safetensors;
  trained: Safetensors;
}

type BartConfig = Record<`${"encoder" | "decoder"}_${"layers" | "attention_heads"}`, number>;

export function openWeights(baseFolder: string, trainedPath: string, tags: Tags, form: WeightForm): Weights {
  const config = JSON.parse(readFileSync(join(baseFolder, "config.json"), "utf8")) as BartConfig;
  const tables = new Safetensors(weightsPath(baseFolder, "cpu"));
  const trained = new Safetensors(trainedPath);
  return {
    form,
    tags,
    tables,
    frozen: form === "cpu" ? tables : new Safetensors(weightsPath(baseFolder, form)),
    trained,
    width: tables.tensor(TOKEN_TABLE).shape[1]!,
    encoder: { layers: config.encoder_layers, heads: config.encoder_attention_heads },
    decoder: { layers: config.decoder_layers, heads: config.decoder_attention_heads },
  };
}

/** How many numbers a row's plan has, in a model with adapters. */
export const planSizeOf = ({ trained }: Weights): number => trained.tensor("plan_embedding").shape[0]!;

export const judgesLeaning = ({ trained }: Weights): boolean => trained.has("leaning.token.weight");

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { arrangeForGpu, type Checkpoint, roundedTensors } from "../src/model/base-weights.js";
import { weightsPath } from "../src/model/locations.js";
import { elementCount, writeSafetensors } from "../src/model/safetensors.js";

const [LAYERS, HEADS, WIDTH, INNER, POSITIONS] = [12, 16, 1024, 4096, 1026];
/** Only the rows that are asked for are ever read, so the vocabulary's size does not bear on speed. */
const TOKENS = 2000;
/** Uniform within this, weights have the spread that BART's start with. */
const SPREAD = 0.035;

function shapeOf(name: string): number[] {
  const outputs = name.includes(".fc1.") ? INNER : WIDTH;
  if (name.endsWith("bias") || name.includes("norm")) return [outputs];
  if (name.includes("embed")) return [name.includes("positions") ? POSITIONS : TOKENS, WIDTH];
  return [outputs, name.includes(".fc2.") ? INNER : WIDTH];
}

/** Fills a folder as the store would, with seeded random weights of BART-large's shape. */
export async function writeRandomBase(folder: string): Promise<void> {
  let state = 1;
  const checkpoint: Checkpoint = {
    has: (name) => !name.startsWith("model.") && !name.includes(`.layers.${LAYERS}.`),
    tensor: (name) => ({ shape: shapeOf(name) }),
    values(name) {
      const centre = /norm.*weight$/.test(name) ? 1 : 0;
      const values = new Float32Array(elementCount(shapeOf(name)));
      for (let at = 0; at < values.length; at++) {
        state = (Math.imul(state, 1664525) + 1013904223) | 0;
        values[at] = centre + (SPREAD * state) / 2 ** 31;
      }
      return values;
    },
  };
  const sizes = ["encoder", "decoder"].flatMap((side) => [
    [`${side}_layers`, LAYERS],
    [`${side}_attention_heads`, HEADS],
  ]);
  writeFileSync(join(folder, "config.json"), JSON.stringify(Object.fromEntries(sizes)));
  await writeSafetensors(weightsPath(folder, "cpu"), [...roundedTensors(checkpoint)]);
  await arrangeForGpu(weightsPath(folder, "cpu"), weightsPath(folder, "gpu"));
}

import { createHash } from "node:crypto";
import { appendFile, mkdir, readFile, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import envPaths from "env-paths";
import { writing } from "../output-file.js";
import type { Prediction } from "./system.js";

const digest = (value: unknown) => createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 32);

/** A model's predictions in a run that has not finished, kept in the user's cache folder so that it can resume. */
export class Journal {
  /** How many predictions came from an earlier run. */
  reused = 0;

  private constructor(
    private readonly path: string,
    private readonly earlier: Map<string, string>,
  ) {}

  /** `run` is all that the predictions depend on besides their own inputs. */
  static async open(run: unknown, restart = false): Promise<Journal> {
    const path = join(envPaths("gemini-summarizer", { suffix: "" }).cache, "evaluations", digest(run));
    await writing(path, () => mkdir(dirname(path), { recursive: true, mode: 0o700 }));
    if (restart) await rm(path, { force: true });
    const text = await writing(path, () => readFile(path, { encoding: "utf8", flag: "a+" }));
    // An entry that a crash cut short lacks its closing tab.
    const entries = [...text.matchAll(/\n(\w+)\t([^\t\n]+)\t/g)].map(([, key, json]) => [key!, json!] as const);
    return new Journal(path, new Map(entries));
  }

  async remember(inputs: unknown, predict: () => Promise<Prediction>): Promise<Prediction> {
    const key = digest(inputs);
    const earlier = this.earlier.get(key);
    if (earlier) {
      this.reused++;
      return JSON.parse(earlier) as Prediction;
    }
    const prediction = await predict();
    await writing(this.path, () => appendFile(this.path, `\n${key}\t${JSON.stringify(prediction)}\t`));
    return prediction;
  }

  async remove(): Promise<void> {
    await rm(this.path, { force: true });
  }
}

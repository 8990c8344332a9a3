import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { packagePath } from "../../src/paths.js";
import { Summarizer } from "../../src/summarizer/summarizer.js";
import { parseDocument } from "../../src/text/parse.js";
import { emptyHome, TINY } from "../model/helpers.js";

export const markdown = (text: string) => parseDocument(text, "markdown");
export const FERRY = readFileSync(packagePath("test/fixtures/ferry.md"), "utf8");

/** Its weights are random, so what holds for it holds by design and not by training. */
export function tinySummarizer() {
  emptyHome();
  const summarizer = new Summarizer({ model: TINY, device: "cpu", threads: 1 });
  onTestFinished(() => summarizer.dispose());
  return summarizer;
}

const SUBJECTS = [
  "The harbour office",
  "The night crew",
  "A local baker",
  "The school board",
  "The museum",
  "The fire brigade",
  "The choir",
];
const VERBS = ["repaired", "counted", "painted", "ordered", "inspected"];
const OBJECTS = [
  "lanterns",
  "benches",
  "bicycles",
  "ladders",
  "windows",
  "barrels",
  "curtains",
  "fences",
  "kettles",
  "banners",
  "shelves",
];

/** Sections of dull but distinct sentences, about 90 words each. */
export function filler(sections: number): string {
  const sentence = (n: number) =>
    `${SUBJECTS[n % 7]} ${VERBS[n % 5]} some of the ${OBJECTS[n % 11]} near gate ${n + 1}, which took ${2 + (n % 89)} hours.`;
  return Array.from({ length: sections }, (_, at) => {
    return `## Week ${at + 1}\n\n${Array.from({ length: 6 }, (_, n) => sentence(6 * at + n)).join(" ")}\n\n`;
  }).join("");
}

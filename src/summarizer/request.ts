import { SummarizerError, UsageError } from "../errors.js";
import { abilitiesOf } from "../model/abilities.js";
import type { Model } from "../model/manifest.js";
import type { ModelOptions } from "../model/options.js";
import type { Document } from "../text/document.js";
import { sectionsOf } from "./sections.js";
import type { PlanStep, SummarizeOptions, WritingOptions } from "./summary.js";

const MOST_BEAMS = 16;
const MOST_LINES = 500;
const MOST_FUSED = 8;

const isCount = (value: number, most: number): boolean => Number.isInteger(value) && value >= 1 && value <= most;

/** Options may come from plain JavaScript, so their types promise nothing. */
export function checkWriting({ profile = "docs", fusion = 0, beams = 1 }: WritingOptions): void {
  if (!["docs", "news"].includes(profile)) throw new UsageError("The profile must be docs or news.");
  if (typeof fusion !== "number" || !(fusion >= 0 && fusion <= 1))
    throw new UsageError("The fusion must be a number from 0 to 1.");
  if (!isCount(beams, MOST_BEAMS))
    throw new UsageError(`The number of beams must be a whole number from 1 to ${MOST_BEAMS}.`);
}

/** Checks a request against its document, and returns its plan if it has one. */
export function checkRequest(document: Document, options: SummarizeOptions): PlanStep[] | undefined {
  checkWriting(options);
  const { sentences, style = "auto", sections } = options;
  if (!["auto", "rewrite", "generate"].includes(style))
    throw new UsageError("The style must be auto, rewrite or generate.");
  if (sentences !== undefined && !isCount(sentences, MOST_LINES))
    throw new UsageError(`The number of sentences must be a whole number from 1 to ${MOST_LINES}.`);
  const plan = typeof options.plan === "string" ? parsePlan(options.plan) : options.plan;
  if (plan) {
    if (!isCount(plan.length, MOST_LINES)) throw new UsageError(`A plan must have from 1 to ${MOST_LINES} entries.`);
    if (sections || style !== "auto")
      throw new UsageError("A plan sets every line, so leave out the style and the sections.");
    if (sentences !== undefined && sentences !== plan.length)
      throw new UsageError(`The plan has ${plan.length} entries, not ${sentences}. Leave out the number of sentences.`);
  }
  checkProse(document);
  const count = sections ? sectionsOf(document, options).length : 1;
  if (count > MOST_LINES)
    throw new UsageError(
      `The document has ${count} sections, and the limit is ${MOST_LINES}. Summarize it as a whole.`,
    );
  for (const step of plan ?? []) checkStep(document, step);
  return plan;
}

/** Refuses what the model cannot do. `steps` are those of a plan, or the one of a single line. */
export function checkAbilities(
  { name, manifest }: Model,
  options: SummarizeOptions & ModelOptions,
  steps?: readonly PlanStep[],
): void {
  const { sentences, style = "auto", fusion, profile, device } = options;
  const can = abilitiesOf(manifest);
  const lacks = [
    !can.styles && (steps !== undefined || style !== "auto") && "follow a plan or a style",
    !can.count && sentences !== undefined && "write a set number of sentences",
    !can.fusion && fusion !== undefined && "be told how much to fuse",
    !can.fusion && steps?.some((step) => step.style === "generate" && step.fuse?.length) && "fuse chosen sentences",
    !can.profiles && profile !== undefined && "take a profile",
    !can.gpu && device === "gpu" && "run on a GPU",
  ].find(Boolean);
  if (lacks) throw new UsageError(`The model ${name} cannot ${lacks}. Leave that out, or use the model gemini.`);
}

export function checkProse(document: Document): void {
  if (!document.sentences.length)
    throw new SummarizerError("There is no prose to summarize: headings, code and tables alone are not enough.");
}

export const namedIn = (step?: PlanStep): number[] =>
  step?.style === "generate" ? (step.fuse ?? []) : step?.source === undefined ? [] : [step.source];

export function checkStep({ sentences }: Document, step: PlanStep): void {
  if (!["rewrite", "generate"].includes(step.style))
    throw new UsageError("A plan's style must be rewrite or generate.");
  const named = namedIn(step);
  if (named.length > MOST_FUSED) throw new UsageError(`A line can fuse ${MOST_FUSED} sentences at most. Choose fewer.`);
  if (new Set(named).size < named.length)
    throw new UsageError(`${named.join("+")} names a sentence twice. Name each once.`);
  const missing = named.find((number) => !sentences.some((sentence) => sentence.number === number));
  if (missing !== undefined) {
    const range = `${sentences[0]?.number} to ${sentences.at(-1)?.number}`;
    throw new UsageError(
      `There is no sentence ${missing}. Choose from ${range}; "gemini-summarizer split" lists them.`,
    );
  }
}

function parsePlan(text: string): PlanStep[] {
  const entries = text
    .replace(/\s*\+\s*/g, "+")
    .split(/[\s,;]+/)
    .filter(Boolean);
  return entries.map((entry) => {
    if (/^g$/i.test(entry)) return { style: "generate" };
    if (!/^\d+(?:\+\d+)*$/.test(entry))
      throw new UsageError(
        `${JSON.stringify(entry)} is no plan entry. Write a sentence's number, g, or 4+9, as in 3,g,4+9.`,
      );
    const numbers = entry.split("+").map(Number);
    return numbers.length > 1 ? { style: "generate", fuse: numbers } : { style: "rewrite", source: numbers[0] };
  });
}

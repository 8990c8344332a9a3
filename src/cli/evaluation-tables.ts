import type { Evaluation } from "../dataset/evaluate.js";
import type { Description, SystemResult } from "../dataset/evaluation/results.js";
import type { Difference, Estimate } from "../dataset/evaluation/statistics.js";
import { describeInput } from "../dataset/input-description.js";
import { ROUGE_TYPES } from "../metrics/rouge.js";
import { counted, harmless, paint } from "./terminal.js";

const ROUGE_TITLES = ROUGE_TYPES.map((type) => type.replace("rouge", "ROUGE-"));

/** An evaluation as text for a terminal. */
export function evaluationTables(evaluation: Evaluation): string {
  const { records, badRecords, resumed, measure, reference, systems } = evaluation;
  const [first, ...others] = systems;
  const notes = [
    `${counted(records, "record")}.`,
    badRecords && `Skipped ${counted(badRecords, "bad record")}.`,
    resumed && `Took ${counted(resumed, "prediction")} from an interrupted run.`,
  ];
  const columnNotes = systems.flatMap(({ name, column }) => (column ? `Predictions: "${column}" of ${name}.` : []));
  return [
    [notes.filter(Boolean).join(" "), describeInput(evaluation), ...columnNotes].map(harmless).join("\n"),
    table(`ROUGE ${measure === "f1" ? "F1" : "recall at 75 bytes"} [95% interval]`, [
      ["", ...ROUGE_TITLES],
      ...systems.map((system) => [system.name, ...ROUGE_TYPES.map((type) => interval(system[type]))]),
    ]),
    others.length &&
      table(`Difference from ${first?.name ?? ""} (paired test)`, [
        ["", ...ROUGE_TITLES],
        ...others.map(({ name, difference }) => [name, ...Object.values(difference ?? {}).map(significance)]),
      ]),
    table("Length and style", [
      ["", "Words", "Sentences", "Rewrites", "Style F1", "F1 rewrite", "F1 generate"],
      ["references", ...lengths(reference)],
      ...systems.map((system) => [system.name, ...lengths(system), ...styleScores(system)]),
    ]),
    table("ROUGE-1/2/Lsum by the reference's fusion index", [
      ["", "Records", ...systems.map(({ name }) => name)],
      ...(first?.buckets ?? []).map(({ from, to, records: count }, at) => [
        `${from.toFixed(1)}–${to.toFixed(1)}`,
        String(count),
        ...systems.map(({ buckets }) =>
          (["rouge1", "rouge2", "rougeLsum"] as const).map((type) => buckets[at]?.[type].toFixed(1)).join("/"),
        ),
      ]),
    ]),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function interval({ mean, low, high }: Estimate): string {
  return `${mean.toFixed(2)} [${low.toFixed(1)}, ${high.toFixed(1)}]`;
}

function significance({ mean, p }: Difference): string {
  return `${mean < 0 ? "" : "+"}${mean.toFixed(2)} (p ${p < 0.001 ? "< 0.001" : `= ${p.toFixed(3)}`})`;
}

function lengths({ words, sentences, rewriteShare }: Description): string[] {
  return [words.toFixed(1), sentences.toFixed(1), `${(100 * rewriteShare).toFixed(1)}%`];
}

function styleScores({ styleF1: { macro, rewrite, generate } }: SystemResult): string[] {
  return [macro, rewrite, generate].map((value) => value?.toFixed(2) ?? "–");
}

/** The first column is set left, and the others right. */
function table(title: string, cells: string[][]): string {
  const rows = cells.map((row) => row.map(harmless));
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const lines = rows.map((row) =>
    row.map((cell, at) => (at ? cell.padStart(width(at)) : cell.padEnd(width(at)))).join("  "),
  );
  return [paint("bold", harmless(title)), ...lines].join("\n");
}

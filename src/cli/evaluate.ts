import { type Command, InvalidArgumentError, Option } from "commander";
import type { EvaluateOptions } from "../dataset/evaluate.js";
import { STYLE_MODES, type StyleMode } from "../dataset/settings.js";
import { addDatasetOptions, refuseRepeatedOptions, runInTerminal } from "./dataset.js";
import { addModelOptions, addWritingOptions, parseNumber } from "./options.js";
import { terminalProgress } from "./progress.js";
import { print, printJson, warn } from "./terminal.js";

interface Flags extends Omit<EvaluateOptions, "input" | "baselines"> {
  baseline?: string[];
  style?: StyleMode;
  json?: boolean;
}

export function register(program: Command): void {
  const command = program
    .command("evaluate")
    .description("score the model, files of predictions or baselines on a dataset")
    .argument("<input>", "a dataset, as for label")
    .option("--predictions <file>", "score a file of predictions (repeatable)", collect)
    .option("--prediction-column <name>", "the field that holds the prediction (default: found by name and content)")
    .option("--baseline <names>", "score lead, lead-N or oracle, with commas between (repeatable)", collectList)
    .addOption(
      new Option("--styles <modes>", `score the model with each of ${STYLE_MODES.join(", ")} that is listed`)
        .argParser(collectList)
        .conflicts("style"),
    )
    .option("--limit <n>", "score only the first n records", parseNumber)
    .option("--where <field=value>", "score only such records (repeatable)", collectCondition)
    .option("--save <file>", "write the model's predictions as JSON Lines")
    .option("--restart", "do not resume an interrupted run")
    .option("--duc", "recall of the first 75 bytes, averaged over the references")
    .addOption(
      new Option("--references <rule>", "how several references count (default: best)").choices(["best", "mean"]),
    )
    .option("--keep-lines", "do not split one-line summaries into sentences for ROUGE-Lsum")
    .option("--json", "print the results as JSON");
  addDatasetOptions(addModelOptions(addWritingOptions(command)));
  command.options.find(({ long }) => long === "--model")!.argParser(collect).description += " (repeatable)";
  refuseRepeatedOptions(command, ["--model", "--predictions", "--baseline", "--styles", "--where"]).action(evaluate);
}

async function evaluate(input: string, { baseline, style, json, ...flags }: Flags): Promise<void> {
  const { evaluateDataset } = await import("../dataset/evaluate.js");
  const options = { ...flags, input, baselines: baseline, styles: style ? [style] : flags.styles };
  const evaluation = await runInTerminal("Evaluating", (run) =>
    evaluateDataset({ ...options, ...run, onSetUp: terminalProgress(), log: warn }),
  );
  if (json) printJson(evaluation);
  else print((await import("./evaluation-tables.js")).evaluationTables(evaluation));
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function collectList(value: string, earlier: string[] = []): string[] {
  return [...new Set([...earlier, ...value.split(",").map((name) => name.trim())])];
}

function collectCondition(condition: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value = ""] = /^([^=]+)=(.*)$/s.exec(condition) ?? [];
  if (!name) throw new InvalidArgumentError("It must be a field and a value, as in site=dailymail.");
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError("A field can have only one value.");
  return { ...earlier, [name]: value };
}

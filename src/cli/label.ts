import { type Command, InvalidArgumentError } from "commander";
import { describeInput } from "../dataset/input-description.js";
import type { LabelOptions } from "../dataset/label.js";
import { SummarizerError } from "../errors.js";
import { addDatasetOptions, duration, refuseRepeatedOptions, runInTerminal } from "./dataset.js";
import { parseNumber } from "./options.js";
import { counted, warn } from "./terminal.js";

export function register(program: Command): void {
  const command = program
    .command("label")
    .description("label each summary sentence of a dataset with its style, source and measures")
    .argument(
      "<input>",
      "a .jsonl, .json, .csv, .tsv, .parquet or .source file, or a folder of .story, Parquet or Markdown files",
    )
    .requiredOption("-o, --output <file>", "a .jsonl, .csv or .tsv file, or .source for the authors' tagged pair")
    .option("--report <file>", "also write an HTML report")
    .option("--examples", "add all that training needs to each record")
    .option("--skip-damaged", "succeed even if damaged records had to be left out")
    .option("--shard <i/n>", "label every nth record, starting at the ith", parseShard)
    .option("--workers <n>", "how many threads label (default: one for each core, up to 4)", parseNumber);
  refuseRepeatedOptions(addDatasetOptions(command)).action(label);
}

type Flags = Omit<LabelOptions, "input"> & { skipDamaged?: boolean };

async function label(input: string, { skipDamaged, ...options }: Flags): Promise<void> {
  const { labelDataset } = await import("../dataset/label.js");
  const result = await runInTerminal("Labelling", (run) => labelDataset({ ...options, ...run, input }));
  const { records, badRecords, damagedRecords, sentences, rewrites } = result;
  const share = `${((100 * rewrites) / (sentences || 1)).toFixed(1)}% rewrites`;
  warn(
    `Labelled ${counted(records, "record")} in ${duration(result.seconds)}: ${counted(sentences, "summary sentence")}, ${share}.`,
  );
  warn(describeInput(result));
  warn(`Wrote ${result.outputs.join(", ")}`);
  if (!badRecords) return;
  const lack = `The output lacks ${counted(badRecords, "bad record")} of ${records + badRecords}. Each is named above with its fault.`;
  if (damagedRecords && !skipDamaged) throw new SummarizerError(`${lack} Mend the input, or pass --skip-damaged.`);
  warn(`warning: ${lack}`);
}

function parseShard(value: string): LabelOptions["shard"] {
  const [, index, count] = /^(\d+)\/(\d+)$/.exec(value) ?? [];
  if (!count) throw new InvalidArgumentError("It must be two whole numbers, as in 2/8.");
  return { index: Number(index), count: Number(count) };
}

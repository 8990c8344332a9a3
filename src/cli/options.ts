import { type Command, InvalidArgumentError, Option } from "commander";

/** Reads an option's value as a number. Its range is checked by the code that uses it. */
export function parseNumber(value: string): number {
  if (!/^-?(?:\d+\.?\d*|\.\d+)$/.test(value)) throw new InvalidArgumentError("It must be a number.");
  return Number(value);
}

export function addWritingOptions(command: Command): Command {
  return command
    .option("--sentences <n>", "how many lines to write (default: by the document's length)", parseNumber)
    .addOption(new Option("--style <style>", "how lines are written").choices(["auto", "rewrite", "generate"]))
    .option("--fusion <0..1>", "from 0, keep to one sentence, to 1, fuse the most", parseNumber)
    .option("--sections", "summarize each section under its heading")
    .addOption(new Option("--profile <profile>", "the kind of text, docs unless given").choices(["docs", "news"]))
    .option("--beams <n>", "width of the beam search (default: the model's own)", parseNumber);
}

export function addModelOptions(command: Command): Command {
  return command
    .option("--model <name|dir>", "gemini (the default), tp-eabs, which needs no download, or a model's folder")
    .addOption(new Option("--device <device>", "where the model runs").choices(["auto", "cpu", "gpu"]));
}

import type { Command } from "commander";
import { reportFailure } from "./failure.js";
import { readText } from "./input.js";
import { Places } from "./places.js";
import { harmless, paint, print, printJson } from "./terminal.js";

interface SplitOptions {
  json?: boolean;
  tables?: boolean;
}

export function register(program: Command): void {
  program
    .command("split")
    .description("list a file's sentences, with the numbers that --plan takes")
    .argument("<file>", "Markdown, plain text (.txt), or - for standard input")
    .option("--json", "print one line of JSON for each sentence")
    .option("--tables", "also list table rows, numbered after the last sentence")
    .action((file: string, options: SplitOptions) =>
      splitFile(file, options).catch((error: unknown) => reportFailure(error, file)),
    );
}

async function splitFile(file: string, { json, tables }: SplitOptions): Promise<void> {
  const { formatOf, parseDocument } = await import("../text/parse.js");
  const source = await readText(file);
  const document = parseDocument(source, formatOf(file));
  const sentences = tables ? [...document.sentences, ...document.tableRows] : document.sentences;
  const places = new Places(file, source);
  const width = String(sentences.length).length;
  for (const { number, text, start, end } of sentences) {
    if (json) printJson({ number, text, start, end });
    else print(`${String(number).padStart(width)}  ${harmless(text)}  ${paint("dim", places.line(start))}`);
  }
}

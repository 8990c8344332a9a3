import type { Command } from "commander";
import { SummarizerError, UsageError } from "../errors.js";
import type { ModelOptions } from "../model/options.js";
import type { Summarizer } from "../summarizer/summarizer.js";
import type { SummarizeOptions, SummaryLine } from "../summarizer/summary.js";
import type { Document } from "../text/document.js";
import { reportFailure } from "./failure.js";
import { readText } from "./input.js";
import { printLine } from "./lines.js";
import { addModelOptions, addWritingOptions } from "./options.js";
import { Places } from "./places.js";
import { ProgressBar, terminalProgress } from "./progress.js";
import { harmless, paint, print, printJson, warn } from "./terminal.js";

type Options = SummarizeOptions & Pick<ModelOptions, "model" | "device"> & { json?: boolean };

export function register(program: Command): void {
  const command = program
    .command("summarize", { isDefault: true })
    .description("summarize files (the default command)")
    .argument("<file...>", "Markdown, plain text (.txt), or - for standard input")
    .option("--json", "print one line of JSON for each file")
    .option("--plan <steps>", "a step for each line, as in 3,g,4+9: rewrite sentence 3, generate, fuse 4 and 9");
  addModelOptions(addWritingOptions(command)).action(summarizeFiles);
}

async function summarizeFiles(files: string[], { json, model, device, ...options }: Options): Promise<void> {
  const [{ Summarizer }, { checkRequest }, { withoutStruck }, { formatOf, parseDocument }] = await Promise.all([
    import("../summarizer/summarizer.js"),
    import("../summarizer/request.js"),
    import("../summarizer/struck.js"),
    import("../text/parse.js"),
  ]);
  const bar = new ProgressBar();
  const summarizer = new Summarizer({ model, device, onProgress: terminalProgress(bar), log: warn });
  try {
    for (const file of files) {
      let text: string, document: Document;
      try {
        text = await readText(file);
        document = parseDocument(text, formatOf(file));
        // Without the other options, only a property of this document can fail the check.
        checkRequest(withoutStruck(document), { sections: options.sections });
      } catch (error) {
        reportFailure(error instanceof UsageError ? new SummarizerError(error.message) : error, file);
        continue;
      }
      try {
        if (json) printJson({ file, ...(await summarizer.summarize(document, options)) });
        else await printSummary(summarizer, document, options, new Places(file, text), bar);
      } catch (error) {
        // A wrong option or a missing model would fail every file alike. A plan may suit one file and not another.
        const isMisfit = error instanceof UsageError && options.plan !== undefined && files.length > 1;
        if (error instanceof SummarizerError && !isMisfit) throw error;
        reportFailure(error, file);
      }
    }
  } finally {
    bar.clear();
    await summarizer.dispose();
  }
}

/** Prints each line as soon as it is written. */
async function printSummary(
  summarizer: Summarizer,
  document: Document,
  options: SummarizeOptions,
  places: Places,
  bar: ProgressBar,
): Promise<void> {
  let last: SummaryLine | undefined;
  const onLine = (line: SummaryLine) => {
    bar.clear();
    if (!last) print(paint("bold", places.name));
    if (line.section !== null && line.section !== last?.section) print(`\n${paint("bold", harmless(line.section))}`);
    else if (!last) print("");
    printLine(line, places);
    if (line.unsupported.length)
      print(`  ${paint("yellow", `not in the document: ${harmless(line.unsupported.join(", "))}`)}`);
    last = line;
  };
  const { model, device, note } = await summarizer.summarize(document, { ...options, onLine });
  print(`\n${paint("dim", harmless(`${note ? `${note} ` : ""}Model ${model} on ${device}.`))}\n`);
}

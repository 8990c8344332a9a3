#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { SummarizerError } from "../errors.js";
import * as check from "./check.js";
import * as evaluate from "./evaluate.js";
import { EXIT_USAGE, reportFailure } from "./failure.js";
import * as label from "./label.js";
import * as lsp from "./lsp.js";
import * as model from "./model.js";
import * as split from "./split.js";
import * as summarize from "./summarize.js";
import { warn } from "./terminal.js";

const program = new Command(manifest.name)
  .description(manifest.description)
  .usage("[summarize] [options] <file...>\n       gemini-summarizer <command> [options]")
  .version(manifest.version)
  .exitOverride()
  .configureOutput({
    outputError: (message) => warn(`${message.trim().replace(/(?<![.)])$/, ".")} See ${manifest.name} --help.`),
  });
for (const command of [summarize, split, check, label, evaluate, model, lsp]) command.register(program);

// Most people never type "summarize", so its options belong in the first help that they see.
program.addHelpText(
  "after",
  () =>
    `\n${
      program.commands[0]
        ?.helpInformation()
        .replace(/^[^]*?Options:/, "Options of summarize:")
        .trimEnd() ?? ""
    }`,
);

// A reader that has seen enough, such as `head`, closes the pipe. That is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE")
    reportFailure(new SummarizerError(`The output was not written (${error.message}). Send it elsewhere.`));
  process.exit();
});
process.stderr.on("error", () => undefined);
process.on("uncaughtException", (error) => {
  reportFailure(error);
  process.exit();
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && EXIT_USAGE;
  else reportFailure(error);
}

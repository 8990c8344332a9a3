import { stat } from "node:fs/promises";
import type { Command } from "commander";
import type { CheckedSummary } from "../check/check.js";
import { SummarizerError } from "../errors.js";
import { EXIT_FAILED, reportFailure } from "./failure.js";
import { readText } from "./input.js";
import { printLine } from "./lines.js";
import { Places } from "./places.js";
import { counted, harmless, paint, print, printJson, warn } from "./terminal.js";

export function register(program: Command): void {
  program
    .command("check")
    .description(
      "check the summaries that files already have, with no model; exits with 1 on a finding or an unchecked summary",
    )
    .argument("<file...>", "files, folders to search for Markdown, or - for standard input")
    .option("--json", "print one line of JSON for each file")
    .action(checkFiles);
}

async function checkFiles(paths: string[], { json }: { json?: boolean }): Promise<void> {
  const [{ checkSummary }, { formatOf }] = await Promise.all([import("../check/check.js"), import("../text/parse.js")]);
  const totals = { files: 0, summarized: 0, findings: 0, skipped: 0 };
  // A closed pipe ends the process, and a check that did not finish has not passed.
  const failIncomplete = () => {
    warn("error: The check ended before every file was read.");
    process.exitCode ??= EXIT_FAILED;
  };
  process.once("exit", failIncomplete);
  for (const file of await expandFolders(paths)) {
    try {
      const text = await readText(file);
      const { lines, skipped } = checkSummary(text, formatOf(file));
      totals.files++;
      if (lines.length || skipped.length) totals.summarized++;
      totals.skipped += skipped.length;
      for (const { findings } of lines) totals.findings += findings.length;
      if (json) printJson({ file, sentences: lines, ...(skipped.length > 0 && { skipped }) });
      else if (lines.length || skipped.length) printChecked({ lines, skipped }, new Places(file, text));
    } catch (error) {
      reportFailure(error, file);
    }
  }
  process.off("exit", failIncomplete);
  if (totals.findings || totals.skipped) process.exitCode ??= EXIT_FAILED;
  if (json || !totals.files) return;
  const skippedNote = totals.skipped ? ` ${counted(totals.skipped, "part")} not checked.` : "";
  print(
    totals.summarized
      ? `${counted(totals.findings, "finding")} in ${counted(totals.summarized, "file")} with a summary, of ${totals.files} read.${skippedNote}`
      : `No summary to check in ${counted(totals.files, "file")}. A summary is headed "Summary", "TL;DR" or "Abstract".`,
  );
}

function printChecked({ lines, skipped }: Omit<CheckedSummary, "document">, places: Places): void {
  print(`${paint("bold", places.name)}\n`);
  for (const line of lines) {
    printLine(line, places);
    for (const { word, start, unrelated } of line.findings) {
      const problem = unrelated ? "is in the document only for something else" : "is not in the rest of the document";
      print(`  ${places.column(start)}: ${paint("yellow", `"${harmless(word)}" ${problem}`)}`);
    }
  }
  for (const { start, reason } of skipped)
    print(`  ${places.column(start)}: ${paint("yellow", `Not checked. ${harmless(reason)}`)}`);
  print("");
}

async function expandFolders(paths: string[]): Promise<Set<string>> {
  const files = new Set<string>();
  for (const path of paths) {
    // A path that cannot be examined is reported when it is read.
    const isFolder = path !== "-" && (await stat(path).catch(() => undefined))?.isDirectory();
    if (!isFolder) {
      files.add(path);
      continue;
    }
    const { findFiles, MARKDOWN_EXTENSIONS } = await import("../find-files.js");
    const found = await findFiles(path, MARKDOWN_EXTENSIONS, reportFailure);
    if (!found.length) reportFailure(new SummarizerError("There is no Markdown in this folder. Check the path."), path);
    for (const file of found) files.add(file);
  }
  return files;
}

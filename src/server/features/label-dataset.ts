import { statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { MessageType } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { describeInput } from "../../dataset/input-description.js";
import { getFileVersion } from "../../dataset/output-file.js";
import { UsageError } from "../../errors.js";
import { controllerUnder } from "../cancellation.js";
import { ShowReport } from "../protocol.js";
import type { Commands, Workspace } from "../workspace.js";

/** Labels a dataset into NAME.labelled.jsonl beside it, and opens NAME.report.html. */
export function labelCommands({ connection, editor, workers }: Workspace): Commands {
  async function chooseColumn(columns: string[], holds: string): Promise<string | undefined> {
    const choices = columns.map((label) => ({ label }));
    return (await editor.pick(`Which column holds the ${holds}?`, choices))?.label;
  }

  /** The outputs' path without its suffix. It is beside the input, but inside it for a root of the workspace. */
  async function chooseOutputStem(input: string): Promise<string> {
    if (!statSync(input).isDirectory())
      return join(dirname(input), basename(input).replace(/(?<=.)\.\w+(?:\.gz)?$/i, ""));
    const roots = (await editor.listRootUris()).map((uri) => URI.parse(uri).fsPath);
    // A client that names no workspace starts the server in its root.
    const isRoot = (roots.length ? roots : [process.cwd()]).some((root) => relative(root, input) === "");
    return isRoot ? join(input, basename(input)) : input;
  }

  async function showReport(report: string): Promise<void> {
    const uri = URI.file(report).toString();
    if (editor.options.drawsViews) await connection.sendNotification(ShowReport, { uri });
    else if (editor.capabilities.window?.showDocument?.support)
      await connection.window.showDocument({ uri, external: true });
  }

  /** Whether existing outputs may be overwritten: false if there are none, and undefined if the user declines. */
  async function confirmOverwrite(output: string, report: string): Promise<boolean | undefined> {
    const getVersions = () => [output, report].map(getFileVersion);
    const versions = getVersions();
    const existing = [output, report].filter((_, index) => versions[index]).map((path) => basename(path));
    if (!existing.length) return false;
    const answers = ["Replace", ...(versions[1] ? ["Open report"] : []), "Cancel"];
    const answer = await editor.ask(`Replace ${existing.join(" and ")}?`, ...answers);
    if (answer === "Open report") await showReport(report);
    if (answer !== "Replace") return undefined;
    // Another run may have finished while the question was open.
    return getVersions().join() === versions.join() || confirmOverwrite(output, report);
  }

  async function label(input: string, signal: AbortSignal): Promise<void> {
    const found = await workers.labeller.run("inspectDataset", { input }, { signal });
    const without = (taken?: string) => found.columns.filter((column) => column !== taken);
    const documentColumn = found.documentColumn ?? (await chooseColumn(without(found.summaryColumn), "documents"));
    if (documentColumn === undefined) return;
    const summaryColumn = found.summaryColumn ?? (await chooseColumn(without(documentColumn), "summaries"));
    if (summaryColumn === undefined) return;

    const stem = await chooseOutputStem(input);
    const [output, report] = [`${stem}.labelled.jsonl`, `${stem}.report.html`];
    const overwrite = await confirmOverwrite(output, report);
    if (overwrite === undefined) return;

    const controller = controllerUnder(signal);
    const title = `Labelling ${basename(input)}`;
    const result = await editor.withProgress({ title, controller, measured: true }, (show) =>
      workers.labeller.run(
        "labelDataset",
        { input, output, report, overwrite, documentColumn, summaryColumn },
        {
          signal: controller.signal,
          onEvent: (event) => {
            if (!("records" in event)) return;
            const left = event.secondsLeft === undefined ? "" : `, ${Math.ceil(event.secondsLeft)} s left`;
            show(`${event.records.toLocaleString("en")} records${left}`, 100 * event.fraction);
          },
        },
      ),
    );
    const { records, badRecords } = result;
    const done = `Labelled ${records.toLocaleString("en")} records into ${basename(output)}. ${describeInput(result)}`;
    if (!badRecords) editor.tell(done);
    else editor.tell(`Bad records left out: ${badRecords}. The report lists them. ${done}`, MessageType.Warning);
    await showReport(report);
  }

  return {
    "gemini.labelDataset": ({ uri, signal }) => {
      if (!uri?.startsWith("file:")) throw new UsageError("Name a dataset file or folder that is on disk.");
      return label(resolve(URI.parse(uri).fsPath), signal);
    },
  };
}

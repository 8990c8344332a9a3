import type { Range } from "../../text/document.js";
import { blameSetting, openChosen } from "../chosen-model.js";
import type { KeptSummary, OpenDocument } from "../open-document.js";
import { follow } from "../revision.js";
import { modelOptions, summarizeOptions, unusedSettingsNote } from "../settings.js";
import type { OwnLine, TracedLine } from "../traced-line.js";
import type { Call, Commands, Workspace } from "../workspace.js";
import { configure } from "./configuration.js";
import type { ModelSetup } from "./model.js";

const PROVISIONAL = 'These are key sentences, quoted. Run "GEMINI: Download model" for a written summary.';

export function summarizeCommands(workspace: Workspace, setup: ModelSetup): Commands {
  const { editor, workers } = workspace;

  function summarize(
    document: OpenDocument,
    selection: Range | undefined,
    sections: boolean,
    cancel?: AbortSignal,
  ): Promise<void> {
    document.cancel();
    const asked = document.revision;
    return workspace.change(document, cancel, (controller) =>
      editor.withProgress({ title: `Summarizing ${document.name}`, controller }, async (report) => {
        const { signal } = controller;
        const chosen = await configure(workspace, document);
        const missingBytes = await setup.missingBytes(chosen, signal);

        const { value: content, revision } = document.snapshot();
        const scope = selection && follow(selection, asked);
        const options = { ...summarizeOptions(chosen), sections };
        const dated = (lines: TracedLine[], more?: Partial<KeptSummary>) => ({
          value: { lines: lines.map(adopt), scope, sections, ...more },
          revision,
        });

        if (missingBytes) {
          const { lines, note } = await workers.writer.run("quote", { content, scope, options }, { signal });
          // With a note, the model would be of no use for this document.
          document.commit(dated(lines, { provisional: !note, note: note ?? PROVISIONAL }));
          if (!note) setup.offerOnce(chosen, missingBytes).catch((error: unknown) => editor.fail(error));
          return;
        }

        const streamed: TracedLine[] = [];
        const started = performance.now();
        try {
          const summary = await workers.writer.run(
            "summarize",
            { content, scope, options, model: modelOptions(chosen) },
            {
              signal,
              onEvent: (event) => {
                if (!("line" in event)) return;
                report(`line ${streamed.push(event.line)}`);
                document.draft = dated(streamed);
                workspace.updated(document);
              },
            },
          );
          document.commit(
            dated(summary.lines, { weights: summary.weights, note: summary.note ?? unusedSettingsNote(chosen) }),
          );
          setup.record(chosen.model, { device: summary.device });
          const time = Math.round(performance.now() - started);
          editor.log(
            `${document.name}: ${summary.lines.length} lines in ${time} ms (${summary.model}, ${summary.device})`,
          );
        } finally {
          document.draft = undefined;
        }
      }),
    );
  }

  const summarizeTarget = (sections: boolean) => (call: Call) => {
    const document = workspace.target(call);
    const range = call.range && document.offsets(call.range);
    return summarize(document, range && range.start < range.end ? range : undefined, sections, call.signal);
  };

  function replaceKeySentences(document: OpenDocument): void {
    const { summary } = document;
    if (!summary?.provisional || document.busy) return;
    summarize(document, summary.scope, summary.sections).catch((error: unknown) => editor.fail(error));
  }

  setup.on("ready", ({ folder }) => {
    for (const document of workspace.documents.values()) {
      if (document.model?.folder === folder) replaceKeySentences(document);
    }
  });
  workspace.on("configured", (document, earlier) => {
    if (earlier && document.model && document.model.folder !== earlier.folder) replaceKeySentences(document);
  });

  return {
    "gemini.summarize": summarizeTarget(false),
    "gemini.summarizeSections": summarizeTarget(true),
    "gemini.downloadModel": async ({ uri, signal }) => {
      const settings = await editor.settings(uri);
      await setup.download({ settings, model: await openChosen(settings.model).catch(blameSetting) }, signal);
    },
    "gemini.cancel": ({ uri }) => {
      if (uri) return workspace.find(uri)?.cancel();
      setup.cancel();
      for (const document of workspace.documents.values()) document.cancel();
    },
  };
}

function adopt(line: TracedLine, index: number): OwnLine {
  return { ...line, id: index + 1, seen: [] };
}

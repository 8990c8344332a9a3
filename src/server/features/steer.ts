import { UsageError } from "../../errors.js";
import { offers } from "../chosen-model.js";
import { excerpt } from "../markup.js";
import type { KeptSummary, OpenDocument } from "../open-document.js";
import { follow, type Revision } from "../revision.js";
import { findLineOfSentence, findSelectedSentences } from "../selected-sentences.js";
import { modelOptions, summarizeOptions, type Configuration } from "../settings.js";
import { liveSources, type OwnLine } from "../traced-line.js";
import type { Steering } from "../worker/writing.js";
import type { Call, Commands, Workspace } from "../workspace.js";
import { configure } from "./configuration.js";
import type { ModelSetup } from "./model.js";

const MOST_CHOICES = 1000;

/** The commands that change one line and leave the others word for word. */
export function steerCommands(workspace: Workspace, setup: ModelSetup): Commands {
  const { editor, workers } = workspace;

  /** A key or a link from before the model was changed can still ask for what is no longer offered. */
  async function configureFor({ command }: Call, document: OpenDocument): Promise<Configuration> {
    const chosen = await configure(workspace, document);
    if (offers(chosen.model, command)) return chosen;
    throw new UsageError(`The model ${chosen.model.name} does not have this action. Choose another model for it.`);
  }

  /** `plan` is called when the turn of this line has come, and gives ranges in the text as it is then. */
  function write(call: Call, document: OpenDocument, plan: () => Steering | Promise<Steering>): Promise<void> {
    return workspace.change(document, call.signal, (controller) =>
      editor.withProgress({ title: "Writing a summary line", controller }, async () => {
        const { signal } = controller;
        const chosen = await configureFor(call, document);
        const missingBytes = await setup.missingBytes(chosen, signal);

        const steering = await plan();
        const { value: content, revision } = document.snapshot();
        const { profile, fusion, beams } = summarizeOptions(chosen);
        const input = {
          content,
          summary: document.summary ?? { lines: [], sections: false },
          steering,
          model: modelOptions(chosen),
          can: chosen.model.can,
          modelIsMissing: missingBytes > 0,
          options: { profile, fusion, beams },
        };
        const written = await workers.writer.run("writeLine", input, { signal });
        if (!written) return void setup.offer(chosen, missingBytes).catch((error: unknown) => editor.fail(error));

        const { summary, line, index, note } = written;
        const old = summary.lines.find(({ id }) => id === steering.replace);
        const duplicateIndex = old ? -1 : summary.lines.findIndex(({ text }) => text === line.text);
        if (duplicateIndex >= 0) throw new UsageError(`Summary line ${duplicateIndex + 1} already says that.`);
        const identity = old
          ? { id: old.id, seen: [...old.seen, old.text] }
          : { id: Math.max(0, ...summary.lines.map(({ id }) => id)) + 1, seen: [] };
        const lines = summary.lines.toSpliced(index, old ? 1 : 0, { ...line, ...identity });
        document.commit({ value: { ...summary, lines, provisional: false, note }, revision });
      }),
    );
  }

  const replacing = (plan: (line: OwnLine) => Steering) => (call: Call) => {
    const document = workspace.target(call);
    return write(call, document, () => ({ ...plan(lineOf(document, call)), replace: call.line }));
  };

  const adding = (style: Steering["style"]) => (call: Call) => {
    const document = workspace.target(call);
    if (!call.range) throw new UsageError("Put the cursor in a sentence, or select some, first.");
    const [range, asked] = [document.offsets(call.range), document.revision];
    return write(call, document, async () => {
      const { sentences, revision } = await findSelectedSentences(workers.writer, document, follow(range, asked));
      const [first, last] = [sentences[0], style === "rewrite" ? sentences[0] : sentences.at(-1)];
      if (!first || !last) return { style, from: follow(range, asked) };
      const from = follow({ start: first.start, end: last.end }, revision);
      const lineIndex = style === "rewrite" ? findLineOfSentence(document, from) : -1;
      if (lineIndex >= 0) throw new UsageError(`That sentence is already the source of summary line ${lineIndex + 1}.`);
      return { style, from };
    });
  };

  const editing = (edit: (document: OpenDocument, call: Call) => void) => (call: Call) => {
    const document = workspace.target(call);
    return workspace.change(document, call.signal, () => edit(document, call));
  };

  async function rewriteFrom(call: Call): Promise<void> {
    const document = workspace.target(call);
    const { range, revision } = call.range
      ? { range: document.offsets(call.range), revision: document.revision }
      : await chooseSentence(call, document);
    if (range)
      await write(call, document, () => ({
        replace: lineOf(document, call).id,
        style: "rewrite",
        from: follow(range, revision),
      }));
  }

  async function chooseSentence(call: Call, document: OpenDocument) {
    await configureFor(call, document);
    const line = lineOf(document, call);
    const { value: content, revision } = document.snapshot();
    const sentences = await workers.writer.run("listSentences", { content }, { signal: call.signal });
    const near = liveSources(line)[0]?.start ?? 0;
    const choices = sentences
      .sort((a, b) => Math.abs(a.start - near) - Math.abs(b.start - near))
      .slice(0, MOST_CHOICES)
      .map((range) => ({
        range,
        label: excerpt(range.text, 300),
        description: describePlace(document, range, revision),
      }));
    return { range: (await editor.pick("Rewrite this line from which sentence?", choices))?.range, revision };
  }

  return {
    "gemini.forceRewrite": replacing(({ text, style }) => ({
      style: "rewrite",
      avoid: style === "rewrite" ? [text] : [],
    })),
    "gemini.forceGenerate": replacing(({ text }) => ({ style: "generate", avoid: [text] })),
    "gemini.tryAnother": replacing(({ text, style, seen }) => ({ style, avoid: [...seen, text] })),
    "gemini.refresh": replacing(({ style }) => ({ style })),
    "gemini.rewriteFrom": rewriteFrom,
    "gemini.add": adding("rewrite"),
    "gemini.fuse": adding("generate"),
    "gemini.longer": (call) => {
      const document = workspace.target(call);
      return write(call, document, () => ({ avoid: summaryOf(document).lines.map(({ text }) => text) }));
    },
    "gemini.shorter": editing((document) => {
      const { lines } = summaryOf(document);
      if (lines.length < 2) throw new UsageError("The summary is already one line long.");
      remove(document, lines.at(-1)!);
    }),
    "gemini.remove": editing((document, call) => remove(document, lineOf(document, call))),
    "gemini.clear": editing((document) => document.kept && document.commit(undefined)),
  };
}

export function summaryOf(document: OpenDocument): KeptSummary {
  const { summary } = document;
  if (!summary) throw new UsageError(`${document.name} has no summary yet. Summarize it first.`);
  return summary;
}

function lineOf(document: OpenDocument, call: Call): OwnLine {
  const line = summaryOf(document).lines.find(({ id }) => id === call.line);
  if (!line) throw new UsageError("That line is not in the summary. Choose the action again on the line itself.");
  return line;
}

function remove(document: OpenDocument, line: OwnLine): void {
  const summary = summaryOf(document);
  const lines = summary.lines.filter(({ id }) => id !== line.id);
  document.commit(lines.length ? { value: { ...summary, lines }, revision: document.revision } : undefined);
}

function describePlace(document: OpenDocument, range: { start: number; end: number }, since: Revision): string {
  return `line ${document.range(follow(range, since)).start.line + 1}`;
}

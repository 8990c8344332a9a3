import { existsSync } from "node:fs";
import { basename, extname } from "node:path";
import { MessageType } from "vscode-languageserver";
import { URI } from "vscode-uri";
import { writeFile } from "atomically";
import { SummarizerError, UsageError } from "../../errors.js";
import { excerpt } from "../markup.js";
import type { OpenDocument } from "../open-document.js";
import { follow } from "../revision.js";
import { summaryText } from "../summary-text.js";
import { createInversePatch } from "../text-patch.js";
import { isStale, type TracedLine } from "../traced-line.js";
import type { Place } from "../worker/insertion.js";
import type { Call, Commands, Workspace } from "../workspace.js";
import { summaryOf } from "./steer.js";

export function keepCommands(workspace: Workspace): Commands {
  const { editor } = workspace;

  /** The summaries that this server inserted. Any other text may be the user's, and is replaced only after a question. */
  const insertedValues = new WeakMap<OpenDocument, Set<string | undefined>>();

  async function insert(call: Call, place: Place): Promise<void> {
    const document = workspace.target(call);
    if (!editor.capabilities.workspace?.applyEdit) {
      throw new UsageError("This editor takes no edits from a server. Save the summary beside the file instead.");
    }
    // The question is asked outside the document's queue. If the text changes meanwhile, it is asked again.
    let confirmedValue: string | undefined;
    while ((confirmedValue = await tryInsertion(document, call, place, confirmedValue)) !== undefined) {
      const location = place === "top" ? "at the top" : "in its front matter";
      const question = `${document.name} already has a summary ${location}: ${excerpt(confirmedValue, 120)}`;
      if ((await editor.ask(question, "Replace", "Cancel")) !== "Replace") return;
    }
  }

  /** Inserts the summary, or returns the text that it would replace if that needs confirmation. */
  function tryInsertion(document: OpenDocument, call: Call, place: Place, confirmedValue?: string) {
    return workspace.change(document, call.signal, async ({ signal }): Promise<string | undefined> => {
      const { text } = document;
      const { version } = text;
      const { value: content, revision } = document.snapshot();
      const { lines } = summaryOf(document);
      const edit = await workspace.workers.writer.run("planInsertion", { content, lines, place }, { signal });
      const { oldValue, newValue } = edit;
      const inserted = insertedValues.get(document) ?? new Set();
      if (oldValue && oldValue !== newValue && oldValue !== confirmedValue && !inserted.has(oldValue)) return oldValue;
      const range = follow(edit, revision);
      const patch = createInversePatch(content.text, range, edit.text);
      await editor.replaceText(document, range, edit.text, version);
      if (patch.oldText !== patch.newText) document.history.record({ patch });
      warnOfStaleLines(document, lines);
      insertedValues.set(document, inserted.add(newValue));
      return undefined;
    });
  }

  function textOf(call: Call): Promise<string> {
    const document = workspace.target(call);
    return workspace.change(document, call.signal, () => {
      const { lines } = summaryOf(document);
      warnOfStaleLines(document, lines);
      return summaryText(lines, document.format);
    });
  }

  /** Text that is inserted, copied or saved has no badge to show that it is stale. */
  function warnOfStaleLines({ name }: OpenDocument, lines: TracedLine[]): void {
    const numbers = lines.flatMap((line, index) => (isStale(line) ? [index + 1] : []));
    if (!numbers.length) return;
    const subject = numbers.length > 1 ? `lines ${numbers.join(", ")} are` : `line ${numbers[0]} is`;
    editor.tell(`Summary ${subject} stale: the source in ${name} was edited or deleted.`, MessageType.Warning);
  }

  async function saveBeside(call: Call): Promise<void> {
    const document = workspace.target(call);
    const text = await textOf(call);
    const { scheme, fsPath } = URI.parse(document.uri);
    if (scheme !== "file") throw new UsageError(`${document.name} is not on disk. Save it first.`);
    const extension = extname(fsPath);
    const path = `${fsPath.slice(0, fsPath.length - extension.length)}.summary${extension || ".md"}`;
    if (existsSync(path) && (await editor.ask(`${basename(path)} exists.`, "Replace", "Cancel")) !== "Replace") return;
    await writeFile(path, `${text}\n`).catch((error: unknown) => {
      const { code } = error as NodeJS.ErrnoException;
      throw new SummarizerError(`Cannot write ${path} (${code}). Check its folder, or copy the summary instead.`);
    });
    editor.tell(`Saved ${basename(path)}.`);
  }

  return {
    "gemini.text": textOf,
    "gemini.insertAtTop": (call) => insert(call, "top"),
    "gemini.insertInFrontMatter": (call) => insert(call, "front matter"),
    "gemini.saveBeside": saveBeside,
  };
}

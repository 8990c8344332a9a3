import { UsageError } from "../../errors.js";
import type { Direction } from "../history.js";
import type { OpenDocument, UndoStep } from "../open-document.js";
import { createInversePatch, locatePatch } from "../text-patch.js";
import type { Call, Commands, Workspace } from "../workspace.js";

/** Undo and redo of the changes to a summary and of its insertions into the document, in one sequence. */
export function createUndoCommands(workspace: Workspace): Commands {
  async function applyStep(document: OpenDocument, direction: Direction, step: UndoStep): Promise<UndoStep> {
    if ("summary" in step) {
      const inverse = { summary: document.kept };
      document.kept = step.summary;
      return inverse;
    }
    const text = document.text.getText();
    const range = locatePatch(text, step.patch);
    if (!range) {
      throw new UsageError(`Cannot ${direction} the insertion, because that part of ${document.name} has changed.`);
    }
    await workspace.editor.replaceText(document, range, step.patch.newText, document.text.version);
    return { patch: createInversePatch(text, range, step.patch.newText) };
  }

  const createCommand = (direction: Direction) => (call: Call) => {
    const document = workspace.target(call);
    return workspace.change(document, call.signal, () =>
      document.history.applyNextStep(direction, (step) => applyStep(document, direction, step)),
    );
  };

  return { "gemini.undo": createCommand("undo"), "gemini.redo": createCommand("redo") };
}

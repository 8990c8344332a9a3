import type { InlayHint } from "vscode-languageserver";
import type { Editor } from "../editor.js";
import { getTextHintPosition } from "../hint-positions.js";
import { excerpt } from "../markup.js";
import { HINT_SEPARATOR } from "../names.js";
import type { OpenDocument } from "../open-document.js";
import { badgeOf, isStale, liveSources } from "../traced-line.js";
import { shownWeights } from "../weights.js";
import type { Workspace } from "../workspace.js";
import { describeLine } from "./hover.js";

const LONGEST_HINT = 400;

type OffsetFilter = (offset: number) => boolean;

/** Shows the summary's lines in the source. A hint is the only added text that VS Code's word wrap accounts for. */
export function provideInlayHints(workspace: Workspace): void {
  const { connection, editor } = workspace;
  connection.languages.inlayHint.on(({ textDocument, range }) => {
    const document = workspace.find(textDocument.uri);
    if (!document) return [];
    const { start, end } = document.offsets(range);
    const isRequested: OffsetFilter = (offset) => start <= offset && offset <= end;
    if (editor.options.drawsViews) return getBadgeAndTextHints(editor, document, isRequested);
    return [...linesAfterSources(document, isRequested), ...weightsBeforeSentences(document, isRequested)];
  });

  if (editor.capabilities.workspace?.inlayHint?.refreshSupport) {
    workspace.on(
      "updated",
      () => void connection.languages.inlayHint.refresh().catch((error: unknown) => editor.log(String(error))),
    );
  }
}

/** A badge before each source, and the text of each line after its paragraph. The extension colours and truncates them. */
function getBadgeAndTextHints(editor: Editor, document: OpenDocument, isRequested: OffsetFilter): InlayHint[] {
  if (document.settings.display === "side") return [];
  const { text, lines } = document;
  return lines.flatMap((line, index) => {
    const badge = `${badgeOf(line, index)}${isStale(line) ? "!" : ""}`;
    const hints: InlayHint[] = liveSources(line).map(({ start }) => ({
      position: text.positionAt(start),
      label: badge,
      paddingRight: true,
    }));
    const position = getTextHintPosition(text, line);
    if (position)
      hints.push({ position, label: badge + HINT_SEPARATOR + excerpt(line.text, LONGEST_HINT), paddingLeft: true });
    const requested = hints.filter((hint) => isRequested(text.offsetAt(hint.position)));
    if (!requested.length) return [];
    const tooltip = { kind: "markdown", value: describeLine(editor, document, line, index) } as const;
    return requested.map((hint) => ({ ...hint, tooltip }));
  });
}

/** Where no badges are drawn: each line after its best source, and its badge after the others. */
function linesAfterSources({ lines, text }: OpenDocument, isRequested: OffsetFilter): InlayHint[] {
  return lines.flatMap((line, index) =>
    line.sources.flatMap(({ end }, rank) => {
      if (!isRequested(end)) return [];
      const badge = `[${badgeOf(line, index)}${isStale(line) ? ", stale" : ""}]`;
      const label = rank === 0 ? `${badge} ${excerpt(line.text, LONGEST_HINT)}` : badge;
      return { position: text.positionAt(end), label, paddingLeft: true };
    }),
  );
}

/** LSP has no way to shade text. */
function weightsBeforeSentences(document: OpenDocument, isRequested: OffsetFilter): InlayHint[] {
  return shownWeights(document)
    .filter(({ start }) => isRequested(start))
    .map(({ start, weight }) => ({
      position: document.text.positionAt(start),
      label: weight.toFixed(2),
      paddingRight: true,
    }));
}

import { DocumentHighlightKind, Range, type Location, type TextDocumentPositionParams } from "vscode-languageserver";
import { linesAt } from "../lines-at.js";
import { liveSources } from "../traced-line.js";
import { sourceOfSide, type Workspace } from "../workspace.js";

/** Leads from a summary line to its sources, by a jump or by a highlight. */
export function provideDefinition(workspace: Workspace): void {
  function sourcesAt({ textDocument, position }: TextDocumentPositionParams): Location[] {
    const { document, hits } = linesAt(workspace, textDocument.uri, Range.create(position, position));
    const hit = hits.find(({ on }) => on === "line");
    if (!document || !hit) return [];
    return liveSources(hit.line).map((source) => ({ uri: document.uri, range: document.range(source) }));
  }

  workspace.connection.onDefinition(sourcesAt);
  workspace.connection.onDocumentHighlight((params) => {
    const here = sourceOfSide(params.textDocument.uri) ? [] : sourcesAt(params);
    // An empty list would switch off the editor's own highlighting of words.
    return here.length ? here.map(({ range }) => ({ range, kind: DocumentHighlightKind.Read })) : null;
  });
}

import { EventEmitter, Range, Uri, workspace, type Disposable, type Memento, type TextDocument } from "vscode";
import type { Range as LspRange } from "vscode-languageclient";
import type { ModelState, SummaryView } from "../server/protocol.js";
import { sourceOf } from "./documents.js";

/** What the server last said of each open file: what to draw, and which model it has. */
export class Views implements Disposable {
  private readonly views = new Map<string, SummaryView>();
  private readonly models = new Map<string, ModelState>();
  private readonly changed = new EventEmitter<Uri>();
  readonly onDidChange = this.changed.event;
  private readonly listener = workspace.onDidCloseTextDocument(({ uri }) => this.delete(uri.toString()));

  constructor(private readonly state: Memento) {}

  /** Takes a file or its side document. */
  get(uri: Uri): SummaryView | undefined {
    return this.views.get(sourceOf(uri).toString());
  }

  set(view: SummaryView): void {
    const uri = Uri.parse(view.uri);
    this.views.set(view.uri, view);
    this.setSummarized(view.uri, view.lines.length > 0 && uri.scheme !== "untitled");
    this.changed.fire(uri);
  }

  modelOf(uri: Uri): ModelState | undefined {
    return this.models.get(sourceOf(uri).toString());
  }

  setModel(model: ModelState): void {
    this.models.set(model.uri, model);
    this.changed.fire(Uri.parse(model.uri));
  }

  /** Whether the server has a summary to bring back for this file. */
  wasSummarized(uri: Uri): boolean {
    return this.state.get(uri.toString(), false);
  }

  setSummarized(uri: string, isSummarized: boolean): void {
    if (isSummarized !== this.state.get<boolean>(uri, false)) void this.state.update(uri, isSummarized || undefined);
  }

  getSummarizedUris(): string[] {
    return this.state.keys().filter((key) => this.state.get(key) === true);
  }

  clear(): void {
    for (const uri of [...this.views.keys(), ...this.models.keys()]) this.delete(uri);
  }

  dispose(): void {
    for (const disposable of [this.listener, this.changed]) disposable.dispose();
  }

  private delete(uri: string): void {
    if ([this.views.delete(uri), this.models.delete(uri)].includes(true)) this.changed.fire(Uri.parse(uri));
  }
}

/** The editor moves what is drawn until the view of the latest text arrives. None follows a view that is empty. */
export function isOutdated(view: SummaryView | undefined, { version }: TextDocument): boolean {
  return view !== undefined && view.version !== version && view.lines.length + view.written.length > 0;
}

export function toRange({ start, end }: LspRange): Range {
  return new Range(start.line, start.character, end.line, end.character);
}

import {
  DecorationRangeBehavior,
  OverviewRulerLane,
  Range,
  ThemeColor,
  window,
  workspace,
  type DecorationOptions,
  type ExtensionContext,
  type Position,
  type TextDocument,
  type TextEditor,
} from "vscode";
import { SECTION, SIDE } from "../server/names.js";
import type { LineView, SummaryView } from "../server/protocol.js";
import { shows, sourceOf } from "./documents.js";
import { isOutdated, toRange, type Views } from "./views.js";

const TONES = ["rewrite", "generate", "quoted", "stale"] as const;
const rangeBehavior = DecorationRangeBehavior.ClosedClosed;

const toneOf = (line: LineView) => (line.stale ? "stale" : line.kind);
const inTone = (lines: LineView[], tone: string) => lines.filter((line) => toneOf(line) === tone);
const color = (name: string) => new ThemeColor(`${SECTION}.${name}`);

/** Draws badges in the source, colours the summary's lines, and highlights the sources of the line under the cursor. */
export function drawDecorations(views: Views): ExtensionContext["subscriptions"] {
  const tones = TONES.map((tone) => ({
    tone,
    rulerMark: window.createTextEditorDecorationType({
      rangeBehavior,
      overviewRulerColor: color(tone),
      overviewRulerLane: OverviewRulerLane.Left,
    }),
    badgeHint: window.createTextEditorDecorationType({ rangeBehavior, ...getBadgeHintStyle(tone) }),
    badgeAttachment: createBadgeAttachmentType(tone),
    label: window.createTextEditorDecorationType({ color: color(tone), fontWeight: "bold" }),
  }));
  const textHint = window.createTextEditorDecorationType({
    rangeBehavior,
    isWholeLine: true,
    ...getHintStyle(getCssColor("hint"), "transparent"),
  });
  const highlight = window.createTextEditorDecorationType({
    rangeBehavior,
    backgroundColor: color("sourceHighlight"),
    outline: "1px dotted",
    outlineColor: new ThemeColor("contrastActiveBorder"),
  });

  function draw(): void {
    for (const editor of window.visibleTextEditors) {
      const { uri } = editor.document;
      const view = views.get(uri);
      if (uri.scheme === SIDE) {
        for (const { tone, label } of tones) editor.setDecorations(label, inTone(view?.lines ?? [], tone).map(labelOf));
        continue;
      }
      if (isOutdated(view, editor.document)) continue;
      const lines = view && shows("source", uri) ? view.lines : [];
      const showsHints = areHintsVisible(editor.document);
      for (const { tone, rulerMark, badgeHint, badgeAttachment } of tones) {
        const sources = inTone(lines, tone).flatMap((line) => line.sources.map(toRange));
        editor.setDecorations(rulerMark, sources);
        editor.setDecorations(
          badgeHint,
          sources.map(({ start }) => getEnclosingRange(editor.document, start)),
        );
        editor.setDecorations(badgeAttachment, showsHints ? [] : inTone(lines, tone).flatMap(badgesOf));
      }
      editor.setDecorations(textHint, getHintLines(lines));
      editor.setDecorations(highlight, view ? tracedSources(view, window.activeTextEditor) : []);
    }
  }

  return [
    ...tones.flatMap(({ rulerMark, badgeHint, badgeAttachment, label }) => [
      rulerMark,
      badgeHint,
      badgeAttachment,
      label,
    ]),
    textHint,
    highlight,
    views.onDidChange(draw),
    workspace.onDidChangeTextDocument(({ document }) => document.uri.scheme === SIDE && draw()),
    window.onDidChangeVisibleTextEditors(draw),
    window.onDidChangeActiveTextEditor(draw),
    window.onDidChangeTextEditorSelection(({ textEditor }) => views.get(textEditor.document.uri) && draw()),
    workspace.onDidChangeConfiguration(
      (event) => [SECTION, "editor.inlayHints"].some((section) => event.affectsConfiguration(section)) && draw(),
    ),
  ];
}

/**
 * The API has no colour for a single inlay hint, and the themes' colour can have a contrast of 2.5:1. A decoration that
 * encloses a hint redefines the CSS variables of that colour, which leaves the document's own text as it is.
 */
function getHintStyle(foreground: string, background: string) {
  return {
    cursor: `inherit; --vscode-editorInlayHint-foreground: ${foreground}; --vscode-editorInlayHint-background: ${background}`,
  };
}

function getBadgeHintStyle(tone: string) {
  const foreground = getCssColor(tone);
  return getHintStyle(`${foreground} !important`, `color-mix(in srgb, ${foreground} 12%, transparent) !important`);
}

function getCssColor(name: string): string {
  return `var(--vscode-${SECTION}-${name})`;
}

/** A decoration covers only the hints that lie strictly inside it. */
function getEnclosingRange(document: TextDocument, position: Position): Range {
  const { line, character } = position;
  const start =
    character > 0 || line === 0 ? position.with(line, Math.max(0, character - 1)) : document.lineAt(line - 1).range.end;
  return new Range(start, position.translate(0, 1));
}

/** Includes the lines of badges, because no range encloses a badge at the start of the document. */
function getHintLines(lines: LineView[]): Range[] {
  const positions = lines
    .flatMap(({ hintPosition, sources }) => [...sources.map(({ start }) => start), hintPosition ?? []])
    .flat();
  return [...new Set(positions.map(({ line }) => line))].map((line) => new Range(line, 0, line, 0));
}

function areHintsVisible(document: TextDocument): boolean {
  const setting = workspace.getConfiguration("editor", document).get<unknown>("inlayHints.enabled");
  return setting !== false && setting !== "off" && setting !== "offUnlessPressed";
}

/** The badge for an editor whose inlay hints are off. */
function createBadgeAttachmentType(tone: string) {
  return window.createTextEditorDecorationType({
    rangeBehavior,
    before: {
      color: new ThemeColor("editor.background"),
      backgroundColor: color(tone),
      fontWeight: "bold",
      margin: "0 0.3em 0 0",
      // An attachment has no options for these. It is kept small because word wrap does not count it.
      textDecoration: "none; border-radius: 3px; padding: 1px 0.2em; font-size: 75%; vertical-align: 1px",
    },
  });
}

function badgesOf(line: LineView): DecorationOptions[] {
  return line.sources.map((range) => ({
    range: toRange(range),
    renderOptions: { before: { contentText: line.stale ? `${line.badge}!` : line.badge } },
  }));
}

/** The badge and the kind, which open a line in the side document. */
function labelOf({ sideRange: { start }, badge, kind }: LineView): Range {
  return new Range(start.line, 0, start.line, `${badge} ${kind}`.length);
}

function tracedSources(view: SummaryView, active: TextEditor | undefined) {
  if (!active || sourceOf(active.document.uri).toString() !== view.uri) return [];
  const lines =
    active.document.uri.scheme === SIDE ? view.lines.map((line) => ({ ...line, range: line.sideRange })) : view.written;
  const cursor = active.selection.active;
  const line = lines.find(({ range }) => toRange(range).contains(cursor));
  if (line || active.document.uri.scheme === SIDE) return line?.sources.map(toRange) ?? [];
  // A hover's link and Go to Definition leave the cursor at the start of a source.
  const sources = [...view.lines, ...view.written].flatMap(({ sources }) => sources.map(toRange));
  return sources.filter(({ start }) => start.isEqual(cursor)).slice(0, 1);
}

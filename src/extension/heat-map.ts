import { DecorationRangeBehavior, ThemeColor, window, workspace, type Disposable } from "vscode";
import { HEAT_LEVELS, SECTION, SIDE } from "../server/names.js";
import { readSetting } from "./settings.js";
import { isOutdated, toRange, type Views } from "./views.js";

/** Shades each sentence of the source by its weight. */
export function drawHeatMap(views: Views): Disposable[] {
  const shades = Array.from({ length: HEAT_LEVELS }, (_, index) =>
    window.createTextEditorDecorationType({
      rangeBehavior: DecorationRangeBehavior.ClosedClosed,
      backgroundColor: new ThemeColor(`${SECTION}.heat${index + 1}`),
      // Only high-contrast themes have this colour. Their shades must stay faint, so a line's thickness tells the level.
      borderColor: new ThemeColor("contrastActiveBorder"),
      borderStyle: "solid",
      borderWidth: `0 0 ${index}px 0`,
    }),
  );

  function draw(): void {
    for (const editor of window.visibleTextEditors) {
      const { uri } = editor.document;
      const view = views.get(uri);
      if (uri.scheme === SIDE || isOutdated(view, editor.document)) continue;
      const heat = view && readSetting<boolean>("heatMap", true, uri) ? view.heat : [];
      for (const [index, shade] of shades.entries()) {
        const ranges = heat.filter(({ level }) => level === index + 1).map(({ range }) => toRange(range));
        editor.setDecorations(shade, ranges);
      }
    }
  }

  return [
    ...shades,
    views.onDidChange(draw),
    window.onDidChangeVisibleTextEditors(draw),
    workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(`${SECTION}.heatMap`) && draw()),
  ];
}

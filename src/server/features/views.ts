import { getTextHintPosition } from "../hint-positions.js";
import type { OpenDocument } from "../open-document.js";
import { ViewChanged, type SummaryView } from "../protocol.js";
import { layOut } from "../side-document.js";
import { badgeOf, isStale, kindOf, liveSources, type TracedLine } from "../traced-line.js";
import { heatScale, validWeights } from "../weights.js";
import type { Workspace } from "../workspace.js";

/** Sends the extension all that it draws for a document, whenever any of it changes. */
export function publishViews(workspace: Workspace): void {
  const publish = (document: OpenDocument) => void workspace.connection.sendNotification(ViewChanged, viewOf(document));
  workspace.on("updated", publish);
  workspace.on("edited", (document) => {
    if (document.summary ?? document.checked) publish(document);
  });
}

function viewOf(document: OpenDocument): SummaryView {
  const side = layOut(document);
  const sourcesOf = (line: TracedLine) => liveSources(line).map((source) => document.range(source));
  const { lines } = document;
  const levelOf = heatScale(document.summary?.weights ?? []);
  return {
    uri: document.uri,
    version: document.text.version,
    busy: document.busy,
    sideText: side.text,
    lines: lines.map((line, index) => ({
      id: line.id,
      badge: badgeOf(line, index),
      kind: kindOf(line),
      stale: isStale(line),
      sources: sourcesOf(line),
      hintPosition: getTextHintPosition(document.text, line),
      sideRange: side.ranges[index]!,
    })),
    written: document.written.map((line) => ({ range: document.range(line.range), sources: sourcesOf(line) })),
    heat: validWeights(document).map((sentence) => ({
      range: document.range(sentence),
      level: levelOf(sentence.weight),
    })),
  };
}

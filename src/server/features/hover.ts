import { Range } from "vscode-languageserver";
import type { Editor } from "../editor.js";
import { getHistoryActions, lineActions } from "../line-actions.js";
import { linesAt, type Hit } from "../lines-at.js";
import { excerpt, markdown, plaintext, type Markup } from "../markup.js";
import { REVEAL_COMMAND } from "../names.js";
import type { OpenDocument } from "../open-document.js";
import { touches } from "../revision.js";
import { sharedWords } from "../shared-words.js";
import { isStale, kindOf, liveSources, type Source, type TracedLine, type WeightedSource } from "../traced-line.js";
import { shownWeights } from "../weights.js";
import { sourceOfSide, type Workspace } from "../workspace.js";

const LONGEST_QUOTE = 600;
const MOST_LINES = 4;

const KINDS = { rewrite: "Rewrite", generate: "Generated", quoted: "Quoted" };
/** So that the links fit on one row. */
const SHORT_TITLES: Record<string, string> = { "gemini.rewriteFrom": "Other source…" };

export function provideHover(workspace: Workspace): void {
  const { editor } = workspace;
  workspace.connection.onHover(({ textDocument, position }) => {
    const at = Range.create(position, position);
    const { document, hits } = linesAt(workspace, textDocument.uri, at);
    if (!document) return null;
    const cursor = document.offsets(at);
    const weighed = sourceOfSide(textDocument.uri)
      ? undefined
      : shownWeights(document).findLast((sentence) => touches(cursor, sentence));
    const range = hits[0]?.range ?? (weighed && document.range(weighed));
    if (!range) return null;
    const cards = hits.slice(0, MOST_LINES).map(({ line, index }) => describeLine(editor, document, line, index));
    if (weighed) cards.unshift(describeWeight(markupFor(editor), document, weighed));
    return { contents: { kind: markupFor(editor).kind, value: cards.join("\n\n---\n\n") }, range };
  });
}

/** A line with its style, measures and sources. It repeats the text, which the hover may cover. */
export function describeLine(editor: Editor, document: OpenDocument, line: Hit["line"], index: number): string {
  const markup = markupFor(editor);
  const text = excerpt(line.text, LONGEST_QUOTE);
  const own = "id" in line;
  const kind = own ? KINDS[kindOf(line)] : `Written in the file, in the ${line.style} style`;
  const [fusion, recall, scatter] = [line.fusionIndex, line.recall, line.scatter].map((value) => value.toFixed(2));
  const actions =
    own && editor.options.drawsViews ? [...lineActions(document, line), ...getHistoryActions(document)] : [];
  return [
    `${markup.bold(`Summary line ${index + 1}`)} · ${kind}`,
    markup.text(text),
    own &&
      isStale(line) &&
      `${markup.bold("Stale:")} its source ${liveSources(line).length ? "has changed" : "was deleted"} since it was written.`,
    line.unsupported.length > 0 &&
      `${markup.bold("Not in the document:")} ${markup.text(excerpt(line.unsupported.join(", "), LONGEST_QUOTE))}`,
    `Fusion index ${markup.bold(fusion!)} (recall ${recall}, scatter ${scatter}): ${meaningOf(line)}.`,
    ...line.sources.map(
      (source) => `> ${place(editor, document, source)}: ${withSharedWords(markup, source.text, text)}`,
    ),
    actions
      .map(({ title, command, arguments: args }) =>
        markup.link(SHORT_TITLES[command] ?? title, commandUri(command, args)),
      )
      .join(" · "),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function describeWeight(markup: Markup, { summary }: OpenDocument, { weight }: WeightedSource): string {
  const rank = (summary?.weights ?? []).filter((other) => other.weight > weight).length + 1;
  return `Sentence weight ${markup.bold(weight.toFixed(2))} · rank ${rank}`;
}

function meaningOf({ fusionIndex, sources }: TracedLine): string {
  if (fusionIndex < 0.1) return "nearly all of its wording is in one sentence";
  if (fusionIndex >= 0.7) return "no single sentence holds much of its wording";
  if (sources.length > 1) return `it draws on ${sources.length} sentences`;
  return fusionIndex < 0.4 ? "most of its wording is in one sentence" : "it rewords its source freely";
}

function place(editor: Editor, document: OpenDocument, source: Source): string {
  if (source.start === source.end) return "Deleted";
  const range = document.range(source);
  const number = range.start.line + 1;
  const target = editor.options.drawsViews
    ? commandUri(REVEAL_COMMAND, [{ uri: document.uri, range }])
    : `${document.uri}#L${number}`;
  return `${markupFor(editor).link(`Line ${number}`, target)}${source.changed ? ", as it was" : ""}`;
}

function withSharedWords(markup: Markup, sentence: string, line: string): string {
  const quote = excerpt(sentence, LONGEST_QUOTE);
  let result = "";
  let at = 0;
  for (const { start, end } of sharedWords(line, quote)) {
    result += markup.text(quote.slice(at, start)) + markup.bold(markup.text(quote.slice(start, end)));
    at = end;
  }
  return result + markup.text(quote.slice(at));
}

function commandUri(command: string, args: unknown): string {
  // VS Code decodes the query twice, which would damage the escapes of a URI inside it.
  return `command:${command}?${encodeURIComponent(JSON.stringify(args).replaceAll("%", "\\u0025"))}`;
}

/** A client lists the format that it prefers first. Before there were such lists, every hover was Markdown. */
function markupFor({ capabilities }: Editor): Markup {
  return capabilities.textDocument?.hover?.contentFormat?.[0] === "plaintext" ? plaintext : markdown;
}

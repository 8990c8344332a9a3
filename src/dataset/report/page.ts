import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename, dirname, relative, resolve } from "node:path";
import { packagePath } from "../../paths.js";
import { describeInput, type InputDescription } from "../input-description.js";
import { MEASURES } from "../labelling/labels.js";
import * as charts from "./charts.js";
import { renderExample } from "./examples.js";
import { markup, Markup } from "./html.js";
import { STYLE } from "./style.js";
import type { Tally } from "./tally.js";

export interface ReportFacts extends InputDescription {
  input: string;
  threshold: number;
  topK: number;
  records: number;
  badRecords: number;
  sentences: number;
  rewrites: number;
}

const RIVALS = ["novel1", "novel2", "novel3", "coverage", "density"] as const;

/** One page that needs no other file. Its policy lets only its own script run, and lets nothing be fetched. */
export async function renderReport(facts: ReportFacts, tally: Tally): Promise<string> {
  const script = await readFile(packagePath("dist/report.js"), "utf8");
  const hash = createHash("sha256").update(script).digest("base64");
  const name = facts.input === "-" ? "standard input" : basename(resolve(facts.input));
  // A report may be shared, so it omits the directories above the input.
  const shortenPath = (where: string) => (facts.input === "-" ? where : relative(dirname(resolve(facts.input)), where));
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Summary styles in ${name}</title>
<style>${new Markup(STYLE)}</style>
</head>
<body><main>
<h1>Summary styles in ${name}</h1>
<p>A summary sentence is a <b>rewrite</b> of one document sentence when its fusion index is below γ = ${facts.threshold}.
Otherwise its style is <b>generate</b>: it fuses several sentences, or is new. Scatter is taken over K = ${facts.topK} sentences.</p>
<p>${describeInput(facts)}</p>
${overview(facts, tally)}
${plots(facts, tally)}
<h2>Examples</h2>
<p>Drawn at random from across the range of the fusion index. Shared words are marked. Records and sentences are counted from 1.</p>
${tally.examples().map((example) => renderExample({ ...example, where: shortenPath(example.where) }))}
${renderBadRecords(facts, tally, shortenPath)}
</main><script>${new Markup(script)}</script></body>
</html>
`.text;
}

function overview({ records, badRecords, sentences, rewrites }: ReportFacts, tally: Tally): Markup {
  const figures = {
    Records: records.toLocaleString("en"),
    "Summary sentences": sentences.toLocaleString("en"),
    Rewrites: `${((100 * rewrites) / (sentences || 1)).toFixed(1)}%`,
    "Mean fusion index": tally.mean(MEASURES.indexOf("fusionIndex")).toFixed(2),
    "Bad records, left out": badRecords.toLocaleString("en"),
  };
  return markup`<dl>${Object.entries(figures).map(([name, value]) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

function renderBadRecords({ badRecords }: ReportFacts, tally: Tally, shortenPath: (where: string) => string): Markup {
  if (!badRecords) return markup``;
  const items = tally.badRecords.map(({ where, reason }) => markup`<li>${shortenPath(where)}: ${reason}</li>`);
  const extent = items.length < badRecords ? ` These are the first ${items.length} of ${badRecords}.` : "";
  return markup`<h2>Bad records</h2><p>The output and the figures above lack them.${extent}</p><ul>${items}</ul>`;
}

function plots({ threshold, rewrites, sentences }: ReportFacts, tally: Tally): Markup {
  const transitions = tally.styleAt.rewrite[1] || tally.styleAt.generate[1];
  return markup`<h2>Styles</h2>
<div class="grid">
${figure("Fusion index", charts.histogram(tally, threshold))}
${figure("Style shares, beside the paper's human labels", charts.styleShares(rewrites / (sentences || 1)))}
${figure("Style by position", charts.styleByPosition(tally))}
${transitions ? figure("Style transitions by position", charts.transitionsByPosition(tally)) : markup`<p>There are no style transitions: every summary is one sentence.</p>`}
</div>
<h2>Sources</h2>
${figure("Position of the rewritten sentence", charts.sourcePositions(tally))}
<h2>The measures against each other</h2>
<p>Each point is one of ${tally.sample.items.length.toLocaleString("en")} sampled sentences, coloured by style. The table is over all sentences.</p>
<div class="grid small">
${figure("Recall and scatter", charts.measureAgainst(tally, "recall", "scatter"))}
${RIVALS.map((name) => figure(charts.MEASURE_TITLES[name], charts.measureAgainst(tally, "fusionIndex", name)))}
</div>
${correlations(tally)}`;
}

function figure(caption: string, chart: charts.Chart): Markup {
  return markup`<figure><figcaption>${caption}</figcaption>
<div class="plot"><canvas role="img" aria-label="${caption}" data-chart="${JSON.stringify(chart)}"></canvas></div></figure>`;
}

function correlations(tally: Tally): Markup {
  const titles = MEASURES.map((name) => charts.MEASURE_TITLES[name]);
  const cell = (value: number) => markup`<td>${Number.isNaN(value) ? "–" : value.toFixed(2)}</td>`;
  const rows = titles.map(
    (title, row) =>
      markup`<tr><th>${title}</th>${cell(tally.mean(row))}${titles.map((_, column) => cell(tally.correlation(row, column)))}</tr>`,
  );
  return markup`<div class="scroll"><table><caption>Means and Pearson correlations</caption>
<tr><th></th><th>Mean</th>${titles.map((title) => markup`<th>${title}</th>`)}</tr>${rows}</table></div>`;
}

// Measures how well the model obeys a plan, the fusion dial, and a key section that is moved to the end.
//   npx tsx bench/control.ts DATA_FOLDER [DOCUMENTS]
import { join } from "node:path";
import { SentenceIndex } from "../src/metrics/fusion.js";
import { sourcesOf } from "../src/summarizer/lines.js";
import { Summarizer } from "../src/summarizer/summarizer.js";
import type { SummarizeOptions, SummaryLine } from "../src/summarizer/summary.js";
import type { Document } from "../src/text/document.js";
import { parseDocument } from "../src/text/parse.js";
import { MARKDOWN, readSamples, samplesOf } from "./documents.js";
import { mean, percent, printTable } from "./measure.js";

const LONG_SENTENCE_WORDS = 20;
const LONG_DOCUMENT_WORDS = 4000;
const DECISION =
  "\n\n## Decision\n\nThe committee decided to postpone the feature and to keep the old interface for two years.\n";
const [data, count = "40"] = process.argv.slice(2);
if (!data) throw new Error("Name the data folder.");
const summarizer = new Summarizer({ device: "cpu" });
const linesOf = async (document: Document, options?: SummarizeOptions) =>
  (await summarizer.summarize(document, options)).sentences;

const settings: [string, SummarizeOptions][] = [
  ["`--style rewrite`", { style: "rewrite" }],
  ["`--style generate`", { style: "generate" }],
  ...[0, 0.25, 0.5, 0.75, 1].map((fusion): [string, SummarizeOptions] => [`\`--fusion ${fusion}\``, { fusion }]),
];
const written = settings.map((): SummaryLine[] => []);
const forced: SummaryLine[] = [];
for (const sample of await samplesOf(data, MARKDOWN, Number(count))) {
  const document = parseDocument(sample.document, "markdown");
  for (const [index, [, options]] of settings.entries()) written[index]!.push(...(await linesOf(document, options)));
  const spread = [0.1, 0.35, 0.65, 0.95].map((share) => 1 + Math.floor(share * document.sentences.length));
  forced.push(...(await linesOf(document, { plan: spread.join(",") })));
}
const fusionOf = (lines: SummaryLine[]) => mean(lines.map(({ fusionIndex }) => fusionIndex)).toFixed(2);
printTable(
  "Styles and the dial",
  ["setting", "mean fusion index"],
  settings.map(([name], index) => [name, fusionOf(written[index]!)]),
);

const shareOf = <T>(all: T[], test: (one: T) => boolean) =>
  `${percent(all.filter(test).length / all.length)} of ${all.length}`;
const long = forced.filter(({ source }) => source!.text.split(" ").length >= LONG_SENTENCE_WORDS);
printTable(
  "Forced rewrites",
  ["measure", "share"],
  [
    [
      "the named sentence is the best evidence",
      shareOf(forced, ({ source, evidence }) => evidence[0]!.text === source!.text),
    ],
    [
      `a sentence of ${LONG_SENTENCE_WORDS} words or more gets shorter`,
      shareOf(long, ({ text, source }) => text.length < source!.text.length),
    ],
  ],
);

/** Whether the summary draws on a sentence between two offsets. */
async function reaches(text: string, start: number, end: number): Promise<boolean> {
  const document = parseDocument(text, "markdown");
  const offsets = (await linesOf(document)).flatMap(sourcesOf).map((number) => document.sentences[number - 1]!.start);
  return offsets.some((offset) => offset >= start && offset < end);
}

const moves: [boolean, boolean, boolean][] = [];
for (const { document: text, summary } of await readSamples(join(data, "proposals.validation.jsonl.gz"))) {
  const { sentences, headings } = parseDocument(text, "markdown");
  if (moves.length === Number(count) || !text.includes("\n## ") || text.split(/\s+/).length < LONG_DOCUMENT_WORDS)
    continue;
  // The key section is the one that holds the sentence closest to the authors' own summary.
  const { evidence } = new SentenceIndex(sentences.map((sentence) => sentence.text)).measure(summary);
  const { heading } = sentences[evidence[0]!.index]!.block;
  const [start, end] = [headings[heading]?.start, headings[heading + 1]?.start].map(
    (at) => at && text.lastIndexOf("\n", at),
  );
  if (!start || !end || start < 0) continue;
  const rest = text.slice(0, start) + text.slice(end);
  const late = text.lastIndexOf("\n#", 0.8 * text.length);
  moves.push([
    await reaches(text, start, end),
    await reaches(`${rest}\n${text.slice(start, end)}`, rest.length, Infinity),
    await reaches(text.slice(0, late) + DECISION + text.slice(late), late, late + DECISION.length),
  ]);
}
printTable(
  "The key section of a long proposal",
  ["where it is", "reaches the summary"],
  [
    ["in its place", shareOf(moves, ([before]) => before)],
    ["moved to the end", shareOf(moves, ([, after]) => after)],
    ["a section headed “Decision”, put in at four fifths", shareOf(moves, ([, , decision]) => decision)],
  ],
);
await summarizer.dispose();

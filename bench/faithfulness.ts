// Holds the wording rules against lines that others wrote: how many false ones do they rule out, and how many true
// ones could the model have written?
//   npx tsx bench/faithfulness.ts SHARED_FOLDER
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SentenceIndex } from "../src/metrics/fusion.js";
import { choices, type Place } from "../src/summarizer/wording/lattice.js";
import { subsets } from "../src/summarizer/wording/nearest.js";
import { Wordings } from "../src/summarizer/wording/wording.js";
import type { Document } from "../src/text/document.js";
import { parseDocument } from "../src/text/parse.js";
import { readSamples, type Sample } from "./documents.js";
import { printTable } from "./measure.js";

/** The judged summaries are lower-cased and spaced in their own way, so only letters and digits are compared. */
const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

function spells(place: Place, rest: string): boolean {
  const next = choices(place);
  if (!next.length) return !rest;
  return next.some(({ piece, to }) => rest.startsWith(letters(piece)) && spells(to, rest.slice(letters(piece).length)));
}

function allows(document: Document, line: string): boolean {
  const { recalls } = new SentenceIndex(document.sentences.map(({ text }) => text)).measure(line);
  const closest = document.sentences.toSorted((a, b) => recalls[b.number - 1]! - recalls[a.number - 1]!).slice(0, 4);
  const wordings = new Wordings(document);
  return subsets(closest)
    .flatMap((part) => [wordings.exactly(part), wordings.standalone(part) ?? []].flat())
    .some(({ start }) => spells(start, letters(line)));
}

const shared = process.argv[2];
if (!shared) throw new Error("Name the folder that holds data/ and cases/.");
const share = (hits: boolean[]) => (hits.length ? `${hits.filter(Boolean).length} of ${hits.length}` : "");
const rows: string[][] = [];

for (const name of ["qags_cnndm", "qags_xsum"]) {
  const [caught, passed]: [boolean[], boolean[]] = [[], []];
  const samples = await readSamples(join(shared, "data", `${name}.test.jsonl.gz`));
  for (const { document, summary, supported_votes } of samples as (Sample & { supported_votes: boolean[][] })[]) {
    for (const [index, line] of summary.split("\n").entries()) {
      const allowed = allows(parseDocument(document, "text"), line);
      if (supported_votes[index]!.filter(Boolean).length >= 2) passed.push(allowed);
      else caught.push(!allowed);
    }
  }
  rows.push([name, share(caught), share(passed)]);
}

const cases = join(shared, "cases", "documents");
const forbidden = readFileSync(join(cases, "key-points.jsonl"), "utf8")
  .trim()
  .split("\n")
  .flatMap((record) => {
    const { file, must_not_say } = JSON.parse(record) as { file: string; must_not_say: string[] };
    const document = parseDocument(readFileSync(join(cases, file), "utf8"), "markdown");
    return must_not_say.map((line) => !allows(document, line));
  });
rows.push(["must_not_say", share(forbidden), ""]);
printTable("The wording rules as a check", ["lines", "false lines ruled out", "true lines allowed"], rows);

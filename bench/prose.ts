// Writes a dataset's documents as training/peers/ctranslate2_peer.py reads them.
//   npx tsx bench/prose.ts DATASET.jsonl.gz markdown|text > prose.jsonl
import { proseOf, readSamples } from "./documents.js";

const [dataset, format] = process.argv.slice(2);
if (!dataset || (format !== "markdown" && format !== "text")) throw new Error("Name a dataset, then markdown or text.");
for (const { id, document } of await readSamples(dataset)) {
  console.log(JSON.stringify({ id, prose: proseOf(document, format) }));
}

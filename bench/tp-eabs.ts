import { countWords } from "../src/summarizer/length.js";
import { sourcesOf } from "../src/summarizer/lines.js";
import { Summarizer } from "../src/summarizer/summarizer.js";
import { parseDocument } from "../src/text/parse.js";
import { type Kind, MARKDOWN, NEWS, samplesOf } from "./documents.js";
import { mean, ms, percent, printTable, sum, timed } from "./measure.js";
import type { Settings } from "./settings.js";

const DOCUMENTS = 100;

/** How fast the shipped TP-EABS is once warm, parsing included, and how far it shortens its sources. */
export async function benchTpEabs({ data }: Settings): Promise<void> {
  const summarizer = new Summarizer({ model: "tp-eabs" });
  async function measure(kind: Kind) {
    const times: number[] = [];
    const lines: { words: number; sourceWords: number; quoted: boolean }[] = [];
    for (const sample of await samplesOf(data, kind, DOCUMENTS)) {
      const summarize = async () => {
        const document = parseDocument(sample.document, kind.format);
        for (const line of (await summarizer.summarize(document)).sentences) {
          const sources = sourcesOf(line).map((number) => document.sentences[number - 1]!);
          lines.push({ words: countWords([line]), sourceWords: countWords(sources), quoted: line.quoted });
        }
      };
      times.push(await timed(summarize));
    }
    const kept = sum(lines.map(({ words }) => words)) / sum(lines.map(({ sourceWords }) => sourceWords));
    return [kind.name, ms(mean(times)), percent(mean(lines.map(({ quoted }) => Number(quoted)))), percent(kept)];
  }
  try {
    await summarizer.network();
    printTable(
      `TP-EABS: means of ${DOCUMENTS} documents`,
      ["documents", "a whole summary", "lines that are whole sentences", "source words kept"],
      [await measure(NEWS), await measure(MARKDOWN)],
    );
  } finally {
    await summarizer.dispose();
  }
}

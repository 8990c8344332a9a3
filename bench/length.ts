import { Summarizer } from "../src/summarizer/summarizer.js";
import { parseDocument } from "../src/text/parse.js";
import { documentOfLength, MARKDOWN, samplesOf } from "./documents.js";
import { medianOf, ms, printTable, ratio, timed } from "./measure.js";
import type { Settings } from "./settings.js";

const SENTENCES = 5;
const RUNS = 3;

/** A long document against a short one, parsing included. */
export async function benchLength({ data, threads }: Settings): Promise<void> {
  const samples = await samplesOf(data, MARKDOWN);
  const summarizer = new Summarizer({ device: "cpu", threads });
  let used = 0;
  // Each run starts at another document, and so has a window that no cache holds.
  const time = (words: number) => {
    const text = documentOfLength(samples.slice((used += 4) % samples.length), words);
    return timed(() => summarizer.summarize(parseDocument(text, "markdown"), { sentences: SENTENCES }));
  };
  try {
    await time(1000);
    const short = await medianOf(RUNS, () => time(1000));
    const long = await medianOf(RUNS, () => time(100_000));
    printTable(
      `Length: ${SENTENCES} lines, medians of ${RUNS} runs`,
      ["1,000 words", "100,000 words", "ratio", "target"],
      [[ms(short), ms(long), ratio(long / short), "under 4×"]],
    );
  } finally {
    await summarizer.dispose();
  }
}

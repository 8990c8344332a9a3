import { join } from "node:path";
import { TextFile } from "../src/dataset/read/text-file.js";
import type { Profile } from "../src/summarizer/summary.js";
import type { Format } from "../src/text/document.js";
import { parseDocument } from "../src/text/parse.js";

export interface Sample {
  id: string;
  document: string;
  summary: string;
}

export interface Kind {
  name: string;
  file: string;
  format: Format;
  profile: Profile;
}

export const NEWS: Kind = { name: "news", file: "cnndm.validation.jsonl.gz", format: "text", profile: "news" };
export const MARKDOWN: Kind = {
  name: "Markdown",
  file: "everyday.validation.jsonl.gz",
  format: "markdown",
  profile: "docs",
};

export async function readSamples(path: string, count = Infinity): Promise<Sample[]> {
  const samples: Sample[] = [];
  for await (const line of new TextFile(path).lines()) {
    if (line.trim() && samples.push(JSON.parse(line) as Sample) === count) break;
  }
  return samples;
}

export const samplesOf = (data: string, kind: Kind, count?: number) => readSamples(join(data, kind.file), count);

/** What plain BART is given: the title and the sentences, with no markup. */
export function proseOf(text: string, format: Format): string {
  const { title, sentences } = parseDocument(text, format);
  return [...(title ? [`${title}.`] : []), ...sentences.map((sentence) => sentence.text)].join(" ");
}

/** Real paragraphs, one after another, up to a number of words. */
export function documentOfLength(samples: Sample[], words: number): string {
  const paragraphs = samples.flatMap(({ document }) => document.split(/\n+/));
  const taken: string[] = [];
  for (let count = 0; count < words;) {
    const paragraph = paragraphs[taken.length % paragraphs.length]!;
    taken.push(paragraph);
    count += paragraph.split(/\s+/).length;
  }
  return `${taken.join("\n\n")}\n`;
}

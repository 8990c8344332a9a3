import { LRUCache } from "lru-cache";
import { stem } from "../metrics/stem.js";
import type { Range } from "../text/document.js";

/** Two sentences that share only such a word share nothing. */
const SLIGHT = /^(?:\p{L}{1,2}|the|and|for|was|are|has|had|its|that|with|were|this|from|have)$/iu;

const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** Every edit redraws every line of a summary, which may have hundreds. */
const known = new LRUCache<string, Range[]>({ max: 2000 });

/** The runs of `sentence` whose words are in `line` too, in any case or inflection. */
export function sharedWords(line: string, sentence: string): Range[] {
  const key = `${line}\n${sentence}`;
  const runs = known.get(key) ?? findRuns(line, sentence);
  known.set(key, runs);
  return runs;
}

function findRuns(line: string, sentence: string): Range[] {
  const terms = new Set(wordsOf(line).map(({ segment }) => stem(segment.toLowerCase())));
  const runs: Range[] = [];
  let run: Range | undefined;
  for (const { segment, index } of wordsOf(sentence)) {
    if (!terms.has(stem(segment.toLowerCase()))) run = undefined;
    else if (run) run.end = index + segment.length;
    else runs.push((run = { start: index, end: index + segment.length }));
  }
  return runs.filter(({ start, end }) => !SLIGHT.test(sentence.slice(start, end)));
}

function wordsOf(text: string): Intl.SegmentData[] {
  return [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
}

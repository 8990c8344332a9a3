/** A sentence matches when it and the source share this much of the shorter one. */
const LEAST_SHARE = 0.6;

const prepared = new WeakMap<readonly string[], Set<string>[]>();

/**
 * The indices of the sentences that `sources` quote, in the sources' order, without repeats. The quotations may come
 * from another splitter, with markup left in or other boundaries. One that matches no sentence is left out.
 */
export function matchSources(sentences: readonly string[], sources: readonly string[]): number[] {
  const candidates = prepared.get(sentences) ?? sentences.map(wordPairs);
  prepared.set(sentences, candidates);
  return [...new Set(sources.flatMap((source) => closest(wordPairs(source), candidates) ?? []))];
}

function closest(source: Set<string>, candidates: Set<string>[]): number | undefined {
  let found: number | undefined;
  let best = 0;
  candidates.forEach((candidate, index) => {
    let shared = 0;
    for (const pair of source) if (candidate.has(pair)) shared++;
    const likeness = shared / (source.size + candidate.size);
    if (likeness > best && shared >= LEAST_SHARE * Math.min(source.size, candidate.size))
      [found, best] = [index, likeness];
  });
  return found;
}

/** The marks for the two ends give even one word a pair. */
function wordPairs(text: string): Set<string> {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return new Set(words.length ? [...words, "$"].map((word, at) => `${words[at - 1] ?? "^"} ${word}`) : []);
}

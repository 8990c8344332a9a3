const STRING_LITERAL = /[\s,]*(?:"([^"\\]*(?:\\.[^"\\]*)*)"|'([^'\\]*(?:\\.[^'\\]*)*)')/gsy;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(000[\da-fA-F]{5})|(.))/gs;
const CONTROL_ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f" };

/** The strings of a list in JSON, Python or NumPy notation, which is how pandas writes a list into a cell. */
export function parseListLiteral(text: string): string[] | undefined {
  const literal = text.trim();
  if (!literal.startsWith("[") || !literal.endsWith("]")) return undefined;
  const body = literal.slice(1, -1);
  const matches = [...body.matchAll(STRING_LITERAL)];
  const last = matches.at(-1);
  if (/[^\s,]/.test(body.slice(last ? last.index + last[0].length : 0))) return undefined;
  return matches.map(([, doubleQuoted, singleQuoted]) => (doubleQuoted ?? singleQuoted!).replace(ESCAPE, decodeEscape));
}

function decodeEscape(_: string, byte?: string, unit?: string, codePoint?: string, character = ""): string {
  const hex = byte ?? unit ?? codePoint;
  return hex ? String.fromCodePoint(parseInt(hex, 16)) : (CONTROL_ESCAPES[character] ?? character);
}

/** How to recognize each convention, and its separator. `<q>…</q>` is HTML, and `--limit <n>` is a placeholder. */
const SENTENCE_MARKS: [detector: RegExp, separator: RegExp][] = [
  [/^\s*<t>[^]*<\/t>\s*$/, /<\/?t>/],
  [/^\s*<(?:s|S\d*)>[^]*<\/[sS]>\s*$/, /<\/?(?:s|S\d*)>/],
  [/^(?![^]*<\/q>)[^]*?(?:[.!?。"'”] ?<q>|[\p{L}\p{N}]<q>[\p{L}\p{N}])/u, /<q>/],
  [/[.!?。] ?<n>|[\p{L}\p{N}]<n>[\p{L}\p{N}]/u, /<n>/],
  [/<(?:S_)?SEP>|\[X_SEP\]/, /<(?:S_)?SEP>|\[X_SEP\]/],
];

/** The sentences of a text that has the sentence marks of published reference and prediction files. */
export function splitAtSentenceMarks(text: string): string[] | undefined {
  if (!/<[tsqnS]|\[X_/.test(text)) return undefined;
  const separator = SENTENCE_MARKS.find(([detector]) => detector.test(text))?.[1];
  return separator && text.split(separator).flatMap((sentence) => sentence.trim() || []);
}

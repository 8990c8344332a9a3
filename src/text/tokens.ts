// Scripts written without spaces get a token for each character, so that ROUGE's bigrams stand in for their words.
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const KATAKANA = String.raw`\p{sc=Katakana}ー`;
const LETTER = String.raw`[[\p{L}\p{N}\p{M}_]--[${UNSPACED}${KATAKANA}]]`;
const CLITIC = String.raw`'(?:[sSmMdD]|re|RE|ve|VE|ll|LL)(?!${LETTER})`;
const JOINER = String.raw`[\-.\/@&]|(?<=\d)[,:](?=\d)|(?!${CLITIC})'`;
const TOKEN = new RegExp(
  String.raw`${LETTER}+(?:(?:${JOINER})${LETTER}+)*(?:\.(?= +[\p{L}\p{N}]|,))?|${CLITIC}|[${KATAKANA}]+|\.{3}|-{2,}|\x60\x60|''|\S`,
  "gv",
);

const TYPOGRAPHY: Record<string, string> = { "‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "—": "--", "–": "--" };

/** The words and punctuation of one sentence, split as the Penn Treebank does: `"Don't!"` is ``` `` Do n't ! '' ```. */
export function tokenize(sentence: string): string[] {
  const plain = sentence
    .replace(/[‘’“”…—–]/g, (mark) => TYPOGRAPHY[mark] ?? mark)
    .replace(/"/g, (_, at: number, text: string) => (opensQuote(text, at) ? " `` " : " '' "));
  const tokens = plain.match(TOKEN) ?? [];
  return /n't|cannot/.test(plain) ? tokens.flatMap(splitNegation) : tokens;
}

/** The words of a sentence that is already tokenized. */
export function splitAtSpaces(sentence: string): string[] {
  return sentence.match(/\S+/g) ?? [];
}

function opensQuote(text: string, at: number): boolean {
  return at === 0 || /[\s([{-]/.test(text.charAt(at - 1));
}

function splitNegation(token: string): string[] {
  return /.n't$|^cannot$/.test(token) ? [token.slice(0, -3), token.slice(-3)] : [token];
}

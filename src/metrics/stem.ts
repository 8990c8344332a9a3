// Porter's stemmer with NLTK's amendments, on which published ROUGE scores rest. The stemmers on npm lack the
// amendments, and so keep "days" from matching "day" and let "news" match "new".

const IRREGULAR = new Map(
  Object.entries({
    ...{ sky: "sky", skies: "sky", dying: "die", lying: "lie", tying: "tie", news: "news", howe: "howe" },
    ...{ inning: "inning", innings: "inning", outing: "outing", outings: "outing", canning: "canning" },
    ...{ cannings: "canning", proceed: "proceed", exceed: "exceed", succeed: "succeed" },
  }),
);

const rules = (list: string) =>
  list.split(" ").map((rule) => rule.split(">") as [suffix: string, replacement?: string]);
const DOUBLE_SUFFIXES = rules(
  "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous ization>ize ation>ate " +
    "ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive biliti>ble fulli>ful",
);
const DERIVING_SUFFIXES = rules("icate>ic ative alize>al iciti>ic ical>ic ful ness");
const LAST_SUFFIXES = rules("al ance ence er ic able ible ant ement ment ent ou ism ate iti ous ive ize");

/** The stem of a word in lower case. */
export function stem(word: string): string {
  if (word.length <= 2) return word;
  return IRREGULAR.get(word) ?? tidyEnd(dropLastSuffix(shorten(dropInflection(dropPlural(word)))));
}

function dropPlural(word: string): string {
  if (word.length === 4 && word.endsWith("ies")) return word.slice(0, -1);
  return word.replace(/(ss|i)es$|(?<!s)s$/, "$1");
}

function dropInflection(word: string): string {
  if (word.endsWith("ied")) return word.slice(0, word.length === 4 ? -1 : -2);
  if (word.endsWith("eed")) return measure(word.slice(0, -3)) > 0 ? word.slice(0, -1) : word;
  const base = word.replace(/(?:ed|ing)$/, "");
  if (base === word || !shape(base).includes("v")) return word;
  if (/(?:at|bl|iz)$/.test(base)) return `${base}e`;
  if (/(.)\1$/.test(base) && shape(base).endsWith("c")) return /[lsz]$/.test(base) ? base : base.slice(0, -1);
  return measure(base) === 1 && endsShort(base) ? `${base}e` : base;
}

function shorten(inflected: string): string {
  let word = inflected;
  if (word.length > 2 && word.endsWith("y") && shape(word).at(-2) === "c") word = `${word.slice(0, -1)}i`;
  if (word.endsWith("alli") && measure(word.slice(0, -4)) > 0) word = word.slice(0, -2);
  if (word.endsWith("logi") && measure(word.slice(0, -3)) > 0) word = word.slice(0, -1);
  return replaceSuffix(replaceSuffix(word, DOUBLE_SUFFIXES, 0), DERIVING_SUFFIXES, 0);
}

function dropLastSuffix(word: string): string {
  return replaceSuffix(word, /[st]ion$/.test(word) ? [["ion"]] : LAST_SUFFIXES, 1);
}

function tidyEnd(suffixless: string): string {
  let word = suffixless;
  if (word.endsWith("e")) {
    const base = word.slice(0, -1);
    if (measure(base) > 1 || (measure(base) === 1 && !endsShort(base))) word = base;
  }
  return word.endsWith("ll") && measure(word) > 1 ? word.slice(0, -1) : word;
}

function replaceSuffix(word: string, table: [string, string?][], measureAbove: number): string {
  const [suffix, replacement = ""] = table.find(([ending]) => word.endsWith(ending)) ?? [];
  if (!suffix) return word;
  const base = word.slice(0, -suffix.length);
  return measure(base) > measureAbove ? base + replacement : word;
}

/** "c" for each consonant and "v" for each vowel. */
function shape(word: string): string {
  let result = "";
  let vowel = true;
  for (const letter of word) {
    vowel = letter === "y" ? !vowel : "aeiou".includes(letter);
    result += vowel ? "v" : "c";
  }
  return result;
}

function measure(word: string): number {
  return shape(word).split("vc").length - 1;
}

function endsShort(word: string): boolean {
  return shape(word) === "vc" || (shape(word).endsWith("cvc") && !/[wxy]$/.test(word));
}

import type { Range } from "../text/document.js";

export interface Amount extends Range {
  /** What it may mean, spelled the same for equal values. `3m` may be 3 or 3000000. */
  values: string[];
  /** Values that it supports in a document, but does not claim in a summary: `2 pm` supports "at 2". */
  impliedValues: string[];
  /** Letters that follow the digits, as in `50ms`. */
  unit: string;
}

const numbered = (names: string, first: number, step = 1) =>
  names.split(" ").map((name, at) => [name, first + at * step] as const);

const UNITS = numbered("one two three four five six seven eight nine", 1);
const TEENS = numbered("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", 10);
const TENS = numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10);
const SMALL = new Map([["zero", 0], ...UNITS, ...TEENS, ...TENS]);
const SCALES = new Map(
  Object.entries({ dozen: 12, hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 }),
);
const SCALE_LETTERS = new Map(Object.entries({ k: 1e3, m: 1e6, mn: 1e6, b: 1e9, bn: 1e9, tn: 1e12 }));

/** Words that bear a number out, though a summary that uses one is not held to it. */
export const IMPLIED_NUMBERS = new Map<string, number | string>([
  ...numbered("first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth", 1),
  ...Object.entries({ single: 1, once: 1, both: 2, twice: 2, pair: 2, couple: 2, double: 2, triple: 3, half: 50 }),
  ...Object.entries({ noon: "T12:00", midday: "T12:00", midnight: "T0:00" }),
]);

const anyOf = (names: Iterable<readonly [string, number]>) => `(?:${[...names].map(([name]) => name).join("|")})\\b`;
const SPELLED = `(?:${anyOf(TENS)}[ -]${anyOf(UNITS)}|${anyOf(SMALL)})`;
const SCALED = `(?:[ -]${anyOf(SCALES)}){0,2}`;
const AMOUNT = new RegExp(
  String.raw`(?<!\w|\d[.,:])v?(\d+(?:[.,:]\d+)*)(?:([a-z]{1,4})\b|(?!\w|[.,:]\d)(${SCALED}))` +
    String.raw`|\b(?:${SPELLED}|an?(?= ${anyOf(SCALES)}))(?: hundred (?:and )?${SPELLED})?${SCALED}`,
  "gi",
);

const MERIDIEM = /^ ?([ap])(?:m\b|\.m\b\.?)/i;
const CLOCK_TIME = /^(\d\d?)(?:[:.]([0-5]\d))?(?::00)?$/;
/** What marks a bare number as an hour: "at 2", "2 o'clock", "2–4 pm". */
const BEFORE_HOUR = /\b(?:at|from|until|till|by|to|before|after|between|around) $/i;
const AFTER_HOUR = /^(?: o['’]clock| ?(?:[-–]|to|and|or) ?[\d:.]+ ?[ap]\.?m\b)/i;

/** The numbers, versions and clock times in a text, in digits or in English words. */
export function amountsIn(text: string): Amount[] {
  return Array.from(text.matchAll(AMOUNT), ({ 0: whole, 1: digits, 2: unit = "", 3: scale = "", index: start }) => {
    const isMoney = /[$£€]/.test(text.charAt(start - 1));
    const values = digits ? valuesOfDigits(digits, unit, scale, isMoney) : [String(valueOfWords(whole))];
    const amount = { start, end: start + whole.length, values, impliedValues: [], unit };
    return isMoney || scale ? amount : addClockValues(amount, digits ?? values[0]!, text);
  });
}

/** Gives a clock time its 24-hour value, so that `2 pm` equals `14:00` and differs from `2 am`. */
function addClockValues(amount: Amount, digits: string, text: string): Amount {
  const [, hourDigits, minutes] = CLOCK_TIME.exec(digits) ?? [];
  const hour = Number(hourDigits);
  if (!(hour <= 24)) return amount;
  const formatTime = (hours: number) => `T${hours % 24}:${minutes ?? "00"}`;
  const digitsEnd = amount.end - amount.unit.length;
  const after = text.slice(digitsEnd, digitsEnd + 16);
  const [suffix, meridiem] = MERIDIEM.exec(after) ?? [];
  if (suffix && hour <= 12) {
    const time = formatTime((hour % 12) + (meridiem!.toLowerCase() === "p" ? 12 : 0));
    return {
      start: amount.start,
      end: digitsEnd + suffix.length,
      values: [time],
      impliedValues: amount.values,
      unit: "",
    };
  }
  const isAmbiguous = hour <= 12 && !digits.startsWith("0");
  const times = isAmbiguous ? [formatTime(hour % 12), formatTime((hour % 12) + 12)] : [formatTime(hour)];
  if (digits.includes(":") || AFTER_HOUR.test(after)) return { ...amount, values: [...amount.values, ...times] };
  const isHour = BEFORE_HOUR.test(text.slice(Math.max(0, amount.start - 9), amount.start));
  return isHour ? { ...amount, impliedValues: times } : amount;
}

function valuesOfDigits(digits: string, unit: string, scale: string, isMoney: boolean): string[] {
  // A list, as in 1,2,3, is not a number with separators.
  const parts = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(digits) ? [digits.replaceAll(",", "")] : digits.split(",");
  // Only in a price is 2.10 surely 2.1.
  const plain = parts.map((part) =>
    isMoney ? String(Number(part)) : part.replace(/^0+(?=\d)/, "").replace(/^(\d+)[.:]0+$/, "$1"),
  );
  const times = (factor: number) => String(Number((Number(plain[0]) * factor).toPrecision(12)));
  if (scale) return [times(valueOfWords(`one${scale}`))];
  const factor = SCALE_LETTERS.get(unit.toLowerCase());
  return factor ? [...plain, times(factor)] : plain;
}

function valueOfWords(words: string): number {
  let value = 0;
  for (const word of words.toLowerCase().split(/[ -]/)) {
    const scale = SCALES.get(word);
    value = scale ? (value || 1) * scale : value + (SMALL.get(word) ?? 0);
  }
  return value;
}

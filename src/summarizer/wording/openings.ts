import {
  anyOf,
  CONDITION,
  isAuxiliary,
  isFiniteVerb,
  isPastEvent,
  mainVerb,
  NEGATION,
  opensWith,
  REPORTING,
  startsClause,
  isImperative,
} from "./grammar.js";
import { stems } from "./headings.js";
import { isDash, phrase, textOf, type Word } from "./words.js";

/** How a sentence says that it follows from the one before. */
export type Link = "but" | "so" | "and";

const LONGEST_LABEL = 4;
const REPEATED_WITHIN = 5;
const CONNECTIVES: [Link, RegExp][] = [
  [
    "but",
    /^ (?:but|however|yet|nevertheless|nonetheless|(?:still|even so|that said|in contrast|on the other hand)(?= ,)) /,
  ],
  [
    "so",
    /^ (?:so(?! far| that| many| much| long| (?:do|does|did|is|are|was|were|has|have|can|will) )|therefore|thus|hence|consequently|in consequence(?= ,)|as a result(?= ,)|because of this(?= ,)|for this reason|(?:this|that) means(?: that|(?! \w+ing ))|what (?:this|that) (?:also )?means is that|(?:this|that)(?: is|'s) why|with (?:this|that) in mind|to (?:\w+ ){1,2}(?:this|that)(?= , (?:we|i) (?!can|could|must|should|need|would|have to))) /,
  ],
  [
    "and",
    new RegExp(
      "^ (?:\\d+\\.|and|also|then|additionally|furthermore|moreover|meanwhile|similarly|likewise|simply(?! put)|(?:please )?note (?:, however , )?that|(?:this|that)(?: is|'s) because(?! of)|instead(?= ,)|later(?= , (?:we|i) \\w+ed )|alternatively(?= , you (?:can|could|may) )|(?:it )?turns out(?! (?:that|to) )|ok(?:ay)? , so|(?:now(?= (?:, )?(?:you|we) (?:need|have to|must|should) ))|today(?= (?:, )?(?:we|i)(?:'re|'m|'ll| are| am| will) )|(?:\\w+ ){0,3}(?:the|an?) (?:important|fun|interesting|best|good) (?:part|news|bit) :|" +
        "(?:[a-z.]+ (?:, )?){0,4}\\( (?:cnn|reuters|ap|afp|\\w+\\.com) \\) (?:--?|[–—])|" +
        "(?:(?:keep|bear) in mind|remember|be aware|it turn(?:s|ed) out|it(?:'s| is) (?:worth (?:noting|mentioning)|important to (?:note|remember))|it should be noted|the (?:good|bad) news is|the (?:upshot|(?:key|main|important) (?:point|thing)(?: to (?:note|remember))?) is|we(?:'re| are) announcing) that|" +
        "(?:more than that|breaking|breaking change|note|tip|important|warning|tl;dr|nb|fyi|reminder|summary|overview|context|background|takeaway|key point|bottom line|why|short (?:answer|version)|in (?:one|a) (?:paragraph|line|sentence)|in (?:short|brief)) :|nb|here's how(?= (?:i|we) (?:\\w+ed|got|built|made|ran|wrote|found) )|in this (?:blog )?(?:post|article|guide|document|tutorial)(?= (?:, )?(?:we|i)\\b)|" +
        "(?:we're|we are|i'm|i am) (?:\\w+ )?(?:happy|pleased|excited|proud|thrilled|glad|delighted) to (?:announce|share|report|say) that|" +
        "(?:as (?:\\w+ of )?you (?:\\w+ ){0,3}(?:know|heard|noticed|seen|aware)(?: \\w+){0,2}|plus|finally|lastly|first|firstly|second|secondly|third|next|in addition|in fact|of course|in short|" +
        "in other words|in summary|in conclusion|overall|ultimately|specifically|in particular|basically|essentially|actually|indeed|" +
        "fortunately|unfortunately|sadly|luckily|thankfully|importantly|most importantly|interestingly|well|again|obviously|naturally|clearly|notably|anyway|in all|above all|to be clear|simply put|put simply|in the end|in response|for one|as the name (?:implies|suggests)|(?:as|like) always|as usual|to that end|" +
        "as such|at (?:a|the) (?:very |most )?(?:high|basic) level|for (?:context|background|reference)|as a (?:reminder|recap|side note|bonus)|by the way|more (?:specifically|importantly)|in essence|in a nutshell|to (?:summari[sz]e|recap|sum up)|all in all|needless to say|last but not least|on top of (?:this|that)|in addition to (?:this|that)|at the same time|as (?:mentioned|noted|described) (?:above|earlier|before))(?= ,)) ",
    ),
  ],
];

/** Where a sentence's own words start, past "However," and its like, which mean nothing at the head of a line. */
export function pastConnectives(words: readonly Word[]): { from: number; link?: Link } {
  let from = 0;
  let link: Link | undefined;
  for (;;) {
    const rest = phrase(words, from, from + 14);
    const [kind, pattern] = CONNECTIVES.find(([, pattern]) => pattern.test(rest)) ?? [];
    const length = pattern?.exec(rest)?.[0].trim().split(" ").length;
    // "SO:" may be someone's initials.
    const signs = /^\p{Lu}{2}:$/u.test(textOf(words.slice(from, from + 2))) && words[from]!.key !== "nb";
    if (!length || signs || from + length + 3 > words.length) return { from, link };
    from += length;
    if (/^[,:]$/.test(words[from]?.key ?? "")) from++;
    link ??= kind;
  }
}

/** The speaker or the case that a sentence opens with, as in "Ann: we are late". */
export function leadingLabel(words: readonly Word[]): Word[] | undefined {
  const end = words.findIndex(({ key, nested }) => key === ":" && !nested);
  const labels =
    end > 0 &&
    end <= LONGEST_LABEL &&
    mainVerb(words, 0, end) < 0 &&
    pastConnectives(words).from < end &&
    words[end - 1]?.key !== "note";
  return labels ? words.slice(0, end) : undefined;
}

/** Background that the main clause is true without. A condition, a purpose or a setting is not among these. */
const BACKGROUND = opensWith(
  "because|since(?= (?:\\S+ ){1,4}(?:is|are|has|have|can|do|does|\\S+n't|\\w+'(?:s|re)) )|(?:al|even )?though|while(?! you| \\w+ing)|given|thanks to|despite|as part of|due to|rather than|instead of|(?:un)?like|in addition to|as \\w+ed|as (?:we|you|i)|recently|(?:today|now)(?= $)",
);
/** Whether the words before a later start are only a reason or a concession, which a line does well without. */
export const isBackground = (words: readonly Word[], from: number, start: number): boolean =>
  words[start - 1]?.key === "," &&
  BACKGROUND.test(phrase(words, from, start)) &&
  !/^(?:while|recently|today|now|as)$/.test(words[from]!.key);
/** Whoever finds that something is so also says that it is so. */
const FINDING =
  /^ (?:(?:we|i|we've|i've|we have|i have) (?:\w+ly |also )?(?:found(?: out)?|discovered|learned|noticed|reali[sz]ed|confirmed|announced|know)|(?:\S+ ){1,7}(?:\w+ )?(?:happy|pleased|excited|proud|thrilled|glad|delighted) to (?:announce|share|report|say)) that /;
/** What "has happened" has done so since some time, and what is counted was counted somewhere. */
const isPlainEvent = (words: readonly Word[], from: number): boolean =>
  (isPastEvent(words, mainVerb(words, from)) || /^ (?:we're|we are|i'm) /.test(phrase(words, from, from + 2))) &&
  !NEGATION.test(phrase(words, from)) &&
  !/\d|%| (?:only|all|most|first|more|has|have|\w+'ve|two|three|four|five|six|seven|eight|nine|ten|\w+teen|half) /.test(
    phrase(words, from),
  );
/** What happened "in some cases" or "in staging" did not simply happen. */
const SPECIAL_CASE = anyOf(
  "some|few|rare|certain|cases|tests?|testing|trials?|staging|simulations?|benchmarks?|drills?|theory|versions?|enabled|disabled|based",
);
/** What someone does to a good end, they do. "To reset the pump, the guard pulls the plug" is another matter. */
const GOOD_END =
  /^ to (?:better |further )?(?:ensure|help|support|improve|reduce|address|facilitate|minimi[sz]e|protect|meet|promote|encourage) /;
/** Nor does a deed need the "Through this program" or "To fix that" which ties it to the sentence before. */
const TIES_BACK =
  /^ (?:to|through|upon|following|as a result of|because of|in (?:accordance|line) with|in (?:support|light) of|in response to|with respect to) (?:\S+ ){0,3}(?:this|these|that|those) /;
const HYPOTHETICAL = anyOf("you|your|must|should|needs?|can|could|would|may|might|have to");
const ADVICE =
  /^ we(?:'d| would)? (?:\w+ly )?(?:(?:recommend|suggest)(?: that)? you|(?:like to )?(?:encourage|urge|invite) you to) (?=(?:try|test|read|explore|experiment|join|check) )(?!.* (?:to|that|you) (?:.* )?(?:and|or) (?:to|that) )/;
const GOVERNS_ALL = anyOf("that|to|for|in|on|with|either|otherwise");

/** Where a sentence's claim starts: past its connectives, "We found that", or a label that it goes on to repeat. */
export function pastOpening(words: readonly Word[]): { from: number; link?: Link } {
  const { from, link } = pastConnectives(words);
  const label = leadingLabel(words);
  const said = stems(textOf(words.slice(label?.length, 2 * (label?.length ?? 0) + REPEATED_WITHIN)));
  const own = stems(textOf(label ?? []));
  const repeated = own.length && own.every((stem) => said.includes(stem));
  if (repeated && label?.every(({ key }) => key) && mainVerb(words, label.length + 1) >= 0)
    return { from: label.length + 1 };
  const past =
    from +
    (FINDING.exec(phrase(words, from, from + 14))?.[0]
      .trim()
      .split(" ").length ?? 0);
  const whole =
    words.length - past > 5 && mainVerb(words, past) > past && !/ (?:and|but) that /.test(phrase(words, past));
  return { from: whole ? past : from, link };
}

/** Later places at which a whole claim begins: after background, or at a second main clause. */
export function laterStarts(words: readonly Word[], from: number): number[] {
  const advice = ADVICE.exec(phrase(words, from))?.[0].trim().split(" ").length;
  const starts = advice && isImperative(words, from + advice) ? [from + advice] : [];
  // "Ann:" or "Windows:" holds for every clause after it.
  const label = leadingLabel(words.slice(from));
  for (let at = from + 1; at < words.length - 5 && (!label || at <= from + label.length); at++) {
    const word = words[at];
    if (!word || word.nested || !(/^[,;:]$/.test(word.key) || isDash(word.key))) continue;
    const head = phrase(words, from, at);
    if (REPORTING.test(head) || / (?:if|unless|only) /.test(head) || / when /.test(head.slice(2))) break;
    const joined = word.key === "," && /^(?:and|but|so)$/.test(words[at + 1]?.key ?? "");
    const start = at + (joined ? 2 : 1);
    if (word.key === "," && !joined) {
      // The comma in "a large, old table" ends no phrase.
      const first = !head.includes(" , ") && !(words[at - 1]!.tag === "ADJ" && words[start]!.tag === "ADJ");
      const dated =
        /^ (?:in|on|at|during|after|last|earlier|over|to|through|following|when|by|\w+ing) /.test(head) &&
        !SPECIAL_CASE.test(head) &&
        isPlainEvent(words, start);
      const purposeful =
        (TIES_BACK.test(head) || (GOOD_END.test(head) && !isAuxiliary(words[mainVerb(words, start)]))) &&
        !isImperative(words, start) &&
        !HYPOTHETICAL.test(phrase(words, start, mainVerb(words, start) + 2));
      // Without its "today", "users will set it" is a forecast.
      const forecasts = /^ (?:today|now) /.test(head) && words[mainVerb(words, start)]?.key === "will";
      if (
        first &&
        !forecasts &&
        (BACKGROUND.test(head) || dated || purposeful) &&
        (startsClause(words, start) || isImperative(words, start))
      )
        starts.push(start);
      continue;
    }
    const verb = mainVerb(words, from, at);
    // A phrase before the first clause's subject, as in "On Linux, …", sets the scene for the second clause too.
    const framed =
      GOVERNS_ALL.test(phrase(words, from, from + 1)) ||
      phrase(words, from, verb).includes(" , ") ||
      / that /.test(head);
    const explains =
      word.key !== "," &&
      word.key !== ";" &&
      (NEGATION.test(head) || / (?:myth|mistake|wrong|problem|example|option|idea|risk)s? /.test(head));
    // A short second clause, such as "and nobody objected", means little without the first.
    const slight = word.key === "," && words.length - start < 9;
    // After a colon or a dash, "the oil produced on federal land" is more likely a name than a clause.
    const names = !/^[,;]$/.test(word.key) && words[mainVerb(words, start)]?.key.endsWith("ed");
    // A result means little without its cause.
    const isResult = words[at + 1]?.key === "so";
    if (
      verb > from &&
      !slight &&
      !isResult &&
      !framed &&
      !explains &&
      !names &&
      !CONDITION.test(head) &&
      startsClause(words, start)
    )
      starts.push(start);
  }
  return starts;
}

const INTERJECTION = /^ , (however|though|therefore|then|too|of course|in fact|in turn|by contrast|meanwhile) (?:, |$)/;

/** A sentence without the "also" or ", however," that ties it to the one before. */
export function withoutInterjection(words: Word[], from: number): { words: Word[]; link?: Link } {
  const verb = mainVerb(words, from);
  for (let at = from + 1; at < words.length; at++) {
    const early = at <= verb + 1 && !words[at]!.nested;
    if (early && words[at]!.key === "also" && !phrase(words, from, at).includes(" only ") && words[at + 1]?.spaced)
      return { words: words.toSpliced(at, 1) };
    const [whole, said = ""] = INTERJECTION.exec(phrase(words, at, at + 4)) ?? [];
    const end = at + (whole?.trim().split(" ").length ?? 0);
    if (!whole || !(early || end === words.length)) continue;
    // After an opening phrase, one comma is still needed.
    const keepsComma = end < words.length && !isFiniteVerb(words, end);
    const link = /however|though/.test(said) ? "but" : said === "therefore" ? "so" : undefined;
    return { words: words.toSpliced(at, end - at - Number(keepsComma)), link };
  }
  return { words };
}

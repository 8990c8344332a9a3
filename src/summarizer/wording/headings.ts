/** Headings under which a sentence is not the document's own claim. */
export const DISOWNING =
  /non-?goals?|out of scope|alternatives?\b|rejected|myths?|misconceptions?|anti-?patterns?|^don['’]?ts?\b|^do not|avoid|mistakes|not (?:planned|supported|included)|unsupported|^(?:option|scenario|approach|proposal) \w\b|^(?:before|bad|wrong|incorrect)\W*$|\bbad (?:example|practice)|not to do|(?:dis|not )(?:carded|chosen|recommended)|abandoned|superseded|prior art|^(?:key to (?:the )?(?:terms|symbols|tables?)|legend|rubric)\b/i;
/** Headings under which an item is not yet, or no longer, a fact. */
export const DISTANCING =
  /future|planned|roadmap|to-?do|action items?|follow-?ups?|next steps|ideas|wish|proposed|goals?\b|risks?\b|\bcons\b|examples?\b|deprecated|removed|options\b|criteria|checklist|drawbacks|unresolved|open questions|agenda|^hypothes|^assumptions/i;
/** What, in a heading, limits its section to a platform, a place, a group, a time or a case. */
export const LIMITING = new RegExp(
  [
    String.raw`^(?:(?:if|unless|when(?= you| \w+ing)|for|on|without|during|before|after|until)\b(?! you (?:begin|start))[^?]*|.* (?:must|should))$`,
    String.raw`(?<=^(?:\S+ ){0,3})(?:(?<=^|(?:on|for|and|in|microsoft) )windows|mac ?os|os x|linux|ubuntu|debian|ios|android|staging|production|legacy|unreleased)\b(?=\S*(?: \S+){0,3}$)`,
    String.raw`^(?:(?!\w+ing )(?!(?:the|all|our|your|for|and|new|team|core) )\S+ ){0,2}(?:contractors|employees|staff|students|members|managers|supervisors|admin\w*s|guests|volunteers|interns|children|adults|workers|customers|residents|visitors|tenants|patients|hires)$`,
    String.raw`^(?:free|paid|pro|basic|premium|enterprise|business|team|trial|community|self-hosted) (?:plans?|tiers?|editions?|accounts?|users)$|^(?:in|outside|within|at) (?!a |practice|one |short|summary|conclusion|closing|brief|depth|this)[^?]*$|^.* only$`,
    String.raw`^(?:old|previous|current|original) (?:behaviou?r|design|process|system|approach|policy|text)$|^\d{4}-\d\d-\d\d$`,
  ].join("|"),
  "i",
);
/** Headings that name a part of a text, and not what it is about. */
const GENERIC =
  /^(?:(?:an?|the|our|general|other|some|key|main|basic|more|additional|recommended|best|quick|meeting|and|&) )*(?:parameters|arguments|returns|overview|intro\w*|summary|abstract|tl;?dr|background|context|motivations?|specification|rationale|about|description|(?:\w+ )?details?|notes?|minutes|discussion|updates?|conclusions?|usage|use|api|docs|documentation|features?|highlights|tips|advice|guid\w+|practices|recommendations|steps?|process|procedure|method\w*|instructions|start|getting started|faq|q&a|misc\w*|items|topics?|resources|information|purpose|important|results?|solution|problem|changes|general|other|takeaways|timeline|also|tools|things to (?:keep in mind|know|note|consider|remember)|considerations|principles|basics|concepts|rules|method of work|scheduled meetings|announcements|business|scenario|(?:step|part|section|chapter) \d+)?(?: from (?:the )?meeting)?$/i;
const LONGEST_NAME = 7;
const SMALL_WORD = /^(?:an?|the|of|to|for|in|on|and|or|with|your?|our|is|are|it|by|at|from|about|how|if|when|using)$/;

const CITED_TITLE = /^["“](.+)["”] \S*#\d+$/;
const SIGNATURE =
  /^(?:(?:const|let|var) )?(?:[\w$]+ = )?(?:new )?([\w.$#]+)(?:(?<=^[a-z][\w.]*) )?\(.*\)(?:;| *(?::|->|=>|⇒).*)?$/;

/** Whether a heading is a function with its arguments. */
export const isSignature = (text: string): boolean => SIGNATURE.test(text);

/** The title of an issue with its number, under which minutes say what was made of it. */
export const isAgendaItem = (text: string): boolean => CITED_TITLE.test(text);

/** A heading without its number, its arguments or the issue that it cites. */
export const headingName = (text: string): string =>
  text
    .replace(/^(?:\d+[.)]|\d+(?:\.\d+)+\.?(?= \p{L})|step \d+[:.]) */iu, "")
    .replace(SIGNATURE, "$1")
    .replace(CITED_TITLE, "$1")
    .replace(/(?<= \S+) [\w-]+#\d+$/, "")
    .replace(/[:.]+$/, "");

/** Whether a heading is a short name for what its section is about, and no question or slogan. */
export const isSpecific = (name: string, longest = LONGEST_NAME): boolean =>
  name.split(" ").length <= longest &&
  !GENERIC.test(name) &&
  !/[?!,.] |[?!]$|^(?:what|why|how|who|where|when|here|let|and)\b|\b(?:is|are|we|you|it|i|this|that)\b/i.test(name);

/** Whether a heading puts the reader in a situation, as "Lost your card?" and "I clicked a link" do. */
export const isSituation = (name: string): boolean =>
  name.split(" ").length <= LONGEST_NAME &&
  /^I [^?]+$|^(?!(?:wh\w+|how|is|are|do|does|did|can|should|will|so|and|but)\b)\S+ [^.?]+\?$/i.test(name);

/** The beginnings of the words that carry a text's meaning, so that "cancel" meets "cancelling". */
export const stems = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}]+(?:\.\d+)*/gu) ?? [])
    .filter((word) => !SMALL_WORD.test(word))
    .map((word) => (/\d/.test(word) ? word : word.replace(/(?<=.{3})(?:ing|e?s|ed|e)$/, "").slice(0, 5)));

/** Whether two headings are cases of one thing, as "Free plan" and "Team plan" are. */
export function areParallel(one: string, other: string): boolean {
  const [first, second] = [stems(one), stems(headingName(other))];
  return (
    first.length <= 3 &&
    first.length === second.length &&
    first.filter((stem, at) => stem !== second[at]).length === 1 &&
    first.length > 1
  );
}

/** Headings under which an item tells of a fault that is gone. */
export const FIXES = /^(?:fixed|(?:bug ?)?fixes|(?:fixed|resolved) (?:bugs|issues))$/i;
/** Headings under which a list describes the thing that the title names. */
export const DESCRIBING = /feature|highlight|overview|about|why|what it does|benefit/i;
/** Headings of parts that a summary does without. */
export const HOUSEKEEPING =
  /^(?:install(?:ation|ing)?|licen[cs]e|contribut\w+|acknowledg\w+|thanks|credits|authors?|sponsors?|attend\w+|present|participants|apologies|meeting (?:roles|details)|table of contents|contents|references|see also|related(?: projects| packages)?|(?:useful |relevant |related )?links|further reading|copyright)$/i;

const CHANGE_VERBS: [RegExp, string][] = [
  [/^(?:added|new|(?:new )?features?|additions)$/i, "adds"],
  [/^removed$/i, "removes"],
  [/^deprecat(?:ed|ions)$/i, "deprecates"],
];

/** What a version does with the things listed under a changelog's heading. */
export const changeVerb = (heading: string): string | undefined =>
  CHANGE_VERBS.find(([pattern]) => pattern.test(heading))?.[1];

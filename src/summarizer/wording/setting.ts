import { bisector } from "d3-array";
import { type Document, type Heading, isQuoted, type Sentence } from "../../text/document.js";
import { DISOWNING } from "./headings.js";
import { inPlainWords } from "./plain.js";
import { isCommonWord } from "./tagger.js";
import { splitWords, type SplitSentence, type Word } from "./words.js";

/** The lexicon has these in lower case too. */
const ALWAYS_CAPITAL =
  /^(?:\w{3,}ese|(?:engl|span|brit|ir|scott|swed|dan|finn|turk)ish|french|german|dutch|arabic|\w+(?:ic|ali|ssi|ope|adi|ndi|kore)an|\w+day(?<!today|yesterday|everyday|holiday))$/;
const RUNS_INTO_LIST = /(?:,|…|\.{3}|\b(?:to|that|will|must|should|can|may|are|is|were|include[sd]?|if|by|we|you))$/;
const BARE_CONDITION = /^(?:if|when|unless|once|in case) [^,]*[^,.!?],?$/i;
const CHANGELOG = /change ?log|^(?:changes|history|releases|release notes)$/i;
const VERSION = /(?:^|[\s[v])(\d+\.\d+(?:\.\d+)?(?:-[\w.]+)?)(?:$|[\s\]:])/;
const CLAUSE_NUMBER = /^\d\d?\.\d\d?(?= \p{Lu}\p{Ll})/u;
const LONGEST_JOTTING = 6;
const FURTHEST_REACH = 40;
const CAPTION_LEVEL = 7;
/** Past this many characters, a sentence is a pasted log or a wall of text, and is not parsed. */
const LONGEST = 1200;

/** What surrounds each sentence of a document. Everything is worked out on demand, as a summary touches few. */
export class Setting {
  private readonly byNumber = new Map<number, Sentence>();
  private readonly byBlock = new Map<number, Sentence[]>();
  private readonly children = new Map<number, Sentence[]>();
  private readonly byHeading = new Map<number, Sentence[]>();
  private readonly split = new Map<Sentence, SplitSentence>();
  private readonly prose: string;
  /** Whether its paragraphs open with "4.1", "4.2" and so on, which are no part of what they say. */
  private readonly numbersClauses: boolean;

  constructor(readonly document: Document) {
    const append = (map: Map<number, Sentence[]>, key: number, sentence: Sentence) =>
      map.get(key)?.push(sentence) ?? map.set(key, [sentence]);
    for (const sentence of document.sentences) {
      const { index, parent } = sentence.block;
      this.byNumber.set(sentence.number, sentence);
      if (parent !== undefined && !this.byBlock.has(index)) append(this.children, parent, sentence);
      append(this.byBlock, index, sentence);
      append(this.byHeading, sentence.block.heading, sentence);
    }
    this.prose = document.sentences.map(({ text }) => text).join("\n");
    const numbers = document.sentences.flatMap(({ text }) => CLAUSE_NUMBER.exec(text)?.[0] ?? []);
    this.numbersClauses = numbers.includes("1.1") && numbers.includes("1.2") && !CHANGELOG.test(document.title);
  }

  wordsOf(sentence: Sentence): SplitSentence {
    let split = this.split.get(sentence);
    if (!split) {
      split =
        sentence.text.length > LONGEST
          ? { words: [], ending: "", balanced: false }
          : splitWords(sentence.text, sentence.code);
      split.words = inPlainWords(split.words.slice(Number(this.numbersClauses && CLAUSE_NUMBER.test(sentence.text))));
      this.split.set(sentence, split);
    }
    return split;
  }

  /** The sentence that a reader has just read, unless a heading came between. */
  previous({ number, block }: Sentence): Sentence | undefined {
    const before = this.byNumber.get(number - 1);
    // A paragraph after a list goes on from the whole list, and not from its last item.
    const continues =
      before?.block === block ||
      (before?.block.next === "prose" && block.kind !== "item" && before.block.depth <= block.depth);
    return continues && before.block.heading === block.heading ? before : undefined;
  }

  /** The sentence that introduces this item's list. */
  leadIn(sentence: Sentence): Sentence | undefined {
    const last = this.parent(sentence);
    if (!last) return undefined;
    const unfinished = last.block.kind === "item" ? BARE_CONDITION : RUNS_INTO_LIST;
    return last.text.endsWith(":") || unfinished.test(last.text) ? last : undefined;
  }

  /** The last sentence of the item or paragraph that this item's list hangs from. */
  parent({ block }: Sentence): Sentence | undefined {
    return this.byBlock.get(block.parent ?? -1)?.at(-1);
  }

  /** The first sentence of each item in the list that this sentence introduces. */
  items(sentence: Sentence): Sentence[] {
    const items = this.children.get(sentence.block.index) ?? [];
    return items[0] && this.leadIn(items[0]) === sentence ? items : [];
  }

  /** The items of a sentence's section, if that is nothing but a list of a few words each. */
  jottings(sentence: Sentence): Sentence[] {
    const all = this.byHeading.get(sentence.block.heading) ?? [];
    const isJotted = ({ text, block }: Sentence) =>
      block.depth === 1 &&
      !block.marker?.endsWith("task") &&
      text.split(" ").length <= LONGEST_JOTTING &&
      !/[.:?!]$/.test(text);
    const named = sentence.block.heading >= 0 && all.length > 1 && !this.version(sentence);
    return named && isJotted(sentence) && all.every(isJotted) ? all : [];
  }

  /** The last sentence of the item before this one in its list. */
  itemBefore({ number, block }: Sentence): Sentence | undefined {
    const before = this.byNumber.get(number - 1);
    return block.kind === "item" && before?.block.kind === "item" && before.block.depth === block.depth
      ? before
      : undefined;
  }

  blockOf({ block }: Sentence): Sentence[] {
    return this.byBlock.get(block.index) ?? [];
  }

  opensBlock(sentence: Sentence): boolean {
    return this.blockOf(sentence)[0] === sentence;
  }

  earlierInBlock(sentence: Sentence): Sentence[] {
    return this.blockOf(sentence).filter(({ number }) => number < sentence.number);
  }

  /** The nearest of the sentences before this one under its heading. */
  earlierInSection({ number, block }: Sentence): Sentence[] {
    const all = this.byHeading.get(block.heading) ?? [];
    const at = bisector((one: Sentence) => one.number).left(all, number);
    return all.slice(Math.max(0, at - FURTHEST_REACH), at);
  }

  hasItems({ block }: Sentence): boolean {
    return this.children.has(block.index);
  }

  /** The sentence before the block quotation that holds this one, and the quotation's last. */
  quotation({ number, block }: Sentence): { before?: Sentence; last: Sentence } {
    const inside = (at: number) => {
      const other = this.byNumber.get(at)?.block;
      return other !== undefined && isQuoted(other) && other.heading === block.heading;
    };
    let [start, end] = [number, number];
    while (inside(start - 1)) start--;
    while (inside(end + 1)) end++;
    return { before: this.byNumber.get(start - 1), last: this.byNumber.get(end)! };
  }

  /** Whether a sentence is in the paragraph right after a block of code. */
  followsCode(sentence: Sentence): boolean {
    const before = this.byNumber.get(this.blockOf(sentence)[0]!.number - 1)?.block;
    return before?.next === "code" && before.heading === sentence.block.heading && sentence.block.kind === "paragraph";
  }

  /** Whether a sentence is a title in bold above a list, and so claims nothing. */
  isCaption(sentence: Sentence): boolean {
    const { text, strong, block } = sentence;
    const bold = strong[0]?.start === 0 && strong[0].end > text.length / 2;
    return bold && block.kind === "paragraph" && this.hasItems(sentence) && !/[.:!]$/.test(text);
  }

  /** A line in bold does for a heading of the list below it. */
  private caption(sentence: Sentence): Heading | undefined {
    const parent = this.parent(sentence);
    if (!parent || parent.block.kind === "item") return parent && this.caption(parent);
    const { text, start, end, strong } = parent;
    const bold = strong[0]?.start === 0 && strong[0].end === text.length && this.opensBlock(parent);
    return bold && text.split(" ").length <= LONGEST_JOTTING && !/[.:!?]$/.test(text)
      ? { text, start, end, level: CAPTION_LEVEL }
      : undefined;
  }

  /** The heading above a sentence, unless that is the title. */
  heading(sentence: Sentence): Heading | undefined {
    const heading = this.caption(sentence) ?? this.document.headings[sentence.block.heading];
    return heading?.text === this.document.title ? undefined : heading;
  }

  /** The headings of the sections that hold a sentence, innermost first, without the title. */
  headings(sentence: Sentence): Heading[] {
    const { headings, title } = this.document;
    const above = [this.caption(sentence) ?? []].flat();
    for (let at = sentence.block.heading, level = Infinity; at >= 0 && level > 1; at--) {
      const heading = headings[at];
      if (!heading || heading.level >= level) continue;
      level = heading.level;
      if (heading.text !== title) above.push(heading);
    }
    return above;
  }

  /** The headings of the same rank just before and after one, within the same section. */
  siblings(heading: Heading): Heading[] {
    const { headings } = this.document;
    const at = headings.indexOf(heading);
    return [
      headings.findLast(({ level }, index) => index < at && level <= heading.level),
      headings.find(({ level }, index) => index > at && level <= heading.level),
    ].filter((other): other is Heading => other?.level === heading.level);
  }

  /** The nearest heading, such as "Non-goals", under which a sentence is not the document's own claim. */
  disowning(sentence: Sentence): Heading | undefined {
    return this.headings(sentence).find(({ text }) => DISOWNING.test(text));
  }

  /** In a changelog, the version that a sentence is listed under. */
  version(sentence: Sentence): string | undefined {
    for (const { text } of this.headings(sentence)) {
      const version = VERSION.exec(text)?.[1];
      // "2.1 Methods" numbers a section.
      const bare = !/\p{L}{4}/u.test(text.replace(/version|\p{L}+ \d+,? \d{4}|\d+ \p{L}+ \d{4}/giu, ""));
      if (version && (bare || CHANGELOG.test(this.document.title))) return version;
    }
    return undefined;
  }

  /** The name of what the document describes, when its title is just that, as in a README. */
  get topic(): string | undefined {
    const title = this.document.title.replace(/(?<=^[^\p{Lu} ]+)(?:(?: [-–—]|:) .*| \p{Extended_Pictographic}.*)/u, "");
    if (!/^[@\p{L}][\p{L}\p{N}_./@-]*$/u.test(title) || /^(?:readme|changelog|todo|faq)/i.test(title)) return undefined;
    return /^\p{Lu}\p{Ll}+$/u.test(title) && isCommonWord(title.toLowerCase()) && !this.isName(title)
      ? undefined
      : title;
  }

  /** The "Kiln 2.1" in the title of an announcement. */
  get release(): string | undefined {
    return /^(?:(?:announcing|introducing) )?(\S+ v?\d+\.\d[\w.]*)(?: released| is out)?$/i.exec(
      this.document.title,
    )?.[1];
  }

  /** Whether a heading is the name of a product, a person or a piece of code. */
  isProperName(text: string): boolean {
    return (
      /^[\p{L}._$-][\p{L}\p{N}._$#-]+$/u.test(text) &&
      (/\p{Ll}\p{Lu}|[._]|^--/u.test(text) || (/^\p{Lu}/u.test(text) && this.isName(text)))
    );
  }

  /** A word as it is written at the head of a line. Code and lower-case names stay as they are. */
  capitalized({ text, key }: Word): string {
    const common = /^[a-z][a-z'’-]*$/.test(text) && key && isCommonWord(key.replace(/['-].*/, ""));
    return common && text !== this.document.title ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  }

  /** A sentence's first word as it is written inside a line. */
  uncapitalized({ text, key, tag }: Word, next: Word | undefined): string {
    if (!key || !/^[A-Z][a-z'’-]*$/.test(text) || /^i(?:'|$)/.test(key)) return text;
    const lower = text.toLowerCase();
    if (/^(?:DET|PRON|ADP|AUX|SCONJ|CCONJ|PART)$/.test(tag) && !/^(?:will|may)$/.test(key)) return lower;
    const partOfName =
      next?.key === ":" || (tag !== "VERB" && tag !== "ADV" && /^(?!I\b)[\p{Lu}\d]/u.test(next?.text ?? ""));
    const stem = key.replace(/['-].*/, "");
    // A singular noun that is a subject by itself, as in "Apple has", is likely a name.
    const bare =
      /^(?:NOUN|PROPN)$/.test(tag) &&
      !/(?:s|ing|ion|ment|people|staff)$/.test(key) &&
      /^(?:AUX|VERB)$/.test(next?.tag ?? "");
    const common =
      (isCommonWord(stem) && !bare) || (text !== this.document.title && this.count(stem.replace(/s$/, "") + "s?") > 0);
    return partOfName || ALWAYS_CAPITAL.test(key) || this.isName(text) || !common ? text : lower;
  }

  /** Whether the document capitalizes a word inside sentences more often than not. */
  isName(word: string): boolean {
    const stem = word.replace(/[^\p{L}].*/u, "");
    return this.count(stem) > this.count(stem.toLowerCase());
  }

  /** How often a word stands inside a sentence, in this very letter case. */
  private count(word: string): number {
    return this.prose.match(new RegExp(` ${word}(?<=[\\p{Ll},] \\p{L}+)[ ,]`, "gu"))?.length ?? 0;
  }
}

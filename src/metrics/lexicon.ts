import { stem } from "./stem.js";

/** What is known of one token, worked out once however many documents hold it. */
export interface Word {
  token: string;
  id: number;
  /** The same for every case and inflection of the word. */
  term: number;
  kind: "content" | "function" | "punctuation";
  /** The same for every case of the word. */
  folded: number;
  /** For a token with full stops in it, the ids of the parts between them; -1 for an empty part. */
  parts: number[] | undefined;
}

const MOST_WORDS = 100_000;
const RECENT_BITS = 16;
const FUNCTION_WORDS = new Set(
  `a an the and or but of to in on at by for with from as is are was were be been has have had it its he she they we i
  you his her their our that this these those who which will would can could not n't 's say says said do does did there
  than then so if about after before`.split(/\s+/),
);

/** Numbers the words of texts, so that comparing texts compares integers. */
export class Lexicon {
  private static current = new Lexicon();
  private readonly words = new Map<string, Word>();
  private readonly recent = new Array<Word | undefined>(1 << RECENT_BITS).fill(undefined);
  private readonly keys = new Map<string, number>();

  /** One lexicon serves document after document, and is replaced when it has grown large. */
  static shared(): Lexicon {
    if (Lexicon.current.words.size > MOST_WORDS) Lexicon.current = new Lexicon();
    return Lexicon.current;
  }

  word(token: string): Word {
    // V8 leaves compiled code to hash a new string, which made a Map alone a fifth of the time of labelling.
    let hash = 0;
    for (let at = 0; at < token.length; at++) hash = Math.imul(hash ^ token.charCodeAt(at), 0x9e3779b1);
    const place = hash >>> (32 - RECENT_BITS);
    const recent = this.recent[place];
    return recent?.token === token ? recent : (this.recent[place] = this.words.get(token) ?? this.add(token));
  }

  private add(slice: string): Word {
    // A slice would keep its whole document in memory.
    const token = Array.from(slice).join("");
    const parts = token.includes(".") ? token.split(".").map((part) => (part ? this.word(part).id : -1)) : undefined;
    const lower = token.toLowerCase();
    const kind = !/[\p{L}\p{N}]/u.test(token) ? "punctuation" : FUNCTION_WORDS.has(lower) ? "function" : "content";
    const word: Word = {
      token,
      id: this.words.size,
      term: this.key(stem(lower)),
      kind,
      folded: this.key(lower),
      parts,
    };
    this.words.set(token, word);
    return word;
  }

  private key(text: string): number {
    let key = this.keys.get(text);
    if (key === undefined) this.keys.set(text, (key = this.keys.size));
    return key;
  }
}

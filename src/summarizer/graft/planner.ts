import { rougeWords } from "../../metrics/rouge.js";
import type { Sentence } from "../../text/document.js";
import { sourcesOf } from "../lines.js";
import { bestFirst } from "../reader/reader.js";
import type { Style, SummaryLine } from "../summary.js";
import { draftOf } from "../wording/lattice.js";
import { shortened, type Wording, type Wordings } from "../wording/wording.js";
import { Candidates } from "./candidates.js";
import { counted, expectedMatches } from "./coverage.js";
import type { Essentials } from "./essentials.js";
import { Merit } from "./merit.js";
import type { Outlook } from "./passage.js";
import { bestTogether, type Option, type Room } from "./selection.js";
import type { Tuning } from "./tuning.js";

/** So many of the best sentences are tried with each other. */
const FUSIBLE = 10;
/** The words of lines further back may be said again. */
const LINES_RECALLED = 12;

export interface Situation extends Essentials, Pick<Room, "fewest" | "most" | "words"> {
  /** The summary's other lines, and the numbers of sentences that are kept for later ones. */
  others: readonly SummaryLine[];
  reserved: readonly number[];
}

type Weighed = Option & { wording: Wording; score: number };

/** Turns one answer of the pointer into the wordings to try for the next line, best first. */
export class Planner {
  private readonly taken: Set<number>;
  private readonly candidates: Candidates;
  private readonly merit: Merit;
  private readonly said: string[];

  constructor(
    private readonly wordings: Wordings,
    private readonly sentences: readonly Sentence[],
    private readonly outlook: Outlook,
    private readonly situation: Situation,
    private readonly tuning: Tuning,
  ) {
    this.taken = new Set([...situation.others.flatMap(sourcesOf), ...situation.reserved]);
    this.candidates = new Candidates(wordings, this.taken, tuning);
    this.merit = new Merit(sentences, outlook, { ...situation, opens: !situation.others.length }, tuning);
    this.said = situation.others.slice(-LINES_RECALLED).flatMap(({ text }) => rougeWords(text));
  }

  /** Lines that stand alone and say something new: the best set, and then the rest. */
  good(style?: Style): Wording[] {
    const singles = this.singles();
    const fusible = style === "rewrite" ? [] : singles.slice(0, FUSIBLE).map(({ wording }) => wording);
    const fused = fusible.flatMap((wording, at) => this.candidates.fusions(wording, fusible.slice(at + 1)));
    const shorter = singles.flatMap(({ wording }) => {
      const short = shortened(wording);
      return draftOf(short.start) === draftOf(wording.start) ? [] : short;
    });
    const options = bestFirst([...singles, ...this.weighed([...shorter, ...fused])]).filter(
      ({ wording }) => !style || wording.sources.length > 1 === (style === "generate"),
    );
    const room = { ...this.situation, said: this.said, strictness: this.tuning.strictness };
    const clash = (one: Weighed, other: Weighed) => this.candidates.clash(one.wording, other.wording);
    const chosen = bestTogether(options, this.outlook.expected, room, clash);
    // The pointer picks the line that opens a summary. After that, the earliest goes first.
    const opens = !this.situation.others.length;
    const place = ({ wording }: Weighed) => (opens ? -this.merit.asOpening(wording) : wording.sources[0]!.number);
    const rest = chosen.length ? options.filter((one) => !chosen.includes(one)) : [];
    return [...chosen.sort((a, b) => place(a) - place(b)), ...rest].map(({ wording }) => wording);
  }

  /** Lines from any sentence not yet used, for when the user wants more lines than there are good ones. */
  *remaining(style?: Style): Generator<Wording> {
    for (const lead of this.ranked(this.outlook.where)) {
      if (this.taken.has(lead.number) || this.situation.others.some(({ text }) => text === lead.text)) continue;
      if (style === "generate") yield* this.from(lead);
      else yield this.wordings.exactly([lead]);
    }
  }

  /** Generated lines that draw on this sentence, whatever it is. */
  *from(lead: Sentence): Generator<Wording> {
    const alone = this.wordings.standalone([lead]);
    const others = this.singles().map(({ wording }) => wording);
    if (alone) for (const { wording } of this.weighed(this.candidates.fusions(alone, others))) yield wording;
    if (alone && alone.sources.length > 1) yield alone;
    const isTaken = (one: Sentence) => Number(this.taken.has(one.number));
    const partners = this.ranked(this.merit.partnersOf(lead)).sort((a, b) => isTaken(a) - isTaken(b));
    for (const partner of partners) if (partner !== lead) yield this.wordings.exactly([lead, partner]);
  }

  private singles(): Weighed[] {
    const { others, withdrawal } = this.situation;
    return this.weighed(this.candidates.singles(this.sentences, others, withdrawal));
  }

  /** Best first, as each would be if it were the only line still to come. */
  private weighed(wordings: readonly Wording[]): Weighed[] {
    const said = counted(this.said);
    return bestFirst(
      wordings.map((wording) => {
        const words = rougeWords(draftOf(wording.start));
        const merit = this.merit.of(wording, words.length);
        return { wording, words, merit, score: merit + expectedMatches(this.outlook.expected, words, said) };
      }),
    );
  }

  private ranked(scores: ArrayLike<number>): Sentence[] {
    return [...this.sentences.entries()].sort(([a], [b]) => scores[b]! - scores[a]!).map(([, sentence]) => sentence);
  }
}

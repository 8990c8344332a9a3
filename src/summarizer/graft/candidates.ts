import type { Sentence } from "../../text/document.js";
import { countWords } from "../length.js";
import { addsLittle, contentOf } from "../repetition.js";
import { fewestWords } from "../wording/lattice.js";
import { LONGEST_LINE, type Wording, type Wordings } from "../wording/wording.js";
import type { Tuning } from "./tuning.js";

type Said = Pick<Sentence, "text">;

/** Every sentence of a window is compared with every other and with every line, again for each line. */
const contents = new WeakMap<Said, Set<string>>();
const contentIn = (one: Said) => contents.get(one) ?? contents.set(one, contentOf(one.text)).get(one)!;
const echoes = (one: Said, other: Said) => one.text === other.text || addsLittle(contentIn(one), contentIn(other));

/** The lines that could come next: those of one sentence, and those that fuse them. */
export class Candidates {
  constructor(
    private readonly wordings: Wordings,
    private readonly taken: ReadonlySet<number>,
    private readonly limits: Pick<Tuning, "sources" | "sourceWords">,
  ) {}

  /** For each sentence that says something new, the least that it can be said with. */
  singles(sentences: readonly Sentence[], said: readonly Said[], notice?: Sentence): Wording[] {
    const fresh = sentences.filter((one) => !said.some((line) => echoes(one, line)));
    return fresh.flatMap((one) => {
      const wording = this.wordings.isWorthSaying(one) ? this.usable([one]) : undefined;
      return wording ?? (one === notice && !this.taken.has(one.number) ? this.wordings.exactly([one]) : []);
    });
  }

  /** Each way to take one of the others into a wording, and then more while there is room. */
  fusions(wording: Wording, others: readonly Wording[]): Wording[] {
    return others.flatMap((other, at) => {
      const pair = this.fused(wording, other);
      if (!pair) return [];
      const fullest = others.slice(at + 1).reduce((grown, next) => this.fused(grown, next) ?? grown, pair);
      return fullest === pair ? pair : [fullest, pair];
    });
  }

  /** Whether two wordings share a sentence, or say the same thing. */
  clash(one: Wording, other: Wording): boolean {
    return one.sources.some((first) => other.sources.some((second) => echoes(first, second) || echoes(second, first)));
  }

  private fused(wording: Wording, other: Wording): Wording | undefined {
    const all = [...wording.sources, ...other.sources].sort((a, b) => a.number - b.number);
    const fits = all.length <= this.limits.sources && countWords(all) <= this.limits.sourceWords;
    return fits && !this.clash(wording, other) ? this.usable(all, wording.sources) : undefined;
  }

  /** `exempt` sentences may be used by another line already; the other sources may not. */
  private usable(sources: readonly Sentence[], exempt: readonly Sentence[] = []): Wording | undefined {
    const wording = this.wordings.standalone(sources);
    const isFit = (one: Sentence) => !this.taken.has(one.number) && this.wordings.mayAccompany(one);
    const fit = wording?.sources.every((one) => exempt.includes(one) || isFit(one));
    return wording && fit && fewestWords(wording.start) <= LONGEST_LINE ? wording : undefined;
  }
}

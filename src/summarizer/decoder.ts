import type { DecoderCall, Pointing, Reading, Row } from "../model/network.js";

/** The plan and the group tag that a stretch of rows is written under. */
export type Tag = Pick<Row, "plan" | "tagged" | "used">;

export const UNTAGGED: Tag = { plan: [], tagged: [], used: [] };

/** BART has no embedding for a later position. */
const LAST_POSITION = 1023;

/** A decoder row in the tree of everything that was tried for one window. Its logits outlive the key/value cache. */
export class Step {
  readonly logits = new Map<number, number>();
  readonly position: number;
  private readonly children = new Map<string, Step>();

  constructor(
    readonly token: number,
    readonly tag: Tag,
    readonly parent?: Step,
  ) {
    this.position = Math.min((parent?.position ?? -1) + 1, LAST_POSITION);
  }

  next(token: number, tag: Tag): Step {
    const key = JSON.stringify([token, tag]);
    let child = this.children.get(key);
    if (!child) this.children.set(key, (child = new Step(token, tag, this)));
    return child;
  }
}

/** A step whose next token is to be one of these. */
export interface Question {
  step: Step;
  tokens: readonly number[];
}

/** Feeds steps to the network, each with whichever of its ancestors the key/value cache lacks. */
export class Decoder {
  private cached: Step[] = [];

  constructor(
    private readonly reading: Pick<Reading, "decode">,
    private readonly signal?: AbortSignal,
  ) {}

  /** Fills in the logits that the questions ask for, in one call. */
  async score(questions: readonly Question[]): Promise<void> {
    const shortlist = [...new Set(questions.flatMap(({ tokens }) => tokens))];
    const steps = questions.map(({ step }) => step);
    const { fed, logits } = await this.feed(steps, { shortlist });
    for (const { step, tokens } of questions) {
      const row = fed.indexOf(step) * shortlist.length;
      for (const token of tokens) step.logits.set(token, logits[row + shortlist.indexOf(token)]!);
    }
  }

  /** Each step's logits for the whole vocabulary. They are too many to remember. */
  async scoreWhole(steps: readonly Step[]): Promise<Map<Step, Float32Array>> {
    if (!steps.length) return new Map();
    const { logits } = await this.feed(steps, { shortlist: [] }, true);
    const size = logits.length / steps.length;
    return new Map(steps.map((step, at) => [step, logits.subarray(at * size, (at + 1) * size)]));
  }

  async point(step: Step, history: number[][]): Promise<Pointing> {
    return (await this.feed([step], { shortlist: [], history })).pointing!;
  }

  private async feed(steps: readonly Step[], asked: Pick<DecoderCall, "shortlist" | "history">, whole = false) {
    this.signal?.throwIfAborted();
    const paths = steps.map(pathTo);
    // Rows after the last one that is still needed were rejected drafts. A row that is asked about has to run again.
    const needed = new Set(paths.flat());
    const firstAsked = this.cached.findIndex((step) => steps.includes(step));
    const usable = firstAsked < 0 ? this.cached : this.cached.slice(0, firstAsked);
    const kept = usable.slice(0, usable.findLastIndex((step) => needed.has(step)) + 1);
    const fed = [...needed].filter((step) => !kept.includes(step));
    this.cached = [...kept, ...fed];
    const rows = fed.map(({ token, position, parent, tag }) => ({
      token,
      position,
      parent: parent ? this.cached.indexOf(parent) : -1,
      ...tag,
    }));
    const wholeRows = whole ? steps.map((step) => fed.indexOf(step)) : undefined;
    return { fed, ...(await this.reading.decode({ keep: kept.length, rows, wholeRows, ...asked })) };
  }
}

function pathTo(step: Step): Step[] {
  const path = [];
  for (let at: Step | undefined = step; at; at = at.parent) path.push(at);
  return path.reverse();
}

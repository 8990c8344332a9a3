import { TOKEN_TABLE } from "./base-weights.js";
import { withPositions } from "./feeds.js";
import { pointerGraph } from "./graph/pointer.js";
import type { Weights } from "./graph/weights.js";
import type { DecoderCall, Pointing, Row, Window } from "./network.js";
import { type Feeds, floats, openSession, type Session, type Tensor, valuesOf } from "./runtime.js";
import type { WindowWiring, Wiring } from "./wiring.js";

/** Group tags as a bias on cross-attention, the plan that gates the adapters, and a pointer with a graph of its own. */
export class GraftWiring implements Wiring {
  private constructor(
    private readonly weights: Weights,
    private readonly pointer: Session,
  ) {}

  static async open(weights: Weights): Promise<GraftWiring> {
    return new GraftWiring(weights, await openSession(pointerGraph(weights), { device: "cpu", threads: 1 }));
  }

  encoderFeeds({ tokens }: Window): Feeds {
    return { embedded: withPositions(this.weights, "encoder", this.embed(tokens), [...tokens.keys()]) };
  }

  forWindow(window: Window, states: Tensor, cues?: Tensor): WindowWiring {
    const { places, features } = window;
    const members = membership(window);
    const related = Float32Array.from(places.flatMap((from) => places.flatMap((to) => relation(from, to))));
    const relations = floats(related, places.length, places.length, related.length / places.length ** 2);
    return {
      decoderFeeds: (call) => ({ ...this.rowFeeds(call, features.length), members }),
      result: async ({ rows, shortlist, history }, outputs) => {
        const logits = valuesOf(outputs.logits).subarray(0, rows.length * shortlist.length);
        if (!history) return { logits };
        const sentences = { states, members, relations, features: matrix(features), history: matrix(history) };
        const asking = { plan: matrix([rows.at(-1)!.plan]), hidden: outputs.hidden!, mass: outputs.mass! };
        return { logits, pointing: await this.point({ ...sentences, ...asking, ...(cues && { cues }) }) };
      },
    };
  }

  private rowFeeds({ rows, shortlist }: DecoderCall, sentences: number): Feeds {
    const positions = rows.map((row) => row.position);
    // The graph cannot score an empty shortlist on every device.
    const scored = shortlist.length ? shortlist : [0];
    return {
      embedded: withPositions(this.weights, "decoder", this.embed(rows.map((row) => row.token)), positions),
      plans: matrix(rows.map((row) => row.plan)),
      marks: marks(rows, sentences),
      shortlist: floats(this.embed(scored), scored.length, this.weights.width),
    };
  }

  private embed(tokens: number[]): Float32Array {
    return this.weights.tables.rows(TOKEN_TABLE, tokens);
  }

  private async point(feeds: Feeds): Promise<Pointing> {
    const { stop, where, generate, partners, salience, uses, leaning } = await this.pointer.run(feeds);
    return {
      stop: valuesOf(stop)[0]!,
      where: valuesOf(where),
      generate: valuesOf(generate),
      partners: valuesOf(partners),
      salience: valuesOf(salience),
      uses: valuesOf(uses),
      leaning: leaning && valuesOf(leaning),
    };
  }
}

const matrix = (rows: readonly number[][]) => floats(Float32Array.from(rows.flat()), rows.length, rows[0]?.length ?? 0);

/** Sentences × tokens, with 1 where the token belongs to the sentence. */
function membership({ owners, features }: Window) {
  const values = new Float32Array(features.length * owners.length);
  owners.forEach((owner, token) => {
    if (owner >= 0) values[owner * owners.length + token] = 1;
  });
  return floats(values, features.length, owners.length);
}

/** How one sentence stands to another, from each one's number, block and heading. */
function relation(from: number[], to: number[]): number[] {
  const [distance = 0, blocks, headings] = to.map((value, index) => value - from[index]!);
  const flags = [distance === 1, distance === -1, distance === 2, distance === -2, distance > 0, !blocks, !headings];
  return [...flags.map(Number), Math.log1p(Math.abs(distance)) / 3];
}

/** For each row, the sentences that are tagged, and those that are used and not tagged. */
function marks(rows: Row[], sentences: number) {
  const values = new Float32Array(rows.length * 2 * sentences);
  rows.forEach(({ tagged, used }, row) => {
    for (const sentence of tagged) values[2 * row * sentences + sentence] = 1;
    for (const sentence of used) values[(2 * row + 1) * sentences + sentence] = Number(!tagged.includes(sentence));
  });
  return floats(values, rows.length, 2, sentences);
}

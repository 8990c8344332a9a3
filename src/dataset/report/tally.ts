import { randomLcg } from "d3-random";
import type { Style } from "../../summarizer/summary.js";
import { MEASURES, type Label } from "../labelling/labels.js";
import type { BadRecord } from "../read/entry.js";

export interface Observation {
  /** The record's place in the input, from 1. */
  record: number;
  /** The file, with the line or row in it. */
  where: string;
  id?: string;
  labels: Label[];
}

export interface Example extends Omit<Observation, "labels"> {
  label: Label;
}

export const HISTOGRAM_BINS = 40;
/** Later positions are counted with the last one. */
export const SUMMARY_POSITIONS = 15;
export const SOURCE_POSITIONS = 40;
const PLOTTED_SENTENCES = 1500;
const MAX_BAD_RECORDS = 1000;
const EXAMPLE_BANDS = 5;
const EXAMPLES_PER_BAND = 2;

const zeros = (length: number) => new Array<number>(length).fill(0);
const byStyle = <Value>(make: () => Value): Record<Style, Value> => ({ rewrite: make(), generate: make() });

/** An even sample of a stream, the same on every run. */
class Reservoir<Item> {
  readonly items: Item[] = [];
  private readonly random = randomLcg(0.5);
  private seen = 0;

  constructor(private readonly size: number) {}

  add(item: Item): void {
    const at = this.seen++ < this.size ? this.items.length : Math.floor(this.random() * this.seen);
    if (at < this.size) this.items[at] = item;
  }
}

/** All that the report shows of a dataset, gathered in constant memory. */
export class Tally {
  readonly histogram = byStyle(() => zeros(HISTOGRAM_BINS));
  readonly styleAt = byStyle(() => zeros(SUMMARY_POSITIONS));
  /** By the earlier sentence's style, the later one's style, and the later one's position. */
  readonly transitionAt = byStyle(() => byStyle(() => zeros(SUMMARY_POSITIONS)));
  readonly sourceAt = zeros(SOURCE_POSITIONS);
  readonly sample = new Reservoir<Label>(PLOTTED_SENTENCES);
  /** The first `MAX_BAD_RECORDS` bad records. */
  readonly badRecords: BadRecord[] = [];
  private readonly bands = zeros(EXAMPLE_BANDS).map(() => new Reservoir<Example>(EXAMPLES_PER_BAND));
  private readonly means = zeros(MEASURES.length);
  private readonly comoments = MEASURES.map(() => zeros(MEASURES.length));
  private count = 0;

  addBadRecord(record: BadRecord): void {
    if (this.badRecords.length < MAX_BAD_RECORDS) this.badRecords.push(record);
  }

  add({ labels, ...origin }: Observation): void {
    labels.forEach((label, at) => {
      const { style, source, fusionIndex } = label;
      const bin = (bins: number) => Math.min(Math.floor(fusionIndex * bins), bins - 1);
      const position = Math.min(at, SUMMARY_POSITIONS - 1);
      this.histogram[style][bin(HISTOGRAM_BINS)]!++;
      this.styleAt[style][position]!++;
      if (at > 0) this.transitionAt[labels[at - 1]!.style][style][position]!++;
      if (source !== null) this.sourceAt[Math.min(source, SOURCE_POSITIONS - 1)]!++;
      this.sample.add(label);
      this.bands[bin(EXAMPLE_BANDS)]!.add({ ...origin, label });
      this.addMoments(MEASURES.map((name) => label[name]));
    });
  }

  /** From across the range of the fusion index, lowest first. */
  examples(): Example[] {
    return this.bands.flatMap(({ items }) => items).sort((a, b) => a.label.fusionIndex - b.label.fusionIndex);
  }

  /** Measures are named by their place in `MEASURES`. */
  mean(measure: number): number {
    return this.means[measure]!;
  }

  /** Pearson's r; NaN where a measure never varies. */
  correlation(a: number, b: number): number {
    return this.comoments[a]![b]! / Math.sqrt(this.comoments[a]![a]! * this.comoments[b]![b]!);
  }

  /** Welford's update. */
  private addMoments(values: number[]): void {
    this.count++;
    const deviations = values.map((value, at) => value - this.means[at]!);
    deviations.forEach((a, row) => {
      this.means[row]! += a / this.count;
      deviations.forEach((b, column) => (this.comoments[row]![column]! += a * b * (1 - 1 / this.count)));
    });
  }
}

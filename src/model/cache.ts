import { pastSlot, presentSlot } from "./graph/decoder.js";
import { type Feeds, floats, integers, valuesOf } from "./runtime.js";

/** The keys and values of the decoder's earlier rows. */
export interface KeyValueCache {
  feeds(keep: number): Feeds;
  update(keep: number, outputs: Feeds): void;
}

/** Lies in this process's memory. The runtime reads it in place, and copies out only the new rows. */
export class HostCache implements KeyValueCache {
  private readonly slots: Float32Array[];

  constructor(
    slots: number,
    private readonly width: number,
  ) {
    this.slots = Array.from({ length: slots }, () => new Float32Array(width));
  }

  feeds(keep: number): Feeds {
    const kept = (values: Float32Array) => floats(values.subarray(0, keep * this.width), 1, keep, this.width);
    return Object.fromEntries(this.slots.map((values, slot) => [pastSlot(slot), kept(values)]));
  }

  update(keep: number, outputs: Feeds): void {
    const start = keep * this.width;
    this.slots.forEach((values, slot) => {
      const rows = valuesOf(outputs[presentSlot(slot)]);
      const end = start + rows.length;
      const roomy = end <= values.length ? values : (this.slots[slot] = new Float32Array(2 * end));
      if (roomy !== values) roomy.set(values);
      roomy.set(rows, start);
    });
  }
}

/** Lies on the GPU from one call to the next. */
export class DeviceCache implements KeyValueCache {
  private past: Feeds;

  constructor(
    private readonly slots: number,
    width: number,
  ) {
    this.past = this.bySlot(() => floats(new Float32Array(width), 1, 1, width));
  }

  feeds(keep: number): Feeds {
    return { ...this.past, keep: integers([keep]) };
  }

  update(_keep: number, outputs: Feeds): void {
    for (const tensor of Object.values(this.past)) tensor.dispose();
    this.past = this.bySlot((slot) => outputs[presentSlot(slot)]!);
  }

  private bySlot(tensor: (slot: number) => Feeds[string]): Feeds {
    return Object.fromEntries(Array.from({ length: this.slots }, (_, slot) => [pastSlot(slot), tensor(slot)]));
  }
}

/** Renumbers the distinct ids of one text from 0. Several times faster than a Map, and reused from text to text. */
export class Slots {
  private table = new Int32Array(1024).fill(-1);
  private readonly ids: number[] = [];

  get size(): number {
    return this.ids.length;
  }

  /** Forgets the last text, and returns the slot of each id of this one. */
  assign(ids: readonly number[]): number[] {
    while (this.ids.length) this.table[this.ids.pop()!] = -1;
    const slots: number[] = [];
    for (const id of ids) {
      if (id >= this.table.length) this.grow(2 * id);
      if (this.table[id]! < 0) this.table[id] = this.ids.push(id) - 1;
      slots.push(this.table[id]!);
    }
    return slots;
  }

  /** -1 for an id that the text lacks. */
  of(id: number): number {
    return id < this.table.length ? this.table[id]! : -1;
  }

  private grow(length: number): void {
    const table = new Int32Array(length).fill(-1);
    table.set(this.table);
    this.table = table;
  }
}

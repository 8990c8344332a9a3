/** The first items of a stream, and the whole stream with them still in it. */
export async function peek<Item>(
  items: AsyncIterable<Item>,
  count: number,
): Promise<{ head: Item[]; all: AsyncIterable<Item>; close: () => Promise<unknown> }> {
  const iterator = items[Symbol.asyncIterator]();
  const head: Item[] = [];
  while (head.length < count) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
  }
  const close = async () => iterator.return?.();
  async function* all() {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await close();
    }
  }
  return { head, all: all(), close };
}

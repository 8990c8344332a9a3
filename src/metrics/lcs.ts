const SCRATCH = new Int32Array(1 << 14);

/**
 * Calls `visit` with the positions of each pair of a longest common subsequence, last first. Items are numbers below
 * `alphabet`. Where there are several, it skips items of `b` before items of `a`: ROUGE scores depend on that choice.
 *
 * This is the bit-parallel algorithm of Crochemore et al. (2001). A row of the usual table is a vector with a bit for
 * each item of `b`, which is 0 where the row's value rises.
 */
export function commonSubsequence(
  a: readonly number[],
  b: readonly number[],
  alphabet: number,
  visit: (inA: number, inB: number) => void,
): void {
  const width = (b.length + 31) >> 5;
  const firstRow = alphabet * width;
  const size = firstRow + a.length * width;
  // First the places in `b` of each item of the alphabet, then a row for each item of `a`.
  const bits = size <= SCRATCH.length ? SCRATCH : new Int32Array(size);
  for (let at = 0; at < firstRow; at++) bits[at] = 0;
  for (let j = 0; j < b.length; j++) bits[b[j]! * width + (j >> 5)]! |= 1 << j;

  for (let i = 0, at = firstRow; i < a.length; i++) {
    for (let word = 0, carry = 0; word < width; word++, at++) {
      const above = i ? bits[at - width]! : -1;
      const matches = above & bits[a[i]! * width + word]!;
      const sum = (above + matches + carry) | 0;
      carry = (matches | (above & ~sum)) >>> 31;
      bits[at] = sum | (above & ~matches);
    }
  }

  for (let i = a.length - 1, j = b.length - 1; i >= 0 && j >= 0;) {
    if (a[i] === b[j]) visit(i--, j--);
    else if (bits[firstRow + i * width + (j >> 5)]! & (1 << j)) j--;
    else i--;
  }
}

/** Without VNNI, two products are added in 16 bits: 2 × 255 × 64 is the most that fits. Training rounds the same way. */
const WEIGHT_LIMIT = 64;
/** Adding this in float32 leaves no bits for a fraction, which rounds halves to even as PyTorch does. */
const ROUNDER = 1.5 * 2 ** 23;
const TILE = 64;

/** Rounds each row of a matrix to whole numbers within the limit, which its scale turns back into weights. */
export function roundRows(weights: Float32Array, width: number): { rounded: Int8Array; scales: Float32Array } {
  const rounded = new Int8Array(weights.length);
  const scales = new Float32Array(weights.length / width);
  for (let row = 0, start = 0; row < scales.length; row++, start += width) {
    let largest = 1e-20;
    for (let at = start; at < start + width; at++) {
      const size = Math.abs(weights[at]!);
      if (size > largest) largest = size;
    }
    const scale = (scales[row] = Math.fround(largest / WEIGHT_LIMIT));
    for (let at = start; at < start + width; at++) {
      rounded[at] = Math.fround(Math.fround(weights[at]! / scale) + ROUNDER) - ROUNDER;
    }
  }
  return { rounded, scales };
}

/** Works tile by tile, so that both matrices stay in the cache. */
export function transpose(matrix: Int8Array, width: number): Int8Array {
  const height = matrix.length / width;
  const result = new Int8Array(matrix.length);
  for (let top = 0; top < height; top += TILE) {
    const bottom = Math.min(top + TILE, height);
    for (let column = 0; column < width; column++) {
      for (let row = top; row < bottom; row++) result[column * height + row] = matrix[row * width + column]!;
    }
  }
  return result;
}

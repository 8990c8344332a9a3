/** The float32 of each of the 65,536 float16s. Node 20 has no `Float16Array`. */
const FLOATS = new Float32Array(1 << 16).map((_, bits) => {
  const [exponent, fraction] = [(bits >> 10) & 0x1f, bits & 0x3ff];
  const special = fraction ? NaN : Infinity;
  const size = exponent === 0x1f ? special : (exponent ? 0x400 + fraction : 2 * fraction) * 2 ** (exponent - 25);
  return bits >> 15 ? -size : size;
});

export function widen(halves: Uint16Array): Float32Array {
  const floats = new Float32Array(halves.length);
  for (let at = 0; at < halves.length; at++) floats[at] = FLOATS[halves[at]!]!;
  return floats;
}

/** A bfloat16 is the upper half of a float32. */
export function widenBfloat16(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves.length);
  for (let index = 0; index < halves.length; index++) words[index] = halves[index]! << 16;
  return new Float32Array(words.buffer);
}

// Seeded inputs. The same arguments always give the same items.

export type Numbers = Uint32Array<ArrayBuffer> | Int32Array<ArrayBuffer> | Float32Array<ArrayBuffer>;

/** Uniform words. Item `i` is a hash of `i` and the seed, so a kernel can make the same items. */
export function randomWords(length: number, seed = 1): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(length);
  for (let index = 0; index < length; index++) {
    let x = (Math.imul(index, 0x9e3779b9) + seed) | 0;
    x = Math.imul(x ^ (x >>> 16), 0x7feb352d);
    x = Math.imul(x ^ (x >>> 15), 0x846ca68b);
    words[index] = x ^ (x >>> 16);
  }
  return words;
}

export function randomIntegers(length: number, seed = 1): Int32Array<ArrayBuffer> {
  return new Int32Array(randomWords(length, seed).buffer);
}

/** Whole numbers from −`limit` to `limit`, whose sums a float holds exactly in any order, while they stay below 2^24. */
export function smallFloats(length: number, limit: number, seed = 1): Float32Array<ArrayBuffer> {
  return Float32Array.from(randomWords(length, seed), (word) => (word % (2 * limit + 1)) - limit);
}

/** Fractions from −1 to 1, whose sums round. */
export function randomFloats(length: number, seed = 1): Float32Array<ArrayBuffer> {
  return Float32Array.from(randomIntegers(length, seed), (integer) => integer / 2 ** 31);
}

const SPECIAL_BITS = [
  0, 0x80000000, 0x7f800000, 0xff800000, 1, 0x80000001, 0x7f7fffff, 0x7fc00000, 0xffc00000, 0x7f800001, 0xffffffff,
];

/** Any bits at all, with many zeros, infinities, subnormals and NaNs of either sign among them. */
export function awkwardFloats(length: number, seed = 1): Float32Array<ArrayBuffer> {
  return new Float32Array(randomWords(length, seed).map((word) => SPECIAL_BITS[word % 64] ?? word).buffer);
}

export function bitsOf(numbers: Numbers): Uint32Array<ArrayBuffer> {
  return new Uint32Array(numbers.buffer, numbers.byteOffset, numbers.length);
}

export function indices(length: number): Uint32Array<ArrayBuffer> {
  return new Uint32Array(length).map((_, index) => index);
}

/** Zero, a few small lengths, and those on either side of each edge. */
export function lengthsAround(...edges: readonly number[]): number[] {
  return [...new Set([0, 1, 2, 3, 5, ...edges.flatMap((edge) => [edge - 1, edge, edge + 1])])];
}

// Pairs of 64-bit operands that are hard to compute with: every pair of edge cases, and seeded ones of many shapes.
import { randomWords } from '@gridlaunch/testing';

const MASK = 2n ** 64n - 1n;

export const doubleOf = (bits) => new Float64Array(BigUint64Array.of(bits).buffer)[0];
export const bitsOf = (double) => new BigUint64Array(Float64Array.of(double).buffer)[0];

/** Bits with long runs of zeros or ones at either end, which make ties, carries and exact results likely. */
function patterns(count, seed) {
  const words = randomWords(4 * count, seed);
  return Array.from({ length: count }, (_, index) => {
    const [low, high, shape, lengths] = words.subarray(4 * index, 4 * index + 4);
    const [below, above] = [2n ** BigInt(lengths % 64) - 1n, (MASK << BigInt((lengths >> 8) & 63)) & MASK];
    const bits = (BigInt(high) << 32n) | BigInt(low);
    const lowered = [bits, bits & ~below, bits | below, (bits & ~below) + 1n][shape % 4];
    return [lowered, lowered & ~above, lowered | above][(shape >>> 2) % 3] & MASK;
  });
}

function allPairs(values) {
  return values.flatMap((a) => values.map((b) => [a, b]));
}

/** As unsigned numbers. */
export function integerPairs(count, seed) {
  const powers = [0, 1, 15, 16, 31, 32, 33, 48, 53, 63, 64].map((power) => 2n ** BigInt(power));
  const edges = [...powers, 10n, 86_400_000n].flatMap((n) => [n - 1n, n, n + 1n, -n, -n - 1n]).map((n) => n & MASK);
  const [as, bs] = [patterns(count, seed), patterns(count, seed + 1)];
  // A dividend beside a multiple of its divisor is where a guessed digit is too large.
  const nearMultiples = as.map((a, index) => {
    const b = bs[index] || 1n;
    return [((a / b) * b + BigInt((index % 3) - 1)) & MASK, b];
  });
  return [...allPairs(edges), ...as.map((a, index) => [a, bs[index]]), ...nearMultiples];
}

export function doublePairs(count, seed) {
  const sizes = [0, 0.1, 0.5, 1, 1.5, 2, 2.5, 3, Infinity, NaN, Number.MAX_VALUE, 2 ** 128 - 2 ** 103, 1 + 2 ** -24];
  const powers = [-1074, -1073, -1022, -537, -150, -149, -126, -54, -53, -52, 0, 31, 32, 52, 53, 63, 64, 512, 1023];
  const beside = powers.flatMap((power) => [-1n, 0n, 1n].map((step) => doubleOf(bitsOf(2 ** power) + step)));
  const edges = [...sizes, ...beside].flatMap((size) => [size, -size]);
  const [as, bs, choices] = [patterns(count, seed), patterns(count, seed + 1), randomWords(count, seed + 2)];
  const withExponent = (bits, exponent) => doubleOf((bits & ~(0x7ffn << 52n)) | (BigInt(exponent & 0x7ff) << 52n));
  const seeded = Array.from(choices, (choice, index) => {
    const [any, near] = [(choice >>> 4) & 0x7ff, ((choice >>> 16) % 120) - 60];
    const exponents = [
      [any, choice >>> 20],
      [any, any + near],
      [any, any + (near % 2)],
      [1023 + near, 1023 + (any % 70)],
      [Math.abs(near), any % 3],
      // Products and quotients at the ends of the range.
      [any % 1024, 1023 - (any % 1024) + near],
      [any % 1024, 1023 + (any % 1024) + near],
      [1023 + (any % 1024), 2046 - (any % 1024) + (near % 3)],
      [897 + near, 1150 + (near % 3)],
    ][choice % 9];
    const [a, b] = [withExponent(as[index], exponents[0]), withExponent(bs[index], exponents[1])];
    return index % 8 === 0
      ? [
          [a * b, b],
          [b * b, a],
          [a, -a * (1 + 2 ** -52)],
        ][index % 3]
      : [a, b];
  });
  return [...allPairs(edges), ...seeded];
}

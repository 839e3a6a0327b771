// Weights of any type as one kind of float, `vec2u(mantissa, exponent)`, which is added with integers. So sums neither
// overflow nor lose subnormal weights, and are the same on every GPU. A mantissa has its top bit set, unless it is zero.
import { type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import { bitsReader, mapReader, type Reader } from '../readers/reader.ts';

const EXPONENT_BITS: Readonly<Record<string, number>> = { f16: 5, f32: 8, f64: 11 };

/** Each item's bits at the top of two words. */
function wordsReader(weights: Reader): Reader {
  const { name, size } = weights.type;
  const wordsOf = (x: Fragment): Fragment =>
    size === 8
      ? wgsl`vec2u(${x})`
      : name === 'f16'
        ? wgsl`vec2u(0, f16ToBits(${x}) << 16)`
        : wgsl`vec2u(0, bitcast<u32>(${x}))`;
  return mapReader(name === 'f32' ? bitsReader(weights) : weights, vec(u32, 2), wordsOf);
}

/** Declares `weightOf(index)`, `added(a, b)`, `mantissaAt(weight, exponent)` and `INVALID`. */
export function weightCode(weights: Reader): Fragment {
  const { name } = weights.type;
  return wgsl`
    ${constants({ SIGNED: !name.startsWith('u'), EXPONENT_BITS: EXPONENT_BITS[name] ?? 0 })}

    // A negative, infinite or NaN weight gets this exponent. It outweighs all others, so every draw finds it.
    const INVALID = 0x10000u;

    fn weightOf(index: u32) -> vec2u {
      var words = ${wordsReader(weights).item(wgsl`index`)};
      var isValid = !SIGNED || words.y < 0x80000000;
      var exponent = 0u;
      if (EXPONENT_BITS > 0) {
        const HIDDEN_BIT = 0x80000000u >> EXPONENT_BITS;
        exponent = (words.y & 0x7fffffff) / HIDDEN_BIT;
        words.y = words.y % HIDDEN_BIT + select(0, HIDDEN_BIT, exponent > 0);
        isValid = (isValid || all(words == vec2u())) && exponent + 1 != 1u << EXPONENT_BITS;
      }
      if (!isValid) { return vec2(0x80000000, INVALID); }
      if (all(words == vec2u())) { return vec2u(); }
      exponent = max(exponent, 1) + 64;
      if (words.y == 0) { words = vec2(0, words.x); exponent -= 32; }
      let zeros = countLeadingZeros(words.y);
      return vec2((words.y << zeros) | ((words.x >> 1) >> (31 - zeros)), exponent - zeros);
    }

    // The exponent must be at least the weight's own.
    fn mantissaAt(weight: vec2u, exponent: u32) -> u32 {
      return select(0, weight.x >> (exponent - weight.y), exponent - weight.y < 32);
    }

    // The sum is never less than either weight, and adding zero changes nothing.
    fn added(a: vec2u, b: vec2u) -> vec2u {
      let exponent = max(a.y, b.y);
      let first = mantissaAt(a, exponent);
      let sum = first + mantissaAt(b, exponent);
      return select(vec2(sum, exponent), vec2(0x80000000 | (sum >> 1), exponent + 1), sum < first);
    }`;
}

// Numbers as integers with an exponent. A term is a vec4u. Its xyz are a signed integer of 96 bits, which counts in
// units of 2^(place − 1200), and its w is four times the place, plus 1 for +infinity and 2 for −infinity. NaN is both.
import type { DataType, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { asLong, isSigned } from './words.wgsl.ts';

export type TermCode = Declares<
  'LOWEST_PLACE' | 'fillOf' | 'cut' | 'shifted' | 'plus' | 'lengthOf' | 'floatTerm' | 'roundedBits'
>;

/** An expression for the bits of `x`, which is an f64, or else an f32 or its word. The sign and the exponent are in y. */
export function floatBits(isDouble: boolean, x: Fragment): Fragment {
  return isDouble ? wgsl`vec2u(${x})` : wgsl`vec2u(0, bitcast<u32>(${x}))`;
}

/** Works on terms, and rounds to the bits of a float of the type `total`. A half is rounded within an f32. */
export function termCode({ size }: DataType): TermCode {
  const isDouble = size === 8;
  return wgsl`
    ${constants({ DOUBLE: isDouble, SPARE_BITS: size === 2 ? 13 : 0, LOWEST_PLACE: isDouble ? 126 : 1051 })}

    fn fillOf(word: u32) -> u32 { return u32(i32(word) >> 31); }

    // Gives a word of a number that has zeros below its first word, and repeats its last word above.
    fn wordAt(words: vec4u, at: i32) -> u32 { return select(words[min(u32(at), 3)], 0, at < 0); }

    // This gives one word of the number, once it is shifted right by so many bits, which may be negative.
    fn cut(words: vec4u, by: i32, word: i32) -> u32 {
      let at = (by >> 5) + word;
      let shift = u32(by) % 32;
      return (wordAt(words, at) >> shift) | ((wordAt(words, at + 1) << 1) << (31 - shift));
    }

    fn shifted(words: vec4u, by: i32) -> vec3u { return vec3(cut(words, by, 0), cut(words, by, 1), cut(words, by, 2)); }

    fn plus(a: vec3u, b: vec3u, carry: u32) -> vec3u {
      let sum = a + b;
      let low = sum.x + carry;
      let middle = sum.y + u32((sum.x < a.x) | (low < carry));
      return vec3(low, middle, sum.z + u32((sum.y < a.y) | (middle < sum.y)));
    }

    fn lengthOf(size: vec3u) -> i32 {
      let top = select(select(vec2(size.x, 32), vec2(size.y, 64), size.y > 0), vec2(size.z, 96), size.z > 0);
      return i32(top.y - countLeadingZeros(top.x));
    }

    fn floatTerm(bits: vec2u, isDouble: bool) -> vec4u {
      let unit = select(0x800000u, 0x100000, isDouble);
      let field = bits.y % 0x80000000 / unit;
      let sign = bits.y >> 31;
      let infinities = select(1u << sign, 3, ((bits.y % unit) | bits.x) > 0) * u32(field == 0x7fffffff / unit);
      let size = vec3(0, bits.x, bits.y % unit + min(field, 1) * unit);
      return vec4(plus(size ^ vec3(0 - sign), vec3u(), sign), 4 * (max(field, 1) + select(986u, 93, isDouble)) + infinities);
    }

    // The number is the size, times the unit of the place. If it has more, that is less than one such unit.
    fn roundedBits(size: vec3u, place: i32, hasMore: u32, sign: u32, infinities: u32) -> vec2u {
      const UNIT = select(0x800000u, 0x100000, DOUBLE);
      const INFINITY = 0x80000000 - UNIT;
      let lowest = i32(LOWEST_PLACE) - place;
      let dropped = max(lengthOf(size) - select(24, 53, DOUBLE) + i32(SPARE_BITS), lowest);
      let kept = shifted(vec4(size, 0), dropped);
      let rest = shifted(vec4(size, 0), dropped - 96);
      let nearest = plus(kept, vec3u(), u32((rest.z | min(rest.x | rest.y | hasMore | (kept.x % 2), 1)) > 0x80000000));
      var bits = select(vec2(0, nearest.x << SPARE_BITS), nearest.xy, DOUBLE);
      bits.y += min(u32(dropped - lowest) - SPARE_BITS, INFINITY / UNIT - 1) * UNIT * u32(lengthOf(size) > 0);
      if (infinities > 0 || bits.y >= INFINITY) { bits = vec2(0, INFINITY + infinities / 3 * UNIT / 2); }
      return bits | vec2(0, select(infinities / 2, sign, infinities == 0) << 31);
    }` as TermCode;
}

/** An expression for the number `x` of `type` as a term. An f32 may come as its word. */
export function termOf(terms: TermCode, type: DataType, x: Fragment): Fragment {
  if (type.name[0] !== 'f') {
    const long = asLong(type, x);
    return wgsl`${terms} vec4u(${long}, ${isSigned(type) ? wgsl`fillOf(${long}.y)` : wgsl`0`}, 4800)`;
  }
  const bits = floatBits(type.size === 8, type.size === 2 ? wgsl`f32(${x})` : x);
  return wgsl`${terms} floatTerm(${bits}, ${wgsl.raw(`${type.size === 8}`)})`;
}

// Floats are added as integers, since WGSL's atomics have nothing else, and since their order then cannot matter. A group
// counts in a unit that lies 39 bits below the last place of its largest item, or 42 for doubles. Smaller items lose what
// is below that unit, which is far less than a pairwise sum may lose, and the total is rounded once.
import {
  array,
  type DataType,
  type DeviceFn,
  deviceFn,
  type Fragment,
  i32,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { floatBits } from '../operators/float-bits.wgsl.ts';
import { wideSum } from '../operators/words.wgsl.ts';

/** The words of a total of floats. The highest is room for the sign and for 2^32 items. */
export function fixedWords({ size }: DataType): number {
  return size === 8 ? 4 : 3;
}

type FormatCode = Declares<'PRECISION' | 'MAX_FIELD' | 'BIAS'>;

/** Halves are taken as `f32`. */
function formatCode({ size }: DataType): FormatCode {
  return wgsl`
    ${constants(size === 8 ? { PRECISION: 53, MAX_FIELD: 2047 } : { PRECISION: 24, MAX_FIELD: 255 })}
    const BIAS = i32(MAX_FIELD / 2);` as FormatCode;
}

/** How floats of one type become integers. `bits` is an item in its `bitsType`, and `scale` the group's largest field. */
export interface FixedPoint {
  /** The exponent field, which is at least 1. */
  fieldOf(bits: Fragment): Fragment;
  /**
   * The item's words. In a group with an infinity or a NaN, the first two count the positive and the negative
   * infinities instead, and a NaN counts as both.
   */
  termOf(bits: Fragment, scale: Fragment): Fragment;
  /** The exponent of the group's unit, as an `i32`. */
  unitOf(scale: Fragment): Fragment;
  /** 1 if the group has no infinity and no NaN, and otherwise 0. */
  isFinite(scale: Fragment): Fragment;
}

export function fixedPointOf(type: DataType): FixedPoint {
  const isDouble = type.size === 8;
  const [, wide] = wideSum(fixedWords(type));
  const Long = vec(u32, 2);
  const long = (bits: Fragment): Fragment => floatBits(isDouble, type.name === 'f16' ? wgsl`f32(${bits})` : bits);
  const code = wgsl`
    ${formatCode(type)}
    ${wide}
    const FIELD_AT = (PRECISION - 1) % 32;
    // The last place of a group's largest item is at this bit of the total.
    const LAST_PLACE = i32(32 * WIDTH - 33 - PRECISION);`;
  const define = (name: string, params: Record<string, DataType>, returns: DataType, body: Fragment): DeviceFn =>
    deviceFn({ name, params, returns, code: wgsl`${code} ${body}` });
  const fieldOf = define('fieldOf', { bits: Long }, u32, wgsl`return max((bits.y >> FIELD_AT) & MAX_FIELD, 1);`);
  const unitOf = define(
    'unitOf',
    { scale: u32 },
    i32,
    wgsl`return i32(scale) - BIAS - i32(PRECISION - 1) - LAST_PLACE;`,
  );
  const termOf = define(
    'termOf',
    { bits: Long, scale: u32 },
    array(u32, fixedWords(type)),
    wgsl`
      let field = (bits.y >> FIELD_AT) & MAX_FIELD;
      let fraction = bits.y % (1 << FIELD_AT);
      let negative = i32(bits.y) < 0;
      var words: Wide;
      if (scale == MAX_FIELD) {
        let isNan = (fraction | bits.x) != 0;
        words[0] = u32((field == MAX_FIELD) & (isNan | !negative));
        words[1] = u32((field == MAX_FIELD) & (isNan | negative));
        return words;
      }
      let high = fraction | (min(field, 1) << FIELD_AT);
      let significand: u64 = select(vec2u(high, 0), vec2u(bits.x, high), PRECISION > 32);
      let place = LAST_PLACE - i32(scale - max(field, 1));
      for (var word = 0u; word < WIDTH - 1; word++) {
        let below = i32(32 * word) - place;
        words[word] = select(u32(significand << u32(-below)), u32(significand >> u32(below)), below >= 0);
      }
      return negatedIf(words, negative);`,
  );
  return {
    fieldOf: (bits) => wgsl`${fieldOf}(${long(bits)})`,
    termOf: (bits, scale) => wgsl`${termOf}(${long(bits)}, ${scale})`,
    unitOf: (scale) => wgsl`${unitOf}(${scale})`,
    isFinite: (scale) => wgsl`u32(${scale} != ${u32(isDouble ? 2047 : 255)})`,
  };
}

/**
 * A function `(total, unit, finite, divisor)` that gives the float nearest to total × 2^unit / divisor, in its
 * `bitsType`. That is NaN for a divisor of 0. A total that is not finite counts infinities, as `termOf` says.
 */
export function quotientFn(words: number, isSigned: boolean, result: DataType): DeviceFn {
  const [, wide] = wideSum(words);
  const code = wgsl`
    ${formatCode(result)}
    ${wide}
    ${constants({ SIGNED: isSigned })}

    fn infinity() -> u64 { return u64(MAX_FIELD) << (PRECISION - 1); }
    fn withSign(size: u64, negative: bool) -> u64 { return size | (u64(u32(negative)) << select(31u, 63u, PRECISION > 32)); }

    // The highest bit of the significand is set, and is worth 2^exponent. Its lowest is set if anything below it was.
    fn rounded(significand: u64, exponent: i32) -> u64 {
      let field = exponent + BIAS;
      if (field >= i32(MAX_FIELD)) { return infinity(); }
      let dropped = 64 - PRECISION + u32(max(0, 1 - field));
      if (dropped > 64) { return u64(0); }
      let kept = significand >> dropped;
      let rest = (significand << (64 - dropped)) | (kept & 1);
      return (u64(u32(max(field, 1) - 1)) << (PRECISION - 1)) + kept + u64(u32(rest > (u64(1) << 63)));
    }

    // Long division goes on for three words past the unit, so the quotient has at least three from its first that is not 0.
    fn nearest(size: Wide, unit: i32, divisor: u32) -> u64 {
      var leading = vec3u();
      var found = 0u;
      var top = 0;
      var below = 0u;
      var remainder = 0u;
      for (var step = 0u; step < WIDTH + 3; step++) {
        let at = i32(WIDTH - 1) - i32(step);
        var word = select(0, size[max(at, 0)], at >= 0);
        if (divisor > 1) {
          let dividend: u64 = vec2u(word, remainder);
          let quotient = u32(dividend / u64(divisor));
          remainder = word - quotient * divisor;
          word = quotient;
        }
        if (found == 0) { top = at; }
        if (found == 3) {
          below |= word;
        } else if (found > 0 || word != 0) {
          leading = vec3(leading.yz, word);
          found++;
        }
      }
      if (found == 0) { return u64(0); }
      let zeros = countLeadingZeros(leading.x);
      let upper: u64 = vec2u(leading.y, leading.x);
      let isInexact = (below | remainder | (leading.z << zeros)) != 0;
      let significand = (upper << zeros) | (u64(leading.z) >> (32 - zeros)) | u64(u32(isInexact));
      return rounded(significand, unit + 32 * top + 31 - i32(zeros));
    }

    var bits = infinity() | (u64(1) << (PRECISION - 2));
    if (divisor > 0 && finite != 0) {
      let negative = SIGNED && i32(total[WIDTH - 1]) < 0;
      bits = withSign(nearest(negatedIf(total, negative), unit, divisor), negative);
    } else if (divisor > 0 && min(total[0], total[1]) == 0) {
      bits = withSign(infinity(), total[0] == 0);
    }
    return ${result.size === 8 ? wgsl`vec2u(bits)` : wgsl`u32(bits)`};`;
  return deviceFn({
    name: 'quotient',
    params: { total: array(u32, words), unit: i32, finite: u32, divisor: u32 },
    returns: result.size === 8 ? result : u32,
    code,
  });
}

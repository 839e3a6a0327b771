// Exact float sums. The total is one long integer that counts in units of the smallest subnormal (Kulisch's accumulator),
// so its grouping cannot matter. It is rounded once, when it becomes a result.
import { type Fragment, u32 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants, repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { floatBits, floatBitsCode, nearbyCode } from './float-bits.wgsl.ts';
import { converted, halfOf } from './float-sums.wgsl.ts';
import type { Arithmetic } from './integer-sums.wgsl.ts';
import type { Shortcut, TypedFold } from './monoid.ts';
import { wideSum } from './words.wgsl.ts';

function nearbyShortcut(exact: Declares<'placed'>): Shortcut {
  return (loader, count) =>
    wgsl`
    ${nearbyCode(loader, count, false)}
    ${exact}
    fn addAtOnce(total: ptr<function, Value>) -> bool {
      let field = nearbyField();
      if (field > 0) { *total = combine(*total, placed(nearbySum(field).xy, field - 1, true)); }
      return field > 0;
    }` as Declares<'addAtOnce'>;
}

/** Its words count the +infinities, count the −infinities, and then hold the finite total. A NaN counts as both. */
export function exactSum(sum: Arithmetic): TypedFold {
  const { total, raise, initial } = sum;
  const [isDouble, isHalf] = [total.name === 'f64', total.name === 'f16'];
  const width = isDouble ? 69 : 12;
  const [monoid, wide] = wideSum(width);
  const code = wgsl`
    ${wide}
    ${floatBitsCode(isDouble)}
    ${constants({ PRECISION: isDouble ? 53 : isHalf ? 11 : 24 })}

    // The signed term counts in units of 2^place. Unless it is long, it has at most 32 bits.
    fn placed(term: vec2u, place: u32, isLong: bool) -> Wide {
      let fill = u32(i32(term.y) >> 31);
      let parts = shiftedLong(term, place % 32);
      var words: Wide;
      ${repeated('word', 0, width - 2)`
        let upper = select(fill, parts.z, isLong & (word == place / 32 + 2));
        let fromFirst = select(select(upper, parts.y, word == place / 32 + 1), parts.x, word == place / 32);
        words[word + 2] = select(fromFirst, 0, word < place / 32);`}
      return words;
    }

    fn exactOf(bits: vec2u) -> Value {
      let field = fieldOf(bits);
      var words = placed(significandOf(bits), max(field, 1) - 1, DOUBLE);
      let negative = i32(bits.y) < 0;
      let isNan = ((bits.y % (1 << FIELD_AT)) | bits.x) != 0;
      words[0] = u32((field == MAX_FIELD) & (isNan | !negative));
      words[1] = u32((field == MAX_FIELD) & (isNan | negative));
      return words;
    }

    // The leading three words give the significand, and the rest only decide a tie.
    fn nearestTo(size: Wide) -> vec2u {
      var leading = vec4u();
      var top = 1u;
      var below = 0u;
      ${repeated('word', 2, width)`
        if (size[word] != 0) {
          leading = vec4(below, size[word - 2], size[word - 1], size[word]);
          top = word;
        }
        below |= size[word - 2];`}
      let zeros = countLeadingZeros(leading.w) % 32;
      let place = i32(32 * (top - 1) - zeros) - select(24, 53, DOUBLE);
      if (place <= 0) { return select(vec2(0, size[2]), vec2(size[2], size[3]), DOUBLE); }
      if (place >= i32(MAX_FIELD) - 1) { return vec2(0, MAX_FIELD << FIELD_AT); }

      let high = shiftedIn(leading.w, leading.z, zeros);
      let low = shiftedIn(leading.z, leading.y, zeros);
      let last = select(high, low, DOUBLE);
      let rest = (last << (PRECISION % 32)) | u32((leading.x | (leading.y << zeros) | select(low, 0, DOUBLE)) != 0);
      const DROPPED = 32 - PRECISION % 32;
      let up = u32(rest + ((last >> DROPPED) & 1) > 0x80000000);
      let field = u32(place) << FIELD_AT;
      if (!DOUBLE) { return vec2(0, field + (((high >> DROPPED) + up) << (DROPPED - 8))); }
      let lowBits = shiftedIn(high, low, 21) + up;
      return vec2(lowBits, field + (high >> 11) + u32(lowBits < up));
    }

    fn roundedOnce(total: Wide) -> vec2u {
      let negative = i32(total[WIDTH - 1]) < 0;
      if ((total[0] | total[1]) == 0) { return nearestTo(negatedIf(total, negative)) | vec2(0, u32(negative) << 31); }
      let isNan = min(total[0], total[1]) > 0;
      return vec2(0, (MAX_FIELD << FIELD_AT) | select(u32(total[0] == 0) << 31, 1 << (FIELD_AT - 1), isNan));
    }`;
  const exactOf = (x: Fragment): Fragment => wgsl`${code} exactOf(${floatBits(isDouble, x)})`;
  const rounded = wgsl`${code} roundedOnce(value)`;
  return {
    type: total,
    monoid,
    shortcut: total.name === 'f32' && sum.item.name === 'f32' ? nearbyShortcut(code as Declares<'placed'>) : undefined,
    lift: exactOf(converted(sum) ?? wgsl`x`),
    start: initial && exactOf(isHalf ? wgsl`f32(${initial})` : initial),
    finish: isDouble ? rounded : isHalf ? halfOf(raise, wgsl`bitcast<f32>(${rounded}.y)`) : wgsl`${rounded}.y`,
    bits: total.name === 'f32' ? u32 : undefined,
    overflow: isHalf && raise ? { raise } : undefined,
  };
}

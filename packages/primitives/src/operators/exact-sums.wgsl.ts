// Exact float sums. The total is one long integer that counts in units of the smallest subnormal (Kulisch's accumulator),
// so its grouping cannot matter. It is rounded once, when it becomes a result.
import { type DataType, type Fragment, f32, u32 } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { repeated } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type TermCode, termCode, termOf } from './float-bits.wgsl.ts';
import { floatResult } from './float-sums.wgsl.ts';
import type { Arithmetic } from './integer-sums.wgsl.ts';
import type { Monoid, OwnItems, TypedFold } from './monoid.ts';
import { wideSum } from './words.wgsl.ts';

type ExactCode = TermCode & Declares<'exactOf' | 'roundedOnce'>;

/** A value's words count the +infinities, count the −infinities, and then hold the finite total. */
function exactCode(total: DataType): [Monoid, ExactCode] {
  const width = total.size === 8 ? 69 : 12;
  const [monoid, wide] = wideSum(width);
  const code = wgsl`
    ${wide}
    ${termCode(total)}

    fn exactOf(term: vec4u) -> Wide {
      var words: Wide;
      words[0] = term.w % 2;
      words[1] = term.w / 2 % 2;
      ${repeated('word', 2, width)`
        words[word] = cut(vec4(term.xyz, fillOf(term.z)), i32(LOWEST_PLACE - term.w / 4), i32(word) - 2);`}
      return words;
    }

    // The leading three words give the significand, and the rest only decide a tie.
    fn roundedOnce(total: Wide) -> vec2u {
      let sign = total[WIDTH - 1] >> 31;
      let size = negatedIf(total, sign > 0);
      var leading = vec4u();
      var top = 0u;
      var below = 0u;
      ${repeated('word', 2, width)`
        if (size[word] > 0) {
          leading = vec4(size[word - 2], size[word - 1], size[word], below);
          top = word;
        }
        below |= size[word - 2];`}
      return roundedBits(leading.xyz, i32(LOWEST_PLACE + 32 * top) - 128, leading.w, sign, min(total[0], 1) + 2 * min(total[1], 1));
    }`;
  return [monoid, code as ExactCode];
}

export type NearbyCode = TermCode & Declares<'nearbyField' | 'plusItem' | 'plusOwnItems'>;

/**
 * Takes a thread's items of f32 at once. If their exponents are less than 32 apart, as they mostly are, they add up
 * exactly in a few words, which count in the last place of `nearbyField()`. That is zero if the items are not so, or not
 * all live, and 255 if all are zero.
 */
export function nearbyCode(...[loader, count]: Parameters<OwnItems>): NearbyCode {
  return wgsl`
    ${loader}
    ${exactCode(f32)[1]}

    fn nearbyField() -> u32 {
      var highest = 0u;
      var lowest = ~0u;
      // Subtracting 1 makes a zero wrap around, so that it does not count as the lowest.
      ${repeated('step', 0, count)`highest = max(highest, items[step] * 2); lowest = min(lowest, items[step] * 2 - 1);`}
      let field = max(lowest >> 24, 1);
      return select(0, field, ((highest >> 24) < min(field + 32, 255)) & (indexOf(ITEMS - 1) < itemCount()));
    }

    fn plusItem(total: vec3u, bits: u32, lowest: u32) -> vec3u {
      let field = (bits >> 23) % 256;
      let size = i32(bits % 0x800000 + (min(field, 1) << 23));
      let term = select(size, -size, i32(bits) < 0);
      let shift = (max(field, 1) - lowest) % 32;
      return plus(total, vec3u(vec3(term << shift, (term >> 1) >> (31 - shift), term >> 31)), 0);
    }

    fn plusOwnItems(first: Value) -> Value {
      let field = nearbyField();
      if (field > 0) {
        var sum = vec3u();
        ${repeated('step', 0, count)`sum = plusItem(sum, items[step], field);`}
        return combine(first, exactOf(vec4(sum.xy, fillOf(sum.y), 4 * (field + 1050))));
      }
      // The items are read again, since a rolled loop over them would put them in memory.
      var total = first;
      for (var step = 0u; step < ITEMS && indexOf(step) < itemCount(); step++) {
        total = combine(total, lift(itemAt(indexOf(step)), indexOf(step)));
      }
      return total;
    }` as NearbyCode;
}

export function exactSum(sum: Arithmetic): TypedFold {
  const { item, total, initial } = sum;
  const [monoid, code] = exactCode(total);
  const exactOf = (type: DataType, x: Fragment): Fragment => wgsl`exactOf(${termOf(code, type, x)})`;
  const rounded = wgsl`${code} roundedOnce(value)`;
  const isSingle = total.size === 4;
  return {
    ...floatResult(sum, total.size === 8 ? rounded : isSingle ? wgsl`${rounded}.y` : wgsl`bitcast<f32>(${rounded}.y)`),
    type: total,
    monoid,
    lift: exactOf(item, wgsl`x`),
    ownItems: isSingle && item.size === 4 ? nearbyCode : undefined,
    start: initial && exactOf(total, initial),
    bits: isSingle ? u32 : undefined,
  };
}

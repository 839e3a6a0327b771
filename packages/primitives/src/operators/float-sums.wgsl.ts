// Float sums. The usual kind rounds at each step. The exact kind is one long integer that counts in units of the
// smallest subnormal (Kulisch's accumulator), so its grouping cannot matter, and it is rounded once, as a result.
import { type DataType, type Fragment, f32, u32, wgsl } from '@gridlaunch/launch-core';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { Arithmetic } from './integer-sums.wgsl.ts';
import { countingFold, type TypedFold } from './monoid.ts';
import { negatedLongCode, wideSum } from './words.wgsl.ts';

/** The type to compute in. A sum in f16 itself would stop growing at 2,048. */
export function workingType(total: DataType): DataType {
  return total.name === 'f16' ? f32 : total;
}

/** The parts of a fold that convert to and from its `workingType`. `term` is an expression of the item `x`. */
export function floatEnds({ total, raise, initial }: Arithmetic, term?: Fragment): Omit<TypedFold, 'monoid'> {
  if (total.name !== 'f16') return { type: total, lift: term, start: initial };
  return {
    type: total,
    lift: term,
    start: initial && wgsl`f32(${initial})`,
    finish: halfOf(raise, wgsl`value`),
    overflow: raise && { raise },
  };
}

/** An expression that makes an f16 of an f32. Finite numbers from 65,520 on would round to infinity. */
function halfOf(raise: Arithmetic['raise'], x: Fragment): Fragment {
  const code = wgsl`
    fn halfOf(x: f32) -> f16 {
      let size = bitcast<u32>(x) & 0x7fffffff;
      if (size >= 0x477ff000 && size < 0x7f800000) { ${raise ? wgsl`${raise}();` : wgsl``} }
      return f16(x);
    }`;
  return wgsl`${code} halfOf(${x})`;
}

/** An expression for the item `x` in the `workingType`, if it needs converting. */
export function converted({ item, total }: Arithmetic, x = wgsl`x`): Fragment | undefined {
  const { name } = workingType(total);
  return item.name === name ? undefined : wgsl`${wgsl.raw(name)}(${item.name === 'f16' ? wgsl`f32(${x})` : x})`;
}

/** A compiler may regroup floats, and would find every residue to be zero. It cannot see through a run-time zero. */
function residueOf({ name }: DataType): Fragment {
  if (name === 'f64') return wgsl`select(Value(), b - ((a + b) - a), isFinite(a + b))`;
  const code = wgsl`
    alias FloatBits = ${wgsl.raw(name.replace('f', 'u'))};
    fn opaque(x: Value) -> Value { return bitcast<Value>(bitcast<FloatBits>(x) ^ FloatBits(${u32(0)})); }

    fn roundedAway(a: Value, b: Value) -> Value {
      let sum = opaque(a + b);
      return select(Value(), b - opaque(sum - a), bitcast<FloatBits>(sum) << FloatBits(1) < FloatBits(0xff000000));
    }`;
  return wgsl`${code} roundedAway(a, b)`;
}

export function roundingSum(sum: Arithmetic, term = converted(sum)): TypedFold {
  const type = workingType(sum.total);
  return { ...floatEnds(sum, term), monoid: { ...countingFold(type).monoid, residue: residueOf(type) } };
}

/** Floats whose exponents are less than 32 apart, as a thread's mostly are, add up exactly in 64 bits. */
function nearbyFloatsCode(loader: Declares<'items' | 'ITEMS'>, exact: Declares<'placed'>): Declares<'addAtOnce'> {
  return wgsl`
    ${loader}
    ${exact}
    fn addAtOnce(total: ptr<function, Value>) -> bool {
      var highest = 0u;
      var lowest = ~0u;
      for (var step = 0u; step < ITEMS; step++) {
        highest = max(highest, items[step] << 1);
        // A zero wraps, and so does not count.
        lowest = min(lowest, (items[step] << 1) - 1);
      }
      let base = max(lowest >> 24, 1);
      if ((highest >> 24) >= min(base + 32, 255)) { return false; }
      var sum = vec2u();
      for (var step = 0u; step < ITEMS; step++) {
        let field = (items[step] >> 23) & 255;
        let size = i32((items[step] & 0x7fffff) | (min(field, 1) << 23));
        let term = select(size, -size, i32(items[step]) < 0);
        let shift = (max(field, 1) - base) % 32;
        let low = u32(term) << shift;
        sum += vec2(low, u32((term >> 1) >> (31 - shift)) + u32(sum.x + low < low));
      }
      *total = combine(*total, placed(sum, base - 1, true));
      return true;
    }` as Declares<'addAtOnce'>;
}

/** Its words count the +infinities, count the −infinities, and then hold the finite total. A NaN counts as both. */
export function exactSum(sum: Arithmetic): TypedFold {
  const { total, raise, initial } = sum;
  const [isDouble, isHalf] = [total.name === 'f64', total.name === 'f16'];
  const [monoid, wide] = wideSum(isDouble ? 69 : 12);
  // Here the bits of a float are a vec2u, of which y has the sign and the exponent, and only a double uses x.
  const code = wgsl`
    ${wide}
    ${negatedLongCode()}
    ${constants({ DOUBLE: isDouble, PRECISION: isDouble ? 53 : isHalf ? 11 : 24, FIELD_AT: isDouble ? 20 : 23 })}
    const MAX_FIELD = 0x7fffffffu >> FIELD_AT;

    fn shiftedIn(high: u32, low: u32, shift: u32) -> u32 { return (high << shift) | ((low >> 1) >> (31 - shift)); }

    // The signed term counts in units of 2^place. Unless it is long, it has at most 32 bits.
    fn placed(term: vec2u, place: u32, isLong: bool) -> Wide {
      let fill = u32(i32(term.y) >> 31);
      let parts = vec3(term.x << (place % 32), shiftedIn(term.y, term.x, place % 32), shiftedIn(fill, term.y, place % 32));
      var words: Wide;
      for (var word = 0u; word < WIDTH - 2; word++) {
        let upper = select(fill, parts.z, isLong & (word == place / 32 + 2));
        let fromFirst = select(select(upper, parts.y, word == place / 32 + 1), parts.x, word == place / 32);
        words[word + 2] = select(fromFirst, 0, word < place / 32);
      }
      return words;
    }

    fn exactOf(bits: vec2u) -> Value {
      let field = (bits.y >> FIELD_AT) & MAX_FIELD;
      let fraction = bits.y % (1 << FIELD_AT);
      let negative = i32(bits.y) < 0;
      let high = fraction | (min(field, 1) << FIELD_AT);
      var words = placed(negatedLongIf(select(vec2(high, 0), vec2(bits.x, high), DOUBLE), negative), max(field, 1) - 1, DOUBLE);
      let isNan = (fraction | bits.x) != 0;
      words[0] = u32((field == MAX_FIELD) & (isNan | !negative));
      words[1] = u32((field == MAX_FIELD) & (isNan | negative));
      return words;
    }

    fn nearestTo(size: Wide) -> vec2u {
      var leading = vec4u();
      var top = 1u;
      var below = 0u;
      for (var word = 2u; word < WIDTH; word++) {
        if (size[word] != 0) {
          leading = vec4(below, size[word - 2], size[word - 1], size[word]);
          top = word;
        }
        below |= size[word - 2];
      }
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
  const exactOf = (x: Fragment): Fragment =>
    wgsl`${code} exactOf(${isDouble ? wgsl`vec2u(${x}.x, ${x}.y)` : wgsl`vec2u(0, bitcast<u32>(${x}))`})`;
  const rounded = wgsl`${code} roundedOnce(value)`;
  return {
    type: total,
    monoid,
    isExact: true,
    shortcut:
      total.name === 'f32' && sum.item.name === 'f32'
        ? (loader) => nearbyFloatsCode(loader, code as Declares<'placed'>)
        : undefined,
    lift: exactOf(converted(sum) ?? wgsl`x`),
    start: initial && exactOf(isHalf ? wgsl`f32(${initial})` : initial),
    finish: isDouble ? rounded : isHalf ? halfOf(raise, wgsl`bitcast<f32>(${rounded}.y)`) : wgsl`${rounded}.y`,
    bits: total.name === 'f32' ? u32 : undefined,
    overflow: isHalf && raise ? { raise } : undefined,
  };
}

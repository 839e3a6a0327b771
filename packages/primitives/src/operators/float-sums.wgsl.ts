// Float sums that round at each step.
import { type Fragment, f32, u32 } from '@gridlaunch/launch-core';
import { bareList } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { repeated } from '../common/constants.ts';
import { termCode, termOf } from './float-bits.wgsl.ts';
import type { Arithmetic } from './integer-sums.wgsl.ts';
import { countingFold, monoid, type OwnItems, type TypedFold } from './monoid.ts';

/** An expression for the result of a total `x` in f32. For an f16, finite numbers from 65,520 on would be infinite. */
export function floatResult({ total, raise }: Arithmetic, x: Fragment): Pick<TypedFold, 'finish' | 'overflow'> {
  if (total.name !== 'f16') return { finish: x };
  const code = wgsl`
    fn halfOf(x: f32) -> f16 {
      let size = bitcast<u32>(x) % 0x80000000;
      if (size >= 0x477ff000 && size < 0x7f800000) { ${raise ? wgsl`${raise}();` : wgsl``} }
      return f16(x);
    }`;
  return { finish: wgsl`${code} halfOf(${x})`, overflow: raise && { raise } };
}

/** The parts of a fold that works in f32, or in vectors of them, for items and results that may be of f16. */
export function singleEnds(sum: Arithmetic): Omit<TypedFold, 'monoid'> {
  const { item, total, initial } = sum;
  return {
    ...floatResult(sum, wgsl`value`),
    type: total,
    lift: item.size === 2 ? wgsl`f32(x)` : undefined,
    start: initial && wgsl`Value(${initial})`,
  };
}

/** A sum in f32, or in vectors of them. One in f16 itself would stop growing at 2,048. */
export function singleSum(sum: Arithmetic): TypedFold {
  const type = sum.total.size === 2 ? f32 : sum.total;
  // A compiler may regroup floats, and would find every residue to be zero. It cannot see through a run-time zero.
  const code = wgsl`
    alias FloatBits = ${wgsl.raw(type.name.replace('f', 'u'))};
    fn opaque(x: Value) -> Value { return bitcast<Value>(bitcast<FloatBits>(x) ^ FloatBits(${u32(0)})); }

    fn roundedAway(a: Value, b: Value) -> Value {
      let sum = opaque(a + b);
      return select(Value(), b - opaque(sum - a), (bitcast<FloatBits>(sum) * 2) < FloatBits(0xff000000));
    }`;
  return { ...singleEnds(sum), monoid: { ...countingFold(type).monoid, residue: wgsl`${code} roundedAway(a, b)` } };
}

/** Takes a thread's doubles at once. They are added in the place of the largest, which keeps 32 bits below its last. */
const alignedDoubles: OwnItems = (loader, count) =>
  wgsl`
  ${loader}
  fn plusOwnItems(first: Value) -> Value {
    var doubles: array<vec2u, ITEMS>;
    var top = 1u;
    ${repeated('step', 0, count)`
      doubles[step] = select(vec2u(), vec2u(items[step]), indexOf(step) < itemCount());
      top = max(top, (doubles[step].y * 2) >> 21);`}
    var sum = vec3u();
    var infinities = 0u;
    ${repeated('step', 0, count)`
      let x = doubles[step];
      let field = (x.y * 2) >> 21;
      let by = min(top - max(field, 1), 95);
      let high = x.y % 0x100000 + (min(field, 1) << 20);
      let words = select(select(vec3(0, x.x, high), vec3(x.x, high, 0), by > 31), vec3(high, 0, 0), by > 63);
      sum = plus(sum, ((words >> vec3(by)) | ((vec3(words.yz, 0) * 2) << vec3(~by))) ^ vec3(fillOf(x.y)), x.y >> 31);`}
    if (top == 2047) { ${repeated('step', 0, count)`infinities |= floatTerm(doubles[step], true).w % 4;`} }
    return combine(first, vec4(sum, 4 * (top + 93) + infinities));
  }` as ReturnType<OwnItems>;

/**
 * A sum in f64, of `x` or of another expression of the item. Its values are terms that keep at least 80 bits, so a chain
 * of them needs no residue, and an addition costs less than one that must round as IEEE does.
 */
export function doubleSum({ item, total, initial }: Arithmetic, x?: Fragment): TypedFold {
  const terms = termCode(total);
  const code = wgsl`
    ${terms}

    fn plusTerm(a: vec4u, b: vec4u) -> vec4u {
      let high = select(a, b, b.w > a.w);
      let low = select(b, a, b.w > a.w);
      var place = i32(high.w / 4);
      let words = vec4(low.xyz, fillOf(low.z));
      let by = place - i32(low.w / 4);
      var sum = plus(high.xyz, shifted(words, by), cut(words, by, -1) >> 31);
      let fill = fillOf(sum.z);
      // Only a sum that has left the range from 80 bits to 94 is brought back.
      if ((sum.z ^ fill) - 0x10000 >= 0x3fff0000) {
        let excess = lengthOf(sum ^ vec3(fill)) - 88;
        place = select(0, place + excess, any(sum != vec3u()));
        sum = shifted(vec4(sum, fill), excess);
      }
      return vec4(sum, 4 * u32(place) + (a.w | b.w) % 4);
    }

    fn doubleOf(term: vec4u) -> vec2u {
      let sign = term.z >> 31;
      return roundedBits(plus(term.xyz ^ vec3(0 - sign), vec3u(), sign), i32(term.w / 4), 0, sign, term.w % 4);
    }`;
  const term = termOf(terms, item, x ?? wgsl`x`);
  return {
    type: total,
    monoid: monoid(bareList('vec', u32, 4), wgsl`Value()`, wgsl`${code} plusTerm(a, b)`),
    // The term of another type may be short, or zero at a high place, until an addition brings it into range.
    lift: item.name === 'f64' ? term : wgsl`combine(${term}, Value())`,
    ownItems: item.name === 'f64' && !x ? alignedDoubles : undefined,
    start: initial && termOf(terms, total, initial),
    finish: wgsl`doubleOf(value)`,
  };
}

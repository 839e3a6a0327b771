// Float sums that round at each step.
import { type DataType, type Fragment, f32, u32, wgsl } from '@gridlaunch/launch-core';
import type { Declares } from '../common/declares.ts';
import { nearbyCode } from './float-bits.wgsl.ts';
import type { Arithmetic } from './integer-sums.wgsl.ts';
import { monoid, type Shortcut, type TypedFold } from './monoid.ts';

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
export function halfOf(raise: Arithmetic['raise'], x: Fragment): Fragment {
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

/** An addition in f64 takes some hundred instructions, so a thread's floats are added as integers, and converted once. */
function doublesShortcut(itemsAreDoubles: boolean): Shortcut {
  return (loader, count) =>
    wgsl`
    ${nearbyCode(loader, count, itemsAreDoubles)}
    fn addAtOnce(total: ptr<function, Value>) -> bool {
      let field = nearbyField();
      let unitField = i32(field) + select(873, -52, DOUBLE);
      if (field == 0 || unitField <= 0) { return false; }
      let sum = nearbySum(field);
      let high: i64 = sum.yz;
      let unit: f64 = vec2u(0, u32(unitField) << 20);
      *total = *total + (f64(high) * 4294967296 + f64(sum.x)) * unit;
      return true;
    }` as Declares<'addAtOnce'>;
}

/** `term` is an expression of the item `x`, if that is not to be added as it is. */
export function roundingSum(sum: Arithmetic, term?: Fragment): TypedFold {
  const type = workingType(sum.total);
  const hasShortcut = !term && type.name === 'f64' && /^f(32|64)/.test(sum.item.name);
  return {
    ...floatEnds(sum, term ?? converted(sum)),
    monoid: { ...monoid(type, wgsl`Value()`, wgsl`a + b`), residue: residueOf(type) },
    shortcut: hasShortcut ? doublesShortcut(sum.item.size === 8) : undefined,
  };
}

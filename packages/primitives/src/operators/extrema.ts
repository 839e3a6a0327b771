// Minima and maxima. They skip NaN, and give ±infinity or the extreme integer for no items.
import { type DataType, type Fragment, struct, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { type Fold, type Monoid, monoid } from './monoid.ts';
import { orderCode } from './order.wgsl.ts';

export type Extreme = 'min' | 'max';

/** Adds `keyOf(bits)`, which is least for the best item, `bitsOfKey`, and the `WORST` key. */
function ranked(type: DataType, extreme: Extreme, { code, ...rest }: Monoid): Monoid {
  const ranking = wgsl`
    ${code}
    ${orderCode(type)}
    const FLIP = ${extreme === 'min' ? wgsl`0u` : wgsl`~0u`};
    const WORST = HIGHEST;
    fn keyOf(bits: u32) -> u32 { return select(orderOf(bits) ^ FLIP, WORST, isNan(bits)); }
    fn bitsOfKey(key: u32) -> u32 { return bitsOf(key ^ FLIP); }`;
  return { ...rest, code: ranking };
}

export function extremeFold(type: DataType, extreme: Extreme): Fold {
  return {
    monoid: ranked(type, extreme, monoid(u32, wgsl`WORST`, wgsl`min(a, b)`)),
    lift: wgsl`keyOf(x)`,
    finish: wgsl`bitsOfKey(value)`,
    bits: { item: u32, result: u32 },
  };
}

export function minMaxFold(type: DataType): Fold {
  const result = struct({ min: u32, max: u32 });
  return {
    monoid: ranked(type, 'min', monoid(vec(u32, 2), wgsl`Value(WORST)`, wgsl`min(a, b)`)),
    lift: wgsl`select(Value(orderOf(x), ~orderOf(x)), identity(), isNan(x))`,
    finish: wgsl`${result}(bitsOf(value.x), bitsOf(~value.y))`,
    bits: { item: u32, result },
  };
}

/** `count` is WGSL for the input's length, which is the index when no item qualifies. */
export function argFold(type: DataType, extreme: Extreme, count: Fragment): Fold {
  const result = struct({ index: u32, value: u32 });
  const precedes = wgsl`
    // −0 and +0 are equal, so that the first of them wins.
    fn tieKeyOf(bits: u32) -> u32 { return keyOf(select(bits, 0, IS_FLOAT && bits == SIGN)); }
    fn precedes(a: Value, b: Value) -> bool {
      let keyA = tieKeyOf(a.value);
      let keyB = tieKeyOf(b.value);
      return keyA < keyB || (keyA == keyB && a.index < b.index);
    }
    fn first(a: Value, b: Value) -> Value {
      let takesB = precedes(b, a);
      return Value(select(a.index, b.index, takesB), select(a.value, b.value, takesB));
    }`;
  return {
    monoid: ranked(type, extreme, monoid(result, wgsl`Value(~0u, bitsOfKey(WORST))`, wgsl`${precedes} first(a, b)`)),
    lift: wgsl`Value(select(index, ~0u, isNan(x)), select(x, bitsOfKey(WORST), isNan(x)))`,
    finish: wgsl`Value(min(value.index, ${count}), value.value)`,
    bits: { item: u32, result },
  };
}

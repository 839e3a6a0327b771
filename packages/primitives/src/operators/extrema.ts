// Minima and maxima. They skip NaN, and give ±infinity or the extreme integer for no items.
import { type DataType, type Fragment, struct, u32, wgsl } from '@gridlaunch/launch-core';
import { bitsType } from '../common/types.ts';
import { type Fold, type Monoid, monoid } from './monoid.ts';
import { orderCode, orderType } from './order.wgsl.ts';

export type Extreme = 'min' | 'max';

/** Adds `keyOf(bits)`, which is `least` for the best item, `bitsOfKey`, and the `WORST` key. */
function ranked(type: DataType, extreme: Extreme, { code, ...rest }: Monoid): Monoid {
  const ranking = wgsl`
    ${code}
    ${orderCode(type)}
    const FLIP = ${extreme === 'min' ? wgsl`Order()` : wgsl`~Order()`};
    const WORST = HIGHEST;
    fn keyOf(bits: Bits) -> Order { return select(orderOf(bits) ^ FLIP, WORST, isNan(bits)); }
    fn least(a: Order, b: Order) -> Order { return select(a, b, isBelow(b, a)); }
    fn bitsOfKey(key: Order) -> Bits { return bitsOf(key ^ FLIP); }`;
  return { ...rest, code: ranking };
}

export function extremeFold(type: DataType, extreme: Extreme): Fold {
  return {
    monoid: ranked(type, extreme, monoid(orderType(type), wgsl`WORST`, wgsl`least(a, b)`)),
    lift: wgsl`keyOf(x)`,
    finish: wgsl`bitsOfKey(value)`,
    bits: bitsType(type),
  };
}

export function minMaxFold(type: DataType): Fold {
  const keys = struct({ low: orderType(type), high: orderType(type) });
  const bits = struct({ min: bitsType(type), max: bitsType(type) });
  const both = monoid(keys, wgsl`Value(WORST, WORST)`, wgsl`Value(least(a.low, b.low), least(a.high, b.high))`);
  return {
    monoid: ranked(type, 'min', both),
    lift: wgsl`Value(keyOf(x), select(~orderOf(x), WORST, isNan(x)))`,
    finish: wgsl`${bits}(bitsOf(value.low), bitsOf(~value.high))`,
    bits,
  };
}

/** `index` turns `value.index`, which is the largest u32 when no item qualifies, into the result's. */
export function argFold(type: DataType, extreme: Extreme, index: Fragment): Fold {
  const candidate = struct({ index: u32, key: orderType(type) });
  const bits = struct({ index: u32, value: bitsType(type) });
  const first = wgsl`
    // −0 and +0 are equal, so that the first of them wins.
    fn first(a: Value, b: Value) -> Value {
      let keyA = withOneZero(a.key);
      let keyB = withOneZero(b.key);
      let takesB = isBelow(keyB, keyA) || (all(keyA == keyB) && b.index < a.index);
      return Value(select(a.index, b.index, takesB), select(a.key, b.key, takesB));
    }`;
  return {
    monoid: ranked(type, extreme, monoid(candidate, wgsl`Value(~0u, WORST)`, wgsl`${first} first(a, b)`)),
    lift: wgsl`Value(select(index, ~0u, isNan(x)), keyOf(x))`,
    finish: wgsl`${bits}(${index}, bitsOfKey(value.key))`,
    bits,
  };
}

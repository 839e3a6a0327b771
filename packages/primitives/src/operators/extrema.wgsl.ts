// Minima and maxima. Numbers are compared by keys, in which the best number is least. After all numbers comes NaN, and
// after that the key of no item, which a result shows as ±infinity or the extreme integer.
import {
  type DataType,
  type DeviceFn,
  type Fragment,
  struct,
  u32,
  type VecType,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { raiseFn } from '@gridlaunch/launch-core/abi';
import { bitsType } from '../common/types.ts';
import { byComponent } from './compose.ts';
import { monoid, type TypedFold } from './monoid.ts';
import { asBits, orderCode } from './order.wgsl.ts';

export type Extreme = 'min' | 'max';

/** What an extremum is asked for. */
export interface Extremum {
  readonly which: Extreme;
  readonly item: DataType;
  /** The caller's order, which takes the place of the numbers' own. */
  readonly less?: DeviceFn | undefined;
  /** An expression for an item that stands unless one of the input is as good. */
  readonly initial: Fragment | undefined;
}

function keyType({ size }: DataType): DataType {
  return size === 8 ? vec(u32, 2) : u32;
}

function keyCode({ item, which }: Extremum): Fragment {
  return wgsl`
    ${orderCode(item)}
    const FLIP = ${which === 'min' ? wgsl`Order()` : wgsl`~Order()`};
    const NO_ITEM = ~Order();
    fn keyOf(bits: Bits) -> Order { return select(orderOf(bits) ^ FLIP, Order(0xfffffffe), isNan(bits)); }
    fn bitsOfKey(key: Order) -> Bits { return bitsOf(select(key, HIGHEST, all(key == NO_ITEM)) ^ FLIP); }`;
}

/** The best item by the caller's order, with its index. `less` sees only real items, so a flag tells those apart. */
function comparingFold({ item, which, initial }: Extremum, less: DeviceFn): Omit<TypedFold, 'type'> {
  const beats = (a: Fragment, b: Fragment): Fragment =>
    which === 'min' ? wgsl`${less}(${a}, ${b})` : wgsl`${less}(${b}, ${a})`;
  const code = wgsl`
    fn firstBest(a: Value, b: Value) -> Value {
      if (b.isItem == 0) { return a; }
      if (a.isItem == 0) { return b; }
      if (b.index < a.index) {
        if (${beats(wgsl`a.item`, wgsl`b.item`)}) { return a; }
        return b;
      }
      if (${beats(wgsl`b.item`, wgsl`a.item`)}) { return b; }
      return a;
    }`;
  return {
    monoid: monoid(
      struct({ isItem: u32, index: u32, item }),
      wgsl`Value(0, ~0u, ${item}())`,
      wgsl`${code} firstBest(a, b)`,
    ),
    lift: wgsl`Value(1, index, x)`,
    start: initial && wgsl`Value(1, ~0u, ${initial})`,
  };
}

export function extremeFold(extremum: Extremum): TypedFold {
  const { item, less, initial } = extremum;
  if (less) {
    const raise = raiseFn(
      'noItems',
      null,
      'there is no item to compare.',
      'Pass { initial }, which no items then give.',
    );
    const code = wgsl`
      fn bestItem(value: Value) -> ${item} {
        if (value.isItem == 0) { ${raise}(); }
        return value.item;
      }`;
    return { ...comparingFold(extremum, less), type: item, finish: wgsl`${code} bestItem(value)` };
  }
  if (item.kind === 'vec') {
    return byComponent(item as VecType, initial, (element, own) =>
      extremeFold({ ...extremum, item: element, initial: own }),
    );
  }
  return {
    type: item,
    monoid: monoid(keyType(item), wgsl`${keyCode(extremum)} NO_ITEM`, wgsl`select(a, b, isBelow(b, a))`),
    lift: wgsl`keyOf(x)`,
    start: initial && wgsl`keyOf(${asBits(item, initial)})`,
    finish: wgsl`bitsOfKey(value)`,
    bits: bitsType(item),
  };
}

/** Gives `{ index, value }`. `index` turns `value.index`, which is the largest u32 for no item, into the result's. */
export function argFold(extremum: Extremum, index: Fragment): TypedFold {
  const { item, less, initial } = extremum;
  const type = struct({ index: u32, value: item });
  if (less) return { ...comparingFold(extremum, less), type, finish: wgsl`${type}(${index}, value.item)` };
  const bits = struct({ index: u32, value: bitsType(item) });
  const code = wgsl`
    ${keyCode(extremum)}
    // −0 and +0 are equal, so that the first of them wins.
    fn firstBest(a: Value, b: Value) -> Value {
      let keyA = withOneZero(a.key);
      let keyB = withOneZero(b.key);
      let takesB = isBelow(keyB, keyA) || (all(keyA == keyB) && b.index < a.index);
      return Value(select(a.index, b.index, takesB), select(a.key, b.key, takesB));
    }`;
  return {
    type,
    monoid: monoid(
      struct({ index: u32, key: keyType(item) }),
      wgsl`Value(~0u, NO_ITEM)`,
      wgsl`${code} firstBest(a, b)`,
    ),
    lift: wgsl`Value(index, keyOf(x))`,
    start: initial && wgsl`Value(~0u, keyOf(${asBits(item, initial)}))`,
    finish: wgsl`${bits}(${index}, bitsOfKey(value.key))`,
    bits,
  };
}

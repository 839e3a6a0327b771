import { type DataType, type DeviceArray, type DeviceScalar, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bitsReader, type Reader } from '../readers/reader.ts';

/** An associative operator with its identity, as the collectives take it. */
export interface Monoid {
  readonly type: DataType;
  /** Declares `Value`, `identity()` and `combine(a, b)`. */
  readonly code: Fragment;
  readonly commutative: boolean;
}

/** A monoid, with the ways from an item into it and from it to a result. */
export interface Fold {
  readonly monoid: Monoid;
  /** An expression of the item `x` and its `index`. The default is the item. */
  readonly lift?: Fragment;
  /** An expression of `value`. The default is the value. */
  readonly finish?: Fragment;
  /** The items are to come in their `bitsType`, and the result is this type, of the same layout as the real one. */
  readonly bits?: DataType | undefined;
}

/** `identity` is an expression, and `combine` one of `a` and `b`. */
export function monoid(type: DataType, identity: Fragment, combine: Fragment, commutative = true): Monoid {
  const code = wgsl`
    alias Value = ${type};
    fn identity() -> Value { return ${identity}; }
    fn combine(a: Value, b: Value) -> Value { return ${combine}; }`;
  return { type, code, commutative };
}

/** Declares `finish(value)`. */
export function finishCode(result: DataType, expression: Fragment = wgsl`value`): Fragment {
  return wgsl`fn finish(value: Value) -> ${result} { return ${expression}; }`;
}

/** The items and the storage of the results, as the fold takes and gives them. */
export function endsOf<Results extends DeviceArray | DeviceScalar>(
  { bits }: Fold,
  items: Reader,
  results: Results,
): [Reader, Results] {
  return bits ? [bitsReader(items), (results as DeviceArray).reinterpret(bits) as Results] : [items, results];
}

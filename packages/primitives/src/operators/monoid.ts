// Every algorithm that combines items takes a `Fold`: an item is lifted to a value, values are combined by a monoid, and
// a value is finished into a result. Values may be wider than items, which is how sums are checked or made exact.
import type { DataType, DeviceArray, DeviceFn, DeviceScalar, Fragment, U32, VecType } from '@gridlaunch/launch-core';
import { vecLike } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { bitsType, isPacked, widened } from '../common/types.ts';
import { bitsReader, mapReader, type Reader } from '../readers/reader.ts';

export type MonoidCode = Declares<'Value' | 'identity' | 'combine'>;

/** An associative operator with its identity, as the collectives take it. */
export interface Monoid {
  readonly type: DataType;
  readonly code: MonoidCode;
  readonly commutative: boolean;
  /**
   * For an operator that rounds, an expression for what `combine(a, b)` loses. A long chain of steps carries that along
   * (Kahan, 1965), so that its error does not grow with its length.
   */
  readonly residue?: Fragment | undefined;
}

/** How a fold finds a result that does not fit its type. */
export interface OverflowCheck {
  readonly raise: DeviceFn;
  /**
   * Whether each step is tested. A scan shows every step, so it can do that and keep narrow values. Otherwise `finish`
   * makes the test.
   */
  readonly byStep?: boolean | undefined;
}

/** Declares `plusOwnItems(total)`, which combines the live ones of a thread's `count` of `items` into the total. */
export type OwnItems = (
  loader: Declares<'items' | 'ITEMS' | 'indexOf' | 'itemAt' | 'itemCount' | 'lift'>,
  count: number,
) => Declares<'plusOwnItems'>;

/** A monoid, with the ways from an item into it and from it to a result. */
export interface Fold {
  readonly monoid: Monoid;
  /** An expression of the item `x` and its `index`. The default is the item. */
  readonly lift?: Fragment | undefined;
  /** A quicker way than `lift` to take a thread's items. A fold that is given another `lift` must drop it. */
  readonly ownItems?: OwnItems | undefined;
  /** An expression for a value that is combined in before the items of each result. */
  readonly start?: Fragment | undefined;
  /** An expression of `value`. The default is the value. */
  readonly finish?: Fragment | undefined;
  /**
   * If this is present, the fold takes items in their `componentBits`, and gives this type, which has the layout of the
   * real result.
   */
  readonly bits?: DataType | undefined;
  /**
   * How the fold tests for overflow. If it is present, a kernel must call `finish` only on real results, since that may
   * raise.
   */
  readonly overflow?: OverflowCheck | undefined;
  /** One thread calls this function, which raises if the caller's operator is unsound. */
  readonly verify?: DeviceFn | undefined;
}

/** A fold with the type of its results, as the caller sees them. */
export interface TypedFold extends Fold {
  readonly type: DataType;
}

/** `identity` is an expression, and `combine` one of `a` and `b`. */
export function monoid(type: DataType, identity: Fragment, combine: Fragment, commutative = true): Monoid {
  const code = wgsl`
    alias Value = ${type};
    fn identity() -> Value { return ${identity}; }
    fn combine(a: Value, b: Value) -> Value { return ${combine}; }`;
  return { type, code: code as MonoidCode, commutative };
}

export function residueCode({ code, residue }: Monoid): Declares<'ROUNDS_OFF' | 'residue'> {
  return wgsl`
    ${code}
    ${constants({ ROUNDS_OFF: !!residue })}
    fn residue(a: Value, b: Value) -> Value { return ${residue ?? wgsl`identity()`}; }` as Declares<
    'ROUNDS_OFF' | 'residue'
  >;
}

/** Adds 32-bit numbers, or vectors of them, as WGSL does. It suits counts, which cannot overflow. */
export function countingFold(type: DataType): Fold {
  return { monoid: monoid(type, wgsl`Value()`, wgsl`a + b`) };
}

/** The part of a fold that makes partial totals, which are not results. */
export function unfinished({ monoid, lift, ownItems }: Fold): Fold {
  return { monoid, lift, ownItems };
}

/** The part of a fold that makes results of partial totals. */
export function ofTotals(fold: Fold): Fold {
  return { ...fold, lift: undefined, ownItems: undefined };
}

/** An expression for the value that `finish` takes, given the total of the items. */
export function started({ start }: Fold, total: Fragment): Fragment {
  return start ? wgsl`combine(${start}, ${total})` : total;
}

export function finishCode(fold: Fold, result: DataType): Declares<'finish'> {
  return wgsl`
    ${fold.monoid.code}
    fn finish(total: Value) -> ${result} {
      let value = ${started(fold, wgsl`total`)};
      return ${fold.finish ?? wgsl`value`};
    }` as Declares<'finish'>;
}

/** Statements that verify the operator in the one thread in which `isFirst` holds. */
export function verifyStatements({ verify }: Fold, isFirst: Fragment): Fragment {
  return verify ? wgsl`if (${isFirst}) { ${verify}(); }` : wgsl``;
}

/** The `bitsType` of a number, or of each component of a vector. */
export function componentBits(type: DataType): DataType {
  const vector = type as VecType;
  return type.kind === 'vec' ? vecLike(vector, bitsType(vector.element) as U32) : bitsType(type);
}

/** The items as the fold takes them. 8- and 16-bit integers count as 32-bit ones. */
export function itemsFor({ bits }: Fold, items: Reader): Reader {
  const wide = isPacked(items.type) ? mapReader(items, widened(items.type), (x) => x) : items;
  return bits ? bitsReader(wide, componentBits(wide.type)) : wide;
}

/** The items and the storage of the results, as the fold takes and gives them. */
export function endsOf<Results extends DeviceArray | DeviceScalar>(
  fold: Fold,
  items: Reader,
  results: Results,
): [Reader, Results] {
  return [itemsFor(fold, items), fold.bits ? ((results as DeviceArray).reinterpret(fold.bits) as Results) : results];
}

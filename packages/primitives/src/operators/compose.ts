// Builds folds out of other folds.
import { type Bool, type DataType, type DeviceFn, type Fragment, u32, type VecType } from '@gridlaunch/launch-core';
import { bareList } from '@gridlaunch/launch-core/abi';
import { deviceFn, wgsl } from '../common/bare.ts';
import { joined } from '../common/constants.ts';
import { componentBits, monoid, started, type TypedFold } from './monoid.ts';

/** A device function over the fold's values. It has its own meanings of `Value` and `combine`, so another fold can call it. */
export function enclose(
  fold: TypedFold,
  params: Record<string, DataType>,
  returns: DataType | Bool,
  statements: Fragment,
): DeviceFn {
  return deviceFn({ name: 'operator', params, returns, code: wgsl`${fold.monoid.code} ${statements}` });
}

/** A fold's parts as device functions. */
export interface EnclosedFold {
  readonly identity: DeviceFn;
  readonly combine: DeviceFn;
  /** It takes an item and its index. */
  readonly lift: DeviceFn;
  readonly finish: DeviceFn;
}

/** `item` is the type of the caller's items, as a kernel loads them. */
export function enclosed(fold: TypedFold, item: DataType): EnclosedFold {
  const { monoid, bits, lift = wgsl`x`, finish = wgsl`value` } = fold;
  const { type } = monoid;
  const finishing = wgsl`let value = ${started(fold, wgsl`total`)}; return ${finish};`;
  return {
    identity: enclose(fold, {}, type, wgsl`return identity();`),
    combine: enclose(fold, { a: type, b: type }, type, wgsl`return combine(a, b);`),
    lift: enclose(fold, { x: bits ? componentBits(item) : item, index: u32 }, type, wgsl`return ${lift};`),
    finish: enclose(fold, { total: type }, bits ?? fold.type, finishing),
  };
}

/** A fold, with the type of what it takes and an expression that picks that from the item `x`. */
export type Part = readonly [fold: TypedFold, item: DataType, pick: Fragment];

/** Runs folds with values of one type in one pass. Their results are the members of `type`, or of `bits` if they deal in bits. */
export function sideBySide(parts: readonly [Part, ...Part[]], type: DataType, bits: DataType): TypedFold {
  const [[first]] = parts;
  const members = parts.map(([fold, item, pick], index) => ({
    ...enclosed(fold, item),
    pick,
    field: wgsl.raw(`[${index}]`),
  }));
  const each = (expression: (member: (typeof members)[number]) => Fragment): Fragment =>
    joined(members.map(expression), ',');
  return {
    type,
    monoid: monoid(
      bareList('array', first.monoid.type, parts.length),
      wgsl`Value(${each(({ identity }) => wgsl`${identity}()`)})`,
      wgsl`Value(${each(({ combine, field }) => wgsl`${combine}(a${field}, b${field})`)})`,
    ),
    lift: wgsl`Value(${each(({ lift, pick }) => wgsl`${lift}(${pick}, index)`)})`,
    finish: wgsl`${first.bits ? bits : type}(${each(({ finish, field }) => wgsl`${finish}(value${field})`)})`,
    bits: first.bits && bits,
    overflow: first.overflow,
  };
}

/** Folds each component of a vector by itself. `initial` is an expression for a vector. */
export function byComponent(
  type: VecType,
  initial: Fragment | undefined,
  foldOf: (element: DataType, initial: Fragment | undefined) => TypedFold,
): TypedFold {
  const parts = Array.from({ length: type.components }, (_, index): Part => {
    const component = wgsl.raw(`${index}`);
    return [foldOf(type.element, initial && wgsl`${initial}[${component}]`), type.element, wgsl`x[${component}]`];
  });
  return sideBySide(parts as [Part], type, componentBits(type));
}

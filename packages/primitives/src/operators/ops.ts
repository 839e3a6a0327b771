import {
  type DataType,
  type DeviceFn,
  type I32,
  type InputOf,
  type TypedValue,
  type U32,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf, type Site } from '@gridlaunch/launch-core/abi';
import { checkFields, checkFlag, checkType, invalid, unsupported } from '../common/checks.ts';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import { NUMBERS, type Number32, UNPACKED, type Unpacked } from '../common/types.ts';
import { extremeFold } from './extrema.ts';
import { type Fold, monoid } from './monoid.ts';
import { SUMMABLE, type Summable, sumFold } from './sums.ts';

type BuiltinName = 'sum' | 'product' | 'min' | 'max' | 'and' | 'or' | 'xor';

/** A member of `ops`. It takes its type from the input. */
export interface BuiltinOp<Name extends BuiltinName = BuiltinName> {
  readonly builtin: Name;
}

/** An operator made by `binaryOp`. */
export interface BinaryOp<T extends DataType = DataType> {
  readonly type: T;
  readonly identity: TypedValue<T>;
  readonly combine: DeviceFn;
  readonly commutative: boolean;
}

/** The operators that apply to items of `T`. */
export type Operator<T extends DataType> =
  | BinaryOp<T>
  | (T extends Summable ? BuiltinOp<'sum'> : never)
  | (T extends Number32 ? BuiltinOp<'product'> : never)
  | (T extends Unpacked ? BuiltinOp<'min' | 'max'> : never)
  | (T extends U32 | I32 ? BuiltinOp<'and' | 'or' | 'xor'> : never);

/** Integer sums and products wrap. `min` and `max` skip NaN, and put −0 below +0. */
export const ops: { readonly [Name in BuiltinName]: BuiltinOp<Name> } = {
  sum: { builtin: 'sum' },
  product: { builtin: 'product' },
  min: { builtin: 'min' },
  max: { builtin: 'max' },
  and: { builtin: 'and' },
  or: { builtin: 'or' },
  xor: { builtin: 'xor' },
};

export interface BinaryOpDefinition<T extends DataType> {
  /** The value that leaves the other operand unchanged, on either side. It may be combined in any number of times. */
  readonly identity: InputOf<T> | TypedValue<T>;
  /** Combines `a` and `b`, where `a` stands for earlier items. It must be associative. */
  readonly code: Code<T, T>;
  /** Lets a reduction take the items in any order, which is faster. The default is false. */
  readonly commutative?: boolean | undefined;
}

/** Makes an operator for `reduce` and the scans. */
export function binaryOp<T extends DataType>(type: T, definition: BinaryOpDefinition<NoInfer<T>>): BinaryOp<T> {
  const site = { name: 'binaryOp' };
  checkType(site, 'the type', type);
  checkFields(site, 'the definition', definition, ['identity', 'code', 'commutative']);
  const { identity, code, commutative } = definition;
  const typed = identity as TypedValue<T>;
  if (identity === undefined || (kindOf(identity) && (kindOf(identity) !== 'value' || typed.type.name !== type.name))) {
    invalid(site, `identity is ${describe(identity)}.`, `Pass a value of ${type.name}.`);
  }
  return {
    type,
    identity: kindOf(identity) ? typed : (type as unknown as (value: unknown) => TypedValue<T>)(identity),
    combine: toDeviceFn(site, 'operator', code, { a: type, b: type }, type),
    commutative: checkFlag(site, 'commutative', commutative),
  };
}

const INTEGERS = ['u32', 'i32'];

const BUILTINS: Record<BuiltinName, readonly [typeNames: readonly string[], fold: (type: DataType) => Fold]> = {
  sum: [SUMMABLE, (type) => sumFold(type, type)],
  product: [NUMBERS, (type) => ({ monoid: monoid(type, wgsl`Value(1)`, wgsl`a * b`) })],
  min: [UNPACKED, (type) => extremeFold(type, 'min')],
  max: [UNPACKED, (type) => extremeFold(type, 'max')],
  and: [INTEGERS, (type) => ({ monoid: monoid(type, wgsl`~Value()`, wgsl`a & b`) })],
  or: [INTEGERS, (type) => ({ monoid: monoid(type, wgsl`Value()`, wgsl`a | b`) })],
  xor: [INTEGERS, (type) => ({ monoid: monoid(type, wgsl`Value()`, wgsl`a ^ b`) })],
};

/** Checks a caller's operator against the items' type. */
export function foldOf(site: Site, type: DataType, operator: unknown): Fold {
  const { builtin, combine, identity, commutative, type: own } = (operator ?? {}) as BuiltinOp & BinaryOp;
  if (Object.hasOwn(BUILTINS, builtin)) {
    const [typeNames, fold] = BUILTINS[builtin];
    if (typeNames.includes(type.name)) return fold(type);
    unsupported(
      site,
      `ops.${builtin} does not apply to ${type.name}.`,
      `Use items of ${typeNames.join(', ')}, or binaryOp.`,
    );
  }
  if (kindOf(combine) !== 'function')
    invalid(site, `the operator is ${describe(operator)}.`, 'Pass one of ops, or what binaryOp returns.');
  if (own.name !== type.name)
    invalid(site, `the operator is for ${own.name}, but the items are ${type.name}.`, 'Use one type for both.');
  return { monoid: monoid(type, wgsl`${identity}`, wgsl`${combine}(a, b)`, commutative) };
}

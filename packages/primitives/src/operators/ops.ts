import {
  type DataType,
  type DeviceFn,
  deviceFn,
  type Fragment,
  type I32,
  type I64,
  type InputOf,
  type TypedValue,
  type U32,
  type U64,
  wgsl,
} from '@gridlaunch/launch-core';
import { describe, kindOf, raiseFn, type Site } from '@gridlaunch/launch-core/abi';
import { checkFields, checkFlag, checkType, invalid, unsupported } from '../common/checks.ts';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import { INTEGERS, SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { equalOf } from './compare.ts';
import { extremeFold } from './extrema.wgsl.ts';
import { monoid, type TypedFold } from './monoid.ts';
import { productFold } from './products.wgsl.ts';
import { arithmeticOf, type FoldCall, initialOf, NUMERIC, type Numeric, type Shown, sumOf } from './sums.ts';

/** The names of the members of `ops`. */
export type BuiltinName = 'sum' | 'product' | 'min' | 'max' | 'and' | 'or' | 'xor';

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
  | BinaryOp<Widened<T>>
  | (T extends Numeric ? BuiltinOp<'sum' | 'min' | 'max'> : never)
  | (T extends Scalar ? BuiltinOp<'product'> : never)
  | (Widened<T> extends U32 | I32 | U64 | I64 ? BuiltinOp<'and' | 'or' | 'xor'> : never);

/**
 * The built-in operators. A sum or a product that does not fit raises `overflow`. `min` and `max` skip NaN unless there
 * is nothing else, and put −0 below +0.
 *
 * @example
 * const highestSoFar = inclusiveScan(prices, ops.max);
 */
export const ops: { readonly [Name in BuiltinName]: BuiltinOp<Name> } = {
  sum: { builtin: 'sum' },
  product: { builtin: 'product' },
  min: { builtin: 'min' },
  max: { builtin: 'max' },
  and: { builtin: 'and' },
  or: { builtin: 'or' },
  xor: { builtin: 'xor' },
};

/** What `binaryOp` makes an operator of. */
export interface BinaryOpDefinition<T extends DataType> {
  /**
   * The value that leaves the other operand unchanged, on either side. It may be combined in any number of times, so a
   * value to start from belongs in the call's option `initial`.
   */
  readonly identity: InputOf<T> | TypedValue<T>;
  /** Combines `a` and `b`, where `a` stands for earlier items. It must be associative. */
  readonly code: Code<T, T>;
  /** Lets a reduction take the items in any order, which is faster. The default is false. */
  readonly commutative?: boolean | undefined;
}

/**
 * Makes an operator for `reduce` and the scans. Its code combines the earlier items `a` with the later items `b`, and
 * must be associative.
 *
 * @example
 * const lastNonzero = binaryOp(f32, { identity: 0, code: 'if (b != 0) { return b; } return a;' });
 * const gapsFilled = inclusiveScan(prices, lastNonzero);
 */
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

const BITWISE = /* @__PURE__ */ INTEGERS.concat('u64', 'i64');

const APPLIES_TO: Readonly<Record<BuiltinName, readonly string[]>> = {
  sum: NUMERIC,
  product: SCALARS,
  min: NUMERIC,
  max: NUMERIC,
  and: BITWISE,
  or: BITWISE,
  xor: BITWISE,
};

/** A function that raises `notAnIdentity` if the identity changes when it is combined with itself. NaN may stay NaN. */
function identityCheck(site: Site, { type, identity, combine }: BinaryOp): DeviceFn {
  const raise = raiseFn(
    'notAnIdentity',
    null,
    "the operator's identity changes when it is combined with itself.",
    'Give binaryOp the value that leaves others unchanged, and pass a value to start from as { initial }.',
  );
  const equal = equalOf(site, type);
  const code = wgsl`
    let once = ${identity};
    let twice = ${combine}(once, once);
    if (!${equal}(once, twice) && (${equal}(once, once) || ${equal}(twice, twice))) { ${raise}(); }`;
  return deviceFn({ name: 'checkIdentity', params: {}, code });
}

function customFold(site: Site, item: DataType, operator: BinaryOp, start: Fragment | undefined): TypedFold {
  const { type, identity, combine, commutative } = operator;
  if (type.name !== item.name)
    invalid(site, `the operator is for ${type.name}, but the items are ${item.name}.`, 'Use one type for both.');
  return {
    type,
    monoid: monoid(type, wgsl`${identity}`, wgsl`${combine}(a, b)`, commutative),
    start,
    verify: identityCheck(site, operator),
  };
}

/** Checks a caller's operator and options against the items' type. */
export function foldOf(call: FoldCall, type: DataType, operator: unknown, shown: Shown): TypedFold {
  const { builtin, combine } = (operator ?? {}) as BuiltinOp & BinaryOp;
  const isBuiltin = Object.hasOwn(APPLIES_TO, builtin);
  if (!isBuiltin && kindOf(combine) !== 'function')
    invalid(call, `the operator is ${describe(operator)}.`, 'Pass one of ops, or what binaryOp returns.');
  if (isBuiltin && !APPLIES_TO[builtin].includes(type.name)) {
    const fix = `Use items of ${APPLIES_TO[builtin].join(', ')}, or binaryOp.`;
    unsupported(call, `ops.${builtin} does not apply to ${type.name}.`, fix);
  }
  checkFlag(call, 'deterministic', call.options.deterministic);
  if (builtin === 'sum') return sumOf(call, type, shown);
  if (builtin === 'product') return productFold(arithmeticOf(call, 'product', type));

  checkFlag(call, 'wrap', call.options.wrap);
  if (call.options.as !== undefined)
    invalid(call, 'as widens only sums and products.', 'Leave it out, and convert the items with cast.');
  const item = widened(type);
  const initial = initialOf(call, item);
  if (!isBuiltin) return customFold(call, item, operator as BinaryOp, initial);
  if (builtin === 'min' || builtin === 'max') return extremeFold({ which: builtin, item, initial });
  const bitwise = { and: wgsl`a & b`, or: wgsl`a | b`, xor: wgsl`a ^ b` }[builtin];
  return {
    type: item,
    monoid: monoid(item, builtin === 'and' ? wgsl`~Value()` : wgsl`Value()`, bitwise),
    start: initial,
  };
}

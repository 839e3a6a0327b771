// Chooses how a call adds, from the type of its items and its options.
import type {
  CallOptions,
  DataType,
  DeviceFn,
  DeviceScalar,
  F16,
  F32,
  F64,
  Fragment,
  I32,
  I64,
  InputOf,
  TypedValue,
  U32,
  U64,
  VecType,
} from '@gridlaunch/launch-core';
import { type Call, describe, failFn, kindOf, type Site } from '@gridlaunch/launch-core/abi';
import { checkFlag, invalid, unsupported, valueCode } from '../common/checks.ts';
import { SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { byComponent } from './compose.ts';
import { exactSum } from './exact-sums.wgsl.ts';
import { doubleSum, singleSum } from './float-sums.wgsl.ts';
import { type Arithmetic, narrowSum, sumInWords } from './integer-sums.wgsl.ts';
import type { TypedFold } from './monoid.ts';
import { isSigned } from './words.wgsl.ts';

/** The types that have a sum, a minimum and a maximum: numbers, and vectors of them. */
export type Numeric = Scalar | VecType;

const VECTORS = /* @__PURE__ */ ['u32', 'i32', 'f32', 'f16'].flatMap((name) =>
  [2, 3, 4].map((n) => `vec${n}<${name}>`),
);

export const NUMERIC = /* @__PURE__ */ SCALARS.concat(VECTORS);

/** The types that a sum or a product of `T` can be taken in. */
export type SumType<T extends DataType> =
  | Widened<T>
  | (T extends Scalar ? F64 : never)
  | (Widened<T> extends U32 ? U64 | I64 : Widened<T> extends I32 ? I64 : T extends F16 ? F32 : never);

const WIDER: Partial<Record<string, readonly string[]>> = {
  u32: ['u64', 'i64', 'f64'],
  i32: ['i64', 'f64'],
  u64: ['f64'],
  i64: ['f64'],
  f16: ['f32', 'f64'],
  f32: ['f64'],
};

/** A value of `T` for a call to start from. */
export type Initial<T extends DataType> = InputOf<T> | TypedValue<T> | DeviceScalar<T>;

/** The options of every call that can add or multiply. */
export interface ArithmeticOptions<Total extends DataType> {
  /** A wider type for a sum or a product: `i64`, `u64` for unsigned items, `f32` for `f16`, or `f64`. */
  readonly as?: Total | undefined;
  /** Lets a result that does not fit wrap, or become infinite if it is an `f16`. Otherwise it raises `overflow`. */
  readonly wrap?: boolean | undefined;
}

/** The options of every call that combines items with an operator. */
export interface FoldOptions<Total extends DataType> extends CallOptions, ArithmeticOptions<Total> {
  /** Each result starts from this value, which is combined in once, before the first item. */
  readonly initial?: NoInfer<Initial<Total>> | undefined;
  /**
   * Makes a float sum exact until it is rounded, once, so that it has the same bits on every GPU. With any other
   * operator, floats then have the same bits on every run on one device.
   */
  readonly deterministic?: boolean | undefined;
}

export const FOLD_OPTIONS = ['as', 'wrap', 'initial', 'deterministic'] as const;

/** A call with those options, as the algorithm gets it. `initial` is allowed only if it is a whole `Call`. */
export interface FoldCall extends Site {
  readonly options: { readonly [Name in (typeof FOLD_OPTIONS)[number]]?: unknown };
}

/**
 * A reduction shows only totals, and a scan every prefix. `runs` shows totals too, but its kernel can test each step on the
 * way, which is enough where no item is negative.
 */
export type Shown = 'totals' | 'prefixes' | 'runs';

/** An expression for the option `initial`, if it is given. */
export function initialOf(call: FoldCall, type: DataType): Fragment | undefined {
  const { initial } = call.options;
  return initial === undefined ? undefined : valueCode(call as Call, 'initial', initial, type);
}

function raiseOverflow(noun: string, item: DataType, total: DataType): DeviceFn {
  const wider = WIDER[item.name]?.find((name) => Number(name.slice(1)) > 8 * total.size) ?? 'f64';
  const widen = item.kind === 'vec' ? 'Sum each component with { as } a wider type' : `Pass { as: ${wider} }`;
  return failFn('overflow', `a ${noun} does not fit in ${total.name}.`, `${widen}, or { wrap: true } to allow it.`);
}

/** Checks the options of a `noun`, such as a sum, of items of `type`. */
export function arithmeticOf(call: FoldCall, noun: string, type: DataType): Arithmetic {
  const item = widened(type);
  const total = (call.options.as === undefined ? item : call.options.as) as DataType;
  const allowed = [item.name, ...(WIDER[item.name] ?? [])];
  const fix = `Use ${allowed.join(' or ')}.`;
  if (kindOf(total) !== 'type') invalid(call, `as is ${describe(total)}.`, fix);
  if (!allowed.includes(total.name))
    unsupported(call, `a ${noun} of ${type.name} cannot be taken as ${total.name}.`, fix);
  const wraps = checkFlag(call, 'wrap', call.options.wrap);
  return { item, total, raise: wraps ? undefined : raiseOverflow(noun, item, total), initial: initialOf(call, total) };
}

export function sumFold(sum: Arithmetic, shown: Shown, isExact: boolean): TypedFold {
  const { item, total, raise, initial } = sum;
  const element = (total as Partial<VecType>).element ?? total;
  const isFloat = element.name.startsWith('f');
  const testsSteps = shown === 'prefixes' || (shown === 'runs' && !isSigned(total));
  if (!isFloat && element.size === 4 && (!raise || testsSteps)) return narrowSum(sum);
  if (element !== total && (isExact || element.name !== 'f32')) {
    return byComponent(total as VecType, initial, (_, own) =>
      sumFold({ item: element, total: element, raise, initial: own }, shown, isExact),
    );
  }
  if (isFloat) return (isExact ? exactSum : element.size === 8 ? doubleSum : singleSum)(sum);
  // Fewer than 2^32 items of 32 bits always fit in 64.
  const alwaysFits = total.size > item.size && isSigned(total) === isSigned(item) && !initial;
  return sumInWords(alwaysFits ? { ...sum, raise: undefined } : sum, shown === 'prefixes');
}

/** The sum that a call's options ask for, of items of `type`. */
export function sumOf(call: FoldCall, type: DataType, shown: Shown): TypedFold {
  return sumFold(arithmeticOf(call, 'sum', type), shown, checkFlag(call, 'deterministic', call.options.deterministic));
}

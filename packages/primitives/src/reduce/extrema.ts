import { type DataType, type DeviceScalar, type StructType, struct, type U32, wgsl } from '@gridlaunch/launch-core';
import { unsupported } from '../common/checks.ts';
import { SCALARS, type Scalar, type Widened, widened } from '../common/types.ts';
import { type Comparison, lessOf } from '../operators/compare.ts';
import { type Part, sideBySide } from '../operators/compose.ts';
import { argFold, type Extreme, type Extremum, extremeFold } from '../operators/extrema.wgsl.ts';
import { componentBits, type TypedFold } from '../operators/monoid.ts';
import { type FoldCall, type Initial, initialOf, NUMERIC, type Numeric } from '../operators/sums.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import type { Reader } from '../readers/reader.ts';
import { type ReduceOptions, reduceReader } from './plan.ts';

/** The type of what `minMax` gives: `struct({ min: T, max: T })`. */
export type MinMax<T extends DataType> = StructType<{ readonly min: T; readonly max: T }>;

/** The type of an item together with its position: `struct({ index: u32, value: T })`. */
export type Indexed<T extends DataType> = StructType<{ readonly index: U32; readonly value: T }>;

/** How an extremum of items of `T` is chosen. `Start` is the type of `initial`. */
export interface ExtremumOptions<T extends DataType, Start extends DataType = T> {
  /** An order of your own, with which the items may be of any type. Of equal items, the first is taken. */
  readonly less?: Comparison<T> | undefined;
  /** This is the result unless an item is as good. Its index is the number of items. */
  readonly initial?: Initial<Start> | undefined;
}

/** The last argument of an extremum. Items that are not among `Ordered` need `less`. */
export type ExtremumArguments<T extends DataType, Ordered, Options> = [T] extends [Ordered]
  ? [options?: NoInfer<Options>]
  : [options: NoInfer<Options & { readonly less: Comparison<Widened<T>> }>];

/** The options of a reduction to an extremum of items of `T`, whose result is an `R`. */
export type ExtremumReduceOptions<
  T extends DataType,
  R extends DataType,
  Start extends DataType = T,
> = ReduceOptions<R> & ExtremumOptions<T, Start>;

export const EXTREMUM_OPTIONS = ['out', 'less', 'initial'] as const;

type ExtremumCall = FoldCall & { readonly options: { readonly less?: unknown } };

/** Checks the option `less`, which items need unless their type is among `ordered`. */
export function orderOf(
  call: ExtremumCall,
  type: DataType,
  ordered: readonly string[],
): Pick<Extremum, 'item' | 'less'> {
  const [item, less] = [widened(type), call.options.less];
  if (less !== undefined) return { item, less: lessOf(call, item, less) };
  if (!ordered.includes(type.name))
    unsupported(call, `items of ${type.name} have no order of their own.`, 'Pass { less }, a comparison of a and b.');
  return { item };
}

type AnyOptions = ExtremumReduceOptions<DataType, DataType>;

function reduceTo(
  name: string,
  input: Input,
  options: AnyOptions | undefined,
  foldOf: (call: ExtremumCall, items: Reader) => TypedFold,
): DeviceScalar {
  return run([input], name, options, EXTREMUM_OPTIONS, (call) => {
    const items = readInput(call, 'the input', input);
    const fold = foldOf(call, items);
    return reduceReader(call, items, fold, fold.type);
  });
}

function extreme(which: Extreme, input: Input, options?: AnyOptions): DeviceScalar {
  return reduceTo(which, input, options, (call, { type }) =>
    extremeFold({ ...orderOf(call, type, NUMERIC), which, initial: initialOf(call, widened(type)) }),
  );
}

function argExtreme(name: string, which: Extreme, input: Input, options?: AnyOptions): DeviceScalar {
  return reduceTo(name, input, options, (call, { type, count }) => {
    const extremum = { ...orderOf(call, type, SCALARS), which, initial: initialOf(call, widened(type)) };
    return argFold(extremum, wgsl`min(value.index, ${count})`);
  });
}

/**
 * The least item, or of vectors the least of each component. It skips NaN unless there is nothing else, and −0 is below
 * +0. No items give infinity, or the largest integer.
 *
 * @example
 * const cheapest = min(prices);
 */
export function min<T extends DataType>(
  input: Input<T>,
  ...options: ExtremumArguments<T, Numeric, ExtremumReduceOptions<Widened<T>, Widened<T>>>
): DeviceScalar<Widened<T>>;
export function min(input: Input, options?: AnyOptions): DeviceScalar {
  return extreme('min', input, options);
}

/**
 * The greatest item, or of vectors the greatest of each component. It skips NaN unless there is nothing else, and +0 is
 * above −0. No items give −infinity, or the smallest integer.
 *
 * @example
 * const loudest = max(samples, { less: 'abs(a) < abs(b)', initial: 0 });
 */
export function max<T extends DataType>(
  input: Input<T>,
  ...options: ExtremumArguments<T, Numeric, ExtremumReduceOptions<Widened<T>, Widened<T>>>
): DeviceScalar<Widened<T>>;
export function max(input: Input, options?: AnyOptions): DeviceScalar {
  return extreme('max', input, options);
}

/**
 * `min` and `max` in one pass. Its `initial` has both.
 *
 * @example
 * const box = await minMax(positions).read(); // { min: [x, y, z], max: [x, y, z] }
 */
export function minMax<T extends DataType>(
  input: Input<T>,
  ...options: ExtremumArguments<T, Numeric, ExtremumReduceOptions<Widened<T>, MinMax<Widened<T>>, MinMax<Widened<T>>>>
): DeviceScalar<MinMax<Widened<T>>>;
export function minMax(input: Input, options?: AnyOptions): DeviceScalar {
  return reduceTo('minMax', input, options, (call, items) => {
    const { item, less } = orderOf(call, items.type, NUMERIC);
    const both = (type: DataType): DataType => struct({ min: type, max: type });
    const initials = initialOf(call, both(item));
    const part = (which: Extreme): Part => {
      const initial = initials && wgsl`${initials}.${wgsl.raw(which)}`;
      return [extremeFold({ which, item, less, initial }), item, wgsl`x`];
    };
    return sideBySide([part('min'), part('max')], both(item), both(componentBits(item)));
  });
}

/**
 * The first of the least items, with its index; −0 and +0 tie. If there are no items, the index is 0, which is their number.
 *
 * @example
 * const { index, value } = await argMin(distances).read();
 */
export function argMin<T extends DataType>(
  input: Input<T>,
  ...options: ExtremumArguments<T, Scalar, ExtremumReduceOptions<Widened<T>, Indexed<Widened<T>>>>
): DeviceScalar<Indexed<Widened<T>>>;
export function argMin(input: Input, options?: AnyOptions): DeviceScalar {
  return argExtreme('argMin', 'min', input, options);
}

/**
 * The first of the greatest items, with its index; −0 and +0 tie. If there are no items, the index is 0, which is their number.
 *
 * @example
 * const likeliest = argMax(scores).field('index');
 */
export function argMax<T extends DataType>(
  input: Input<T>,
  ...options: ExtremumArguments<T, Scalar, ExtremumReduceOptions<Widened<T>, Indexed<Widened<T>>>>
): DeviceScalar<Indexed<Widened<T>>>;
export function argMax(input: Input, options?: AnyOptions): DeviceScalar {
  return argExtreme('argMax', 'max', input, options);
}

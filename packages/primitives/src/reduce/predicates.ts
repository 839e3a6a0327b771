import { type Bool, bool, type DataType, type DeviceScalar, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { type Code, toDeviceFn } from '../common/device-function.ts';
import { monoid } from '../operators/monoid.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type ReduceOptions, reduceReader } from './plan.ts';

/** A test of the item `x`. */
export type Predicate<T extends DataType> = Code<T, Bool>;

function foldTests(
  name: string,
  identity: string,
  combine: string,
  input: Input,
  test: unknown,
  options?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  return run([input, test], name, options, ['out'], (call) => {
    const items = readInput(call, 'the input', input);
    const predicate = toDeviceFn(call, 'predicate', test, { x: input.type }, bool);
    return reduceReader(
      call,
      items,
      { monoid: monoid(u32, wgsl.raw(identity), wgsl.raw(combine)), lift: wgsl`u32(${predicate}(x))` },
      u32,
    );
  });
}

/**
 * How many items pass the test.
 *
 * @example
 * const late = countIf(delays, 'x > 15');
 */
export function countIf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  return foldTests('countIf', '0', 'a + b', input, test, options);
}

/**
 * 1 if every item passes the test, as with no items, and otherwise 0.
 *
 * @example
 * const arePositive = allOf(prices, 'x > 0');
 */
export function allOf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  return foldTests('allOf', '1', 'a & b', input, test, options);
}

/**
 * 1 if some item passes the test, and otherwise 0.
 *
 * @example
 * const hasRefund = anyOf(prices, 'x < 0');
 */
export function anyOf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  return foldTests('anyOf', '0', 'a | b', input, test, options);
}

// A search for the first item of some kind is a reduction to the least index at which it holds. A search of sorted items
// is a binary search for each needle, fused into the kernel that stores the results.
import { bool, type DataType, type DeviceScalar, type Fragment, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { withPrevious } from '../collectives/neighbours.ts';
import { checkSameType, withOptional } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { shorter } from '../common/extent.ts';
import { type Comparison, equalOf, lessOf, type Optionally, type Ordered } from '../operators/compare.ts';
import { type Fold, monoid } from '../operators/monoid.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { zipReaders } from '../readers/reader.ts';
import { type ReduceOptions, reduceReader } from '../reduce/plan.ts';
import type { Predicate } from '../reduce/predicates.ts';
import type { ResultFor } from '../results/results.ts';
import { type AnyMoveOptions, type MoveOptions, storeResult } from '../results/store-result.ts';
import { applied } from '../views/applied.wgsl.ts';
import { type Search, searchFn, searchOrderOf } from './search.wgsl.ts';

/** The least `index` at which `test` holds, or the largest u32, as `finish` makes of that `value`. */
function firstWhere(test: Fragment, finish: Fragment): Fold {
  return { monoid: monoid(u32, wgsl`~0u`, wgsl`min(a, b)`), lift: wgsl`select(~0u, index, ${test})`, finish };
}

/**
 * The index of the first item that passes the test, or else the input's length. It tests every item.
 *
 * @example
 * const firstLate = findIf(delay, 'x > 15');
 */
export function findIf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  return run([input, test], 'findIf', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const predicate = toDeviceFn(call, 'predicate', test, { x: input.type }, bool);
    return reduceReader(call, reader, firstWhere(wgsl`${predicate}(x)`, wgsl`min(value, ${reader.count})`), u32);
  });
}

function compare(
  name: 'mismatch' | 'equal',
  a: Input,
  b: Input,
  optional: unknown,
  last?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  const [test, options] = withOptional(optional, last);
  return run([a, b, test], name, options, ['out'], (call) => {
    const read = { a: readInput(call, 'a', a), b: readInput(call, 'b', b) };
    checkSameType(call, read);
    const pairs = zipReaders(shorter(read.a, read.b), read);
    const finish =
      name === 'equal'
        ? wgsl`u32(value == ~0u && ${read.a.count} == ${read.b.count})`
        : wgsl`min(value, ${pairs.count})`;
    return reduceReader(call, pairs, firstWhere(wgsl`!${equalOf(call, a.type, test)}(x.a, x.b)`, finish), u32);
  });
}

/**
 * The first index at which the inputs differ, or else the shorter length. Without `equal`, −0 equals +0 and NaN equals
 * nothing.
 *
 * @example
 * const firstChange = mismatch(ids, newIds);
 */
export function mismatch<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: Optionally<Comparison<NoInfer<T>>, ReduceOptions<U32>>
): DeviceScalar<U32>;
export function mismatch(a: Input, b: Input, test?: unknown, options?: ReduceOptions<U32>): DeviceScalar<U32> {
  return compare('mismatch', a, b, test, options);
}

/**
 * 1 if the inputs have as many items and no mismatch, and otherwise 0.
 *
 * @example
 * const isUnchanged = equal(ids, newIds);
 */
export function equal<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: Optionally<Comparison<NoInfer<T>>, ReduceOptions<U32>>
): DeviceScalar<U32>;
export function equal(a: Input, b: Input, test?: unknown, options?: ReduceOptions<U32>): DeviceScalar<U32> {
  return compare('equal', a, b, test, options);
}

function findDescent(
  name: 'isSorted' | 'isSortedUntil',
  input: Input,
  optional: unknown,
  last?: ReduceOptions<U32>,
): DeviceScalar<U32> {
  const [less, options] = withOptional(optional, last);
  return run([input, less], name, options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const descents = withPrevious(reader, u32, wgsl`u32(${lessOf(call, input.type, less)}(b, a))`, wgsl`0`);
    const finish = name === 'isSorted' ? wgsl`u32(value == ~0u)` : wgsl`min(value, ${reader.count})`;
    return reduceReader(call, descents, firstWhere(wgsl`x > 0`, finish), u32);
  });
}

/**
 * 1 if no item is less than the one before it, and otherwise 0. The default order is that of `sort`.
 *
 * @example
 * const isInOrder = isSorted(times);
 */
export function isSorted<T extends DataType>(
  input: Input<T>,
  ...rest: Ordered<NoInfer<T>, ReduceOptions<U32>>
): DeviceScalar<U32>;
export function isSorted(input: Input, less?: unknown, options?: ReduceOptions<U32>): DeviceScalar<U32> {
  return findDescent('isSorted', input, less, options);
}

/**
 * The index of the first item that is less than the one before it, or else the length.
 *
 * @example
 * const inOrder = times.take(isSortedUntil(times));
 */
export function isSortedUntil<T extends DataType>(
  input: Input<T>,
  ...rest: Ordered<NoInfer<T>, ReduceOptions<U32>>
): DeviceScalar<U32>;
export function isSortedUntil(input: Input, less?: unknown, options?: ReduceOptions<U32>): DeviceScalar<U32> {
  return findDescent('isSortedUntil', input, less, options);
}

function bound(name: Search, sorted: Input, needles: Input, optional: unknown, last?: AnyMoveOptions): never {
  const [comparison, options] = withOptional(optional, last);
  return run([sorted, needles, comparison], name, options, ['out'], (call) => {
    const read = { sorted: readInput(call, 'sorted', sorted), needles: readInput(call, 'needles', needles) };
    checkSameType(call, read);
    const less = searchOrderOf(call, sorted.type, comparison);
    const results = applied(read.needles, u32, searchFn(call, name, read.sorted, read.needles, less));
    return storeResult(call, results, { needles }, 'needles', assumeSorted({ sorted: read.sorted }, less));
  });
}

/**
 * For each needle, the index of the first sorted item that is not less than it, or else the length.
 *
 * @example
 * const howManyAreCheaper = lowerBound(sort(prices), prices);
 */
export function lowerBound<Needles extends Input>(
  sorted: Input<NoInfer<Needles['type']>>,
  needles: Needles,
  ...rest: NoInfer<Ordered<Needles['type'], MoveOptions<Needles, U32>>>
): ResultFor<Needles, U32>;
export function lowerBound(sorted: Input, needles: Input, less?: unknown, options?: AnyMoveOptions): unknown {
  return bound('lowerBound', sorted, needles, less, options);
}

/**
 * For each needle, the index of the first sorted item that is greater than it, or else the length.
 *
 * @example
 * const bracket = upperBound(thresholds, prices);
 */
export function upperBound<Needles extends Input>(
  sorted: Input<NoInfer<Needles['type']>>,
  needles: Needles,
  ...rest: NoInfer<Ordered<Needles['type'], MoveOptions<Needles, U32>>>
): ResultFor<Needles, U32>;
export function upperBound(sorted: Input, needles: Input, less?: unknown, options?: AnyMoveOptions): unknown {
  return bound('upperBound', sorted, needles, less, options);
}

/**
 * For each needle, 1 if the sorted input has an item that is equal to it, and otherwise 0.
 *
 * @example
 * const blocked = selectFlagged(requests, binarySearch(blockList, sender));
 */
export function binarySearch<Needles extends Input>(
  sorted: Input<NoInfer<Needles['type']>>,
  needles: Needles,
  ...rest: NoInfer<Ordered<Needles['type'], MoveOptions<Needles, U32>>>
): ResultFor<Needles, U32>;
export function binarySearch(sorted: Input, needles: Input, less?: unknown, options?: AnyMoveOptions): unknown {
  return bound('binarySearch', sorted, needles, less, options);
}

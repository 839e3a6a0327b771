import type { CallOptions } from '@gridlaunch/launch-core';
import { checkSameType, withOptional } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { lessOf, type Ordered } from '../operators/compare.ts';
import { type Either, type Input, readInput, run } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor } from '../results/results.ts';
import { checkComparison } from './check-comparison.ts';
import { mergedArray, mergedItems, mergedLess } from './halves.ts';
import { concatenated, mergeInto, mergeSortInto } from './plan.ts';

/** The options of merges, comparison sorts and set operations. */
export interface MergeOptions<Out> extends CallOptions {
  /** Receives the result. It may overlap any input. */
  readonly out?: Out | undefined;
}

type AnyOptions = MergeOptions<unknown>;

/**
 * Sorts by a comparison, and keeps the order of equal items. `less` is true if `a` comes before `b`. It must be a
 * strict weak order, as `a < b` is and `a <= b` is not. The default order is that of `sort`.
 *
 * @example
 * const quietestFirst = mergeSort(samples, 'abs(a) < abs(b)');
 */
export function mergeSort<Keys extends Input>(
  keys: Keys,
  ...rest: NoInfer<Ordered<Keys['type'], MergeOptions<OutFor<Keys, Keys['type']>>>>
): ResultFor<Keys, Keys['type']>;
export function mergeSort(keys: Input, optional?: unknown, last?: AnyOptions): unknown {
  const [less, options] = withOptional(optional, last);
  return run([keys, less], 'mergeSort', options, ['out'], (call) => {
    const extent = readInput(call, 'keys', keys);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys } });
    const step = { less: mergedLess(call, keys.type, less), keys: mergedItems(extent) };
    mergeSortInto(call, { ...step, keysOut: mergedArray(result.items) });
    if (less !== undefined) checkComparison(call, step.less, step.keys);
    return result.finish(extent.count);
  });
}

/**
 * Sorts the keys as `mergeSort` does, and moves each value with its key.
 *
 * @example
 * const { keys, values } = mergeSortPairs(samples, ids, 'abs(a) < abs(b)');
 */
export function mergeSortPairs<Keys extends Input, Values extends Input>(
  keys: Keys,
  values: Values,
  ...rest: NoInfer<Ordered<Keys['type'], MergeOptions<PairsOut<Keys, Values>>>>
): PairsFor<Keys, Values>;
export function mergeSortPairs(keys: Input, values: Input, optional?: unknown, last?: AnyOptions): unknown {
  const [less, options] = withOptional(optional, last);
  return run([keys, values, less], 'mergeSortPairs', options, ['out'], (call) => {
    const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, { extent, inputs: { keys, values } });
    const outputs = { keysOut: mergedArray(targets.keys.items), valuesOut: mergedArray(targets.values.items) };
    const step = { less: mergedLess(call, keys.type, less), keys: mergedItems(within(read.keys, extent)) };
    mergeSortInto(call, { ...step, values: mergedItems(read.values), ...outputs });
    if (less !== undefined) checkComparison(call, step.less, step.keys);
    return finish(extent.count);
  });
}

/**
 * Merges two sorted inputs. Of equal items, those of `a` come first. The default order is that of `sort`.
 *
 * @example
 * const allTimes = merge(times, newTimes);
 */
export function merge<A extends Input, B extends Input<A['type']>>(
  a: A,
  b: B,
  ...rest: NoInfer<Ordered<A['type'], MergeOptions<OutFor<Either<A, B>, A['type']>>>>
): ResultFor<Either<A, B>, A['type']>;
export function merge(a: Input, b: Input, optional?: unknown, last?: AnyOptions): unknown {
  const [comparison, options] = withOptional(optional, last);
  return run([a, b, comparison], 'merge', options, ['out'], (call) => {
    const read = { a: readInput(call, 'a', a), b: readInput(call, 'b', b) };
    checkSameType(call, read);
    const less = mergedLess(call, a.type, comparison);
    const keys = concatenated(call, mergedItems(read.a), mergedItems(read.b));
    const result = arrayResult(call, a.type, call.options.out, { extent: keys, inputs: { a, b } });
    mergeInto(
      call,
      { less, keys, keysOut: mergedArray(result.items) },
      read.a.count,
      assumeSorted(read, lessOf(call, a.type, comparison)),
    );
    if (comparison !== undefined) checkComparison(call, less, keys);
    return result.finish(keys.count);
  });
}

/**
 * Merges the keys as `merge` does, and moves each value with its key.
 *
 * @example
 * const { keys, values } = mergePairs(times, ids, newTimes, newIds);
 */
export function mergePairs<
  Keys extends Input,
  Values extends Input,
  KeysB extends Input<Keys['type']>,
  ValuesB extends Input<Values['type']>,
>(
  keysA: Keys,
  valuesA: Values,
  keysB: KeysB,
  valuesB: ValuesB,
  ...rest: NoInfer<
    Ordered<Keys['type'], MergeOptions<PairsOut<Keys, Values, Either<Either<Keys, Values>, Either<KeysB, ValuesB>>>>>
  >
): PairsFor<Keys, Values, Either<Either<Keys, Values>, Either<KeysB, ValuesB>>>;
export function mergePairs(
  keysA: Input,
  valuesA: Input,
  keysB: Input,
  valuesB: Input,
  optional?: unknown,
  last?: AnyOptions,
): unknown {
  const [comparison, options] = withOptional(optional, last);
  return run([keysA, valuesA, keysB, valuesB, comparison], 'mergePairs', options, ['out'], (call) => {
    const first = { keysA: readInput(call, 'keysA', keysA), valuesA: readInput(call, 'valuesA', valuesA) };
    const second = { keysB: readInput(call, 'keysB', keysB), valuesB: readInput(call, 'valuesB', valuesB) };
    checkSameType(call, { keysA, keysB });
    checkSameType(call, { valuesA, valuesB });
    const [a, b] = [within(first.keysA, sharedExtent(call, first)), within(second.keysB, sharedExtent(call, second))];
    const keys = concatenated(call, mergedItems(a), mergedItems(b));
    const values = concatenated(call, mergedItems(within(first.valuesA, a)), mergedItems(within(second.valuesB, b)));
    const less = mergedLess(call, keysA.type, comparison);
    const plan = { extent: keys, inputs: { keysA, valuesA, keysB, valuesB } };
    const { targets, finish } = arrayResults(call, { keys: keysA.type, values: valuesA.type }, call.options.out, plan);
    const step = {
      less,
      keys,
      values,
      keysOut: mergedArray(targets.keys.items),
      valuesOut: mergedArray(targets.values.items),
    };
    mergeInto(call, step, a.count, assumeSorted({ keysA: a, keysB: b }, lessOf(call, keysA.type, comparison)));
    if (comparison !== undefined) checkComparison(call, less, keys);
    return finish(keys.count);
  });
}

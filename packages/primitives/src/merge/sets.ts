// The inputs are merged, and the result is selected from the merge. The n-th of some equal items in one input matches
// the n-th of them in the other, as in C++'s set operations.
import { type CountedArray, type DataType, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { checkSameType, withOptional } from '../common/checks.ts';
import type { Ordered } from '../operators/compare.ts';
import { launchEach } from '../passes/launch.ts';
import type { Destination } from '../readers/input.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { arrayReader, gatherReader, indexReader, within } from '../readers/reader.ts';
import { arrayResult } from '../results/results.ts';
import { searchOrderOf } from '../search/search.wgsl.ts';
import { compact, keptItem } from '../select/plan.ts';
import { countedPlan } from '../select/select.ts';
import type { MergeOptions } from './merge.ts';
import { concatenated, mergeInto } from './plan.ts';
import { matchTest } from './sets.wgsl.ts';

/** Which items stay, of those that have a match and those that have none; and how many can. */
interface Rule {
  readonly keeps: readonly [unmatchedA: boolean, matchedA: boolean, unmatchedB: boolean];
  capacity(a: number, b: number): number;
}

function combine(
  name: string,
  { keeps, capacity }: Rule,
  a: Input,
  b: Input,
  [optional, last]: readonly unknown[],
): never {
  const [comparison, options] = withOptional(optional, last as MergeOptions<unknown> | undefined);
  return run([a, b, comparison], name, options, ['out'], (call) => {
    const read = { a: readInput(call, 'a', a), b: readInput(call, 'b', b) };
    checkSameType(call, read);
    const less = searchOrderOf(call, a.type, comparison);
    const plan = countedPlan({ capacity: capacity(read.a.capacity, read.b.capacity) }, { a, b });
    const result = arrayResult(call, a.type, call.options.out, plan);
    const keys = concatenated(call, read.a, read.b);
    const origins = call.scratch(u32, keys.capacity);
    mergeInto(
      call,
      { less, keys, values: indexReader(keys), valuesOut: origins },
      read.a.count,
      assumeSorted(read, less),
    );

    const kept = u32(keeps.reduce((bits, stays, kind) => bits | (Number(stays) << kind), 0));
    const kind = wgsl`2 * u32(x >= ${read.a.count}) + u32(${matchTest(keys, read.a, less)}(index, x))`;
    // A selection unrolls its test for dozens of items, which would take this one seconds to compile.
    const own = bindArray(origins, 'inout');
    const drop = wgsl`let x = ${own}[index]; if (((${kept} >> ${kind}) & 1) == 0) { ${own}[index] = ~0u; }`;
    launchEach(call, 'dropOrigins', keys, drop);
    const merged = within(arrayReader(origins), keys);
    const count = compact(call, merged, wgsl`x != ~0u`, [
      [result, keptItem(gatherReader(keys, merged), keys.item(wgsl`x`))],
    ]);
    return result.finish(count) as never;
  });
}

/** The last arguments of a set operation: a comparison, which scalars do not need, and the options. */
export type SetArguments<T extends DataType> = NoInfer<Ordered<T, MergeOptions<Destination<T>>>>;

/**
 * The items of either sorted input, in order. If an item occurs m times in `a` and n times in `b`, max(m, n) are kept,
 * with those of `a` first.
 *
 * @example
 * const everyone = setUnion(sort(ids), sort(newIds));
 */
export function setUnion<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: SetArguments<T>
): CountedArray<T> {
  return combine('setUnion', { keeps: [true, true, true], capacity: (m, n) => m + n }, a, b, rest);
}

/**
 * The items of `a` that `b` has too. Both must be sorted. If an item occurs m times in `a` and n times in `b`, the
 * first min(m, n) are kept.
 *
 * @example
 * const returning = setIntersection(sort(ids), sort(newIds));
 */
export function setIntersection<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: SetArguments<T>
): CountedArray<T> {
  return combine('setIntersection', { keeps: [false, true, false], capacity: Math.min }, a, b, rest);
}

/**
 * The items of `a` that `b` lacks. Both must be sorted. If an item occurs m times in `a` and n times in `b`, the last m
 * − n are kept.
 *
 * @example
 * const gone = setDifference(sort(ids), sort(newIds));
 */
export function setDifference<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: SetArguments<T>
): CountedArray<T> {
  return combine('setDifference', { keeps: [true, false, false], capacity: (m) => m }, a, b, rest);
}

/**
 * The items of either sorted input that the other lacks, in order. If an item occurs m times in `a` and n times in `b`,
 * the last |m − n| are kept.
 *
 * @example
 * const changed = setSymmetricDifference(sort(ids), sort(newIds));
 */
export function setSymmetricDifference<T extends DataType>(
  a: Input<T>,
  b: Input<NoInfer<T>>,
  ...rest: SetArguments<T>
): CountedArray<T> {
  return combine('setSymmetricDifference', { keeps: [true, false, true], capacity: (m, n) => m + n }, a, b, rest);
}

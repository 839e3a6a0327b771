import { bool, type CallOptions, type CountedArray, type DataType, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { headsOf } from '../collectives/neighbours.ts';
import { withOptional } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { sharedExtent } from '../common/extent.ts';
import type { Stored } from '../common/types.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { type Comparison, equalOf, type Optionally } from '../operators/compare.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { type Reader, within, zipReaders } from '../readers/reader.ts';
import type { Predicate } from '../reduce/predicates.ts';
import { arrayResult, arrayResults, type Inputs, type Outs, type Pairs, type ResultPlan } from '../results/results.ts';
import { compact } from './plan.ts';

export interface SelectOptions<Out> extends CallOptions {
  /**
   * Receives the result, and needs room for the most that it can have. `array.take(scalar)` also receives the count.
   * It may be the input itself, but may not overlap an input otherwise.
   */
  readonly out?: Out | undefined;
}

type Options<T extends DataType> = NoInfer<SelectOptions<Stored<T>>>;

/** For a result of at most as many items as `reader` has. */
export function countedPlan({ capacity }: Pick<Reader, 'capacity'>, inputs: Inputs): ResultPlan {
  return { extent: { capacity, counted: true }, inputs };
}

/** Keeps the items whose flags are not zero. */
function keepFlagged(call: Call<SelectOptions<unknown>>, item: Reader, flag: Reader, inputs: Inputs): never {
  const result = arrayResult(call, item.type, call.options.out, countedPlan(item, inputs));
  const reader = zipReaders(sharedExtent(call, { 'the input': item, flags: flag }), { item, flag });
  return result.finish(compact(call, reader, wgsl`x.flag != 0`, [[result, wgsl`x.item`]])) as never;
}

/** The items that pass the test, in order. */
export function selectIf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: Options<T>,
): CountedArray<T> {
  return run([input, test], 'selectIf', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    const predicate = toDeviceFn(call, 'predicate', test, { x: input.type }, bool);
    const result = arrayResult(call, input.type, call.options.out, countedPlan(reader, { 'the input': input }));
    return result.finish(compact(call, reader, wgsl`${predicate}(x)`, [[result, wgsl`x`]])) as CountedArray<T>;
  });
}

/** The items whose flags are not zero, in order. */
export function selectFlagged<T extends DataType>(
  input: Input<T>,
  flags: Input<Integer>,
  options?: Options<T>,
): CountedArray<T> {
  return run([input, flags], 'selectFlagged', options, ['out'], (call) =>
    keepFlagged(call, readInput(call, 'the input', input), readInput(call, 'flags', flags, INTEGERS), {
      'the input': input,
      flags,
    }),
  );
}

/** The first item of each run of equal ones. Without `equal`, floats compare as IEEE has it. */
export function unique<T extends DataType>(
  input: Input<T>,
  ...rest: Optionally<Comparison<NoInfer<T>>, Options<T>>
): CountedArray<T>;
export function unique(input: Input, optional?: unknown, last?: SelectOptions<unknown>): CountedArray {
  const [equal, options] = withOptional(optional, last);
  return run([input, equal], 'unique', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    return keepFlagged(call, reader, headsOf(reader, equalOf(call, input.type, equal)), { 'the input': input });
  });
}

export type CountedPairs<K extends DataType, V extends DataType> = Pairs<CountedArray<K>, CountedArray<V>>;
export type CountedPairsOptions<K extends DataType, V extends DataType> = NoInfer<
  SelectOptions<Outs<{ keys: Stored<K>; values: Stored<V> }>>
>;

/** The first key of each run of equal ones, with its value. */
export function uniqueByKey<K extends DataType, V extends DataType>(
  keys: Input<K>,
  values: Input<V>,
  ...rest: Optionally<Comparison<NoInfer<K>>, CountedPairsOptions<K, V>>
): CountedPairs<K, V>;
export function uniqueByKey(keys: Input, values: Input, optional?: unknown, last?: SelectOptions<unknown>): unknown {
  const [equal, options] = withOptional(optional, last);
  return run([keys, values, equal], 'uniqueByKey', options, ['out'], (call) => {
    const read = { keys: readInput(call, 'keys', keys), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(extent, { keys, values }));
    const head = headsOf(within(read.keys, extent), equalOf(call, keys.type, equal));
    return finish(
      compact(call, zipReaders(extent, { head, key: read.keys }), wgsl`x.head > 0`, [
        [targets.keys, wgsl`x.key`],
        [targets.values, read.values],
      ]),
    );
  });
}

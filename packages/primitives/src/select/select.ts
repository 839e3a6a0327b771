import { bool, type CallOptions, type CountedArray, type DataType, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { headsOf } from '../collectives/neighbours.ts';
import { isPlain, withOptional } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { sharedExtent } from '../common/extent.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import { type Comparison, equalOf, type Optionally } from '../operators/compare.ts';
import { type Columns, type Destination, type Input, readInput, run } from '../readers/input.ts';
import { type Reader, within, zipReaders } from '../readers/reader.ts';
import type { Predicate } from '../reduce/predicates.ts';
import { type ColumnReaders, readColumns } from '../results/columns.ts';
import {
  arrayResult,
  arrayResults,
  type Inputs,
  type Moved,
  type MovedOut,
  type Outs,
  type Pairs,
  type ResultPlan,
} from '../results/results.ts';
import type { RowOf } from '../views/adapters.ts';
import { selectColumns, testedRows } from './columns.ts';
import { compact, keptItem } from './plan.ts';

/** The options of a call whose result is counted. */
export interface SelectOptions<Out> extends CallOptions {
  /**
   * Receives the result, and needs room for the most that it can have. `array.take(scalar)` also receives the count.
   * It may overlap what the call reads, which is then read first.
   */
  readonly out?: Out | undefined;
}

/** The options of a selection of items of `T`. */
export type SelectItemsOptions<T extends DataType> = NoInfer<SelectOptions<Destination<T>>>;

/** The options of a selection of the columns `C`. */
export type SelectColumnsOptions<C extends Columns> = NoInfer<SelectOptions<MovedOut<CountedArray, C>>>;

/** Plans a counted result of at most as many items as `reader` has. */
export function countedPlan({ capacity }: Pick<Reader, 'capacity'>, inputs: Inputs): ResultPlan {
  return { extent: { capacity, counted: true }, inputs };
}

/** Keeps the items whose flags are not zero. */
function keepFlagged(call: Call<SelectOptions<unknown>>, item: Reader, flag: Reader, inputs: Inputs): never {
  const result = arrayResult(call, item.type, call.options.out, countedPlan(item, inputs));
  const reader = zipReaders(sharedExtent(call, { 'the input': item, flags: flag }), { item, flag });
  return result.finish(compact(call, reader, wgsl`x.flag != 0`, [[result, keptItem(item, wgsl`x.item`)]])) as never;
}

/** Keeps the rows whose flags are not zero. */
function keepRows(call: Call<SelectOptions<unknown>>, columns: ColumnReaders, flags: Reader): unknown {
  const { targets, finish } = arrayResults(call, columns.types, call.options.out, countedPlan(columns, {}));
  return finish(selectColumns(call, columns, within(flags, columns), wgsl`x != 0`, targets));
}

/**
 * The rows that pass the test, which sees each column as `x.name`.
 *
 * @example
 * const late = selectIf({ id, delay }, 'x.delay > 15');
 */
export function selectIf<C extends Columns>(
  columns: C,
  test: Predicate<NoInfer<RowOf<C>>>,
  options?: SelectColumnsOptions<C>,
): Moved<CountedArray, C>;
/**
 * The items that pass the test, in order.
 *
 * @example
 * const late = selectIf(delay, 'x > 15');
 */
export function selectIf<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: SelectItemsOptions<T>,
): CountedArray<T>;
export function selectIf(input: Input | Columns, test: unknown, options?: SelectOptions<unknown>): unknown {
  return run([input, test], 'selectIf', options, ['out'], (call) => {
    if (isPlain(input)) {
      const columns = readColumns(call, 'the input', input as Columns);
      return keepRows(call, columns, testedRows(call, columns, { predicate: test }));
    }
    const reader = readInput(call, 'the input', input as Input);
    const predicate = toDeviceFn(call, 'predicate', test, { x: reader.type }, bool);
    const result = arrayResult(call, reader.type, call.options.out, countedPlan(reader, { input: input as Input }));
    return result.finish(compact(call, reader, wgsl`${predicate}(x)`, [[result, keptItem(reader, wgsl`x`)]]));
  });
}

/**
 * The rows whose flags are not zero.
 *
 * @example
 * const known = selectFlagged({ id, delay }, isValid);
 */
export function selectFlagged<C extends Columns>(
  columns: C,
  flags: Input<Integer>,
  options?: SelectColumnsOptions<C>,
): Moved<CountedArray, C>;
/**
 * The items whose flags are not zero, in order.
 *
 * @example
 * const known = selectFlagged(delay, isValid);
 */
export function selectFlagged<T extends DataType>(
  input: Input<T>,
  flags: Input<Integer>,
  options?: SelectItemsOptions<T>,
): CountedArray<T>;
export function selectFlagged(input: Input | Columns, flags: Input, options?: SelectOptions<unknown>): unknown {
  return run([input, flags], 'selectFlagged', options, ['out'], (call) => {
    const marks = readInput(call, 'flags', flags, INTEGERS);
    if (isPlain(input))
      return keepRows(call, readColumns(call, 'the input', input as Columns, { flags: marks }), marks);
    return keepFlagged(call, readInput(call, 'the input', input as Input), marks, { input: input as Input, flags });
  });
}

/**
 * The first item of each run of equal neighbours. Without `equal`, −0 equals +0 and NaN equals nothing.
 *
 * @example
 * const eachOnce = unique(sort(ids));
 */
export function unique<T extends DataType>(
  input: Input<T>,
  ...rest: Optionally<Comparison<NoInfer<T>>, SelectItemsOptions<T>>
): CountedArray<T>;
export function unique(input: Input, optional?: unknown, last?: SelectOptions<unknown>): CountedArray {
  const [equal, options] = withOptional(optional, last);
  return run([input, equal], 'unique', options, ['out'], (call) => {
    const reader = readInput(call, 'the input', input);
    return keepFlagged(call, reader, headsOf(reader, equalOf(call, input.type, equal)), { 'the input': input });
  });
}

/** Counted keys of `K`, with their values of `V`. */
export type CountedPairs<K extends DataType, V extends DataType> = Pairs<CountedArray<K>, CountedArray<V>>;

/** The options of a call whose result is `CountedPairs`. */
export type CountedPairsOptions<K extends DataType, V extends DataType> = NoInfer<
  SelectOptions<Outs<{ keys: Destination<K>; values: Destination<V> }>>
>;

/**
 * The first key of each run of equal neighbours, with its value.
 *
 * @example
 * const { keys, values: openingPrices } = uniqueByKey(days, prices);
 */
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
        [targets.keys, keptItem(read.keys, wgsl`x.key`)],
        [targets.values, read.values],
      ]),
    );
  });
}

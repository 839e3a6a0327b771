import { bool, type CountedArray, type DataType, type DeviceFn, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { isPlain, mapValues } from '../common/checks.ts';
import { toDeviceFn } from '../common/device-function.ts';
import { type Columns, type Destination, type Input, readInput, run } from '../readers/input.ts';
import { piecesOf } from '../readers/pieces.ts';
import type { Predicate } from '../reduce/predicates.ts';
import { type ColumnTargets, readColumns } from '../results/columns.ts';
import {
  arrayResults,
  type Compound,
  type Moved,
  type MovedOut,
  type Outs,
  resultsOf,
  type Target,
} from '../results/results.ts';
import type { RowOf } from '../views/adapters.ts';
import { selectColumns, testedRows } from './columns.ts';
import { splitInThree, splitInTwo } from './partition.wgsl.ts';
import { compact, keptItem } from './plan.ts';
import { countedPlan, type SelectOptions } from './select.ts';
import { firstPassed } from './tests.wgsl.ts';

/** The result of a partition: the items `Part` under each name. */
export type Partition<Name extends string, Part> = Compound<Record<Name, Part>>;

/** The options of a partition, each of whose parts may go to an `Out`. */
export type PartitionOptions<Name extends string, Out> = NoInfer<SelectOptions<Outs<Record<Name, Out>>>>;

/** Which of the tests each part's items pass first, counting from 1. The rejected ones pass none. */
type Parts = Readonly<Record<string, number>>;

type Tests = Readonly<Record<string, unknown>>;

/** Each part of columns is a selection of its own. */
function partitionColumns(call: Call<SelectOptions<unknown>>, input: Columns, parts: Parts, tests: Tests): unknown {
  const columns = readColumns(call, 'the input', input);
  const passed = testedRows(call, columns, tests);
  const shapes = mapValues(parts, () => columns.types);
  const { targets, finish } = resultsOf(call, shapes, call.options.out, countedPlan(columns, {}));
  return finish(
    mapValues(parts, (test, name) =>
      selectColumns(
        call,
        columns,
        passed,
        wgsl`x == ${u32(test)}`,
        (targets as Record<string, ColumnTargets>)[name] as ColumnTargets,
      ),
    ),
  );
}

function partitionItems(call: Call<SelectOptions<unknown>>, input: Input, parts: Parts, tests: Tests): unknown {
  const reader = readInput(call, 'the input', input);
  const predicates = Object.entries(tests).map(([name, test]) => toDeviceFn(call, name, test, { x: input.type }, bool));
  const passed = wgsl`${firstPassed(input.type, predicates)}(x)`;
  const types = mapValues(parts, () => input.type);
  const { targets, finish } = arrayResults(call, types, call.options.out, countedPlan(reader, { input }));
  const all = Object.values(targets);
  if (!piecesOf(reader, ...all.map(({ items }) => items))[0].isWhole) {
    // Past one binding, each part is a selection of its own.
    return finish(
      mapValues(parts, (test, name) =>
        compact(call, reader, wgsl`${passed} == ${u32(test)}`, [
          [{ ...(targets[name] as Target), countsAtOnce: false }, keptItem(reader, wgsl`x`)],
        ]),
      ),
    );
  }
  const counts =
    all.length === 2
      ? splitInTwo(call, reader, wgsl`${predicates[0] as DeviceFn}(x)`, all)
      : splitInThree(call, reader, passed, all);
  return finish(mapValues(parts, () => counts.shift()));
}

function partitionBy(
  name: string,
  input: Input | Columns,
  parts: Parts,
  tests: Tests,
  options?: SelectOptions<unknown>,
): unknown {
  return run([input, tests], name, options, ['out'], (call) =>
    isPlain(input)
      ? partitionColumns(call, input as Columns, parts, tests)
      : partitionItems(call, input as Input, parts, tests),
  );
}

/**
 * The rows that pass the test, which sees each column as `x.name`, and those that do not.
 *
 * @example
 * const { selected, rejected } = partition({ id, delay }, 'x.delay > 15');
 */
export function partition<C extends Columns>(
  columns: C,
  test: Predicate<NoInfer<RowOf<C>>>,
  options?: PartitionOptions<'selected' | 'rejected', MovedOut<CountedArray, C>>,
): Partition<'selected' | 'rejected', Moved<CountedArray, C>>;
/**
 * The items that pass the test and those that do not, each in order.
 *
 * @example
 * const { selected: late, rejected: punctual } = partition(delay, 'x > 15');
 */
export function partition<T extends DataType>(
  input: Input<T>,
  test: Predicate<NoInfer<T>>,
  options?: PartitionOptions<'selected' | 'rejected', Destination<T>>,
): Partition<'selected' | 'rejected', CountedArray<T>>;
export function partition(input: Input | Columns, test: unknown, options?: SelectOptions<unknown>): unknown {
  return partitionBy('partition', input, { selected: 1, rejected: 0 }, { predicate: test }, options);
}

/**
 * The rows that pass the first test, those of the rest that pass the second, and the remainder. The tests see each
 * column as `x.name`.
 *
 * @example
 * const { first: early, second: late } = partitionThreeWay({ id, delay }, 'x.delay < 0', 'x.delay > 15');
 */
export function partitionThreeWay<C extends Columns>(
  columns: C,
  firstTest: Predicate<NoInfer<RowOf<C>>>,
  secondTest: Predicate<NoInfer<RowOf<C>>>,
  options?: PartitionOptions<'first' | 'second' | 'rejected', MovedOut<CountedArray, C>>,
): Partition<'first' | 'second' | 'rejected', Moved<CountedArray, C>>;
/**
 * The items that pass the first test, those of the rest that pass the second, and the remainder, each in order.
 *
 * @example
 * const { first: early, second: late } = partitionThreeWay(delay, 'x < 0', 'x > 15');
 */
export function partitionThreeWay<T extends DataType>(
  input: Input<T>,
  firstTest: Predicate<NoInfer<T>>,
  secondTest: Predicate<NoInfer<T>>,
  options?: PartitionOptions<'first' | 'second' | 'rejected', Destination<T>>,
): Partition<'first' | 'second' | 'rejected', CountedArray<T>>;
export function partitionThreeWay(
  input: Input | Columns,
  firstTest: unknown,
  secondTest: unknown,
  options?: SelectOptions<unknown>,
): unknown {
  const tests = { 'first predicate': firstTest, 'second predicate': secondTest };
  return partitionBy('partitionThreeWay', input, { first: 1, second: 2, rejected: 0 }, tests, options);
}

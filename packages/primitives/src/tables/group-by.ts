// Grouping by hashing. A hash table finds each key's first row (hash-table.ts), and those are numbered in order
// (groups.ts), which gives every row a group. Each aggregate then takes a few passes over the rows, which combine
// integers by atomics (accumulate.wgsl.ts). The host never learns how many groups there are.
import { type CallOptions, type CountedArray, type DataType, type StructType, u32 } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, invalid, isPlain, mapValues } from '../common/checks.ts';
import { type Extent, extentOf, sharedExtent } from '../common/extent.ts';
import { withStoredCount } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { type Destination, type Input, run } from '../readers/input.ts';
import { arrayReader, gatherReader, movedAsBits, type Reader } from '../readers/reader.ts';
import {
  type Compound,
  type Moved,
  type MovedOut,
  type Outs,
  type Pairs,
  resultsOf,
  type Target,
} from '../results/results.ts';
import { readWhere, type Where } from '../select/where.ts';
import type { Aggregate } from './aggregate.ts';
import { findGroups, type Groups, orderOfGroups } from './groups.ts';
import { checkRoom, type Keys, readKeys } from './keys.ts';
import { type Column, readAggregate, withinBindings } from './read-aggregate.ts';
import { writeLive } from './striding.ts';

/** The type of what a test of the keys `K` sees. */
export type KeyOf<K extends Keys> = K extends Input ? K['type'] : StructType;

/** The options of `distinct` and `groupBy`, for the keys `K`. */
export interface GroupOptions<K extends Keys, Out> extends CallOptions {
  /** The rows that count. A test sees the key as `x`, or a record's columns as `x.name`. */
  readonly where?: Where<KeyOf<K>> | undefined;
  /** The room in the result. More groups raise `capacityExceeded`. The default is the number of rows. */
  readonly maxGroups?: number | undefined;
  /** Gives the groups in the order of their keys, with NaN last. The default is the order of first appearance. */
  readonly sorted?: boolean | undefined;
  /** Receives the result. It may overlap what the call reads. */
  readonly out?: Out | undefined;
}

/** The aggregates that `groupBy` computes, by the names of their columns. */
export type NamedAggregates = Readonly<Record<string, Aggregate>>;

/** The type of an aggregate's column. */
export type AggregateType<A> = A extends Aggregate<infer Result> ? Result : DataType;

/** The result of `groupBy`: the keys `K` of each group, and a column for each of the aggregates `A`. */
export type Grouped<K extends Keys, A extends NamedAggregates> = Pairs<
  Moved<CountedArray, K>,
  Compound<{ -readonly [Name in keyof A]: CountedArray<AggregateType<A[Name]>> }>
>;

/** What `out` may be for `groupBy`. */
export type GroupedOut<K extends Keys, A extends NamedAggregates> = Outs<{
  keys: MovedOut<CountedArray, K>;
  values: Outs<{ [Name in keyof A]: Destination<AggregateType<A[Name]>> }>;
}>;

type AnyOptions = GroupOptions<Input, unknown>;

const OPTIONS = ['where', 'maxGroups', 'sorted', 'out'] as const;

/** Fills the targets of columns that take the same rows. */
function fillColumns(call: Call, groups: Groups, order: Reader | undefined, targets: Map<Column, Target>): void {
  const { capacity } = groups.firstRows;
  const columns = [...targets.keys()];
  // Counts come last, since a sum can count on its way, and straight into their result.
  const counts = columns.filter(({ items }) => !items);
  const direct = order ? undefined : targets.get(counts[0] as Column)?.items;
  const usesSizes = columns.some((column) => column.usesSizes);
  const { kept } = columns[0] as Column;
  const grouping = {
    groupOfRow: groups.groupOfRow(kept && withinBindings(call, kept, 2)),
    groups: extentOf(groups.firstRows),
    sizes: usesSizes ? { array: direct ?? call.scratch(u32, capacity), isCounted: false } : undefined,
  };
  for (const column of [...columns.filter(({ items }) => items), ...counts]) {
    call.context.scope(() => {
      const target = targets.get(column) as Target;
      const results = order ? call.scratch(column.type, capacity) : target.items;
      column.fill(grouping, results);
      if (order) target.write(gatherReader(arrayReader(results), order));
    });
  }
}

/** The result has only the keys if there are no `aggregates`. */
function group(call: Call<AnyOptions>, given: Keys, aggregates?: NamedAggregates): never {
  const { where, maxGroups, sorted, out } = call.options;
  const keys = readKeys(call, 'keys', given);
  const kept = readWhere(call, 'where', where, keys.subject);
  const named = mapValues(aggregates ?? {}, (each, name) => readAggregate(call, `the aggregate ${name}`, each, keys));
  const columns = Object.values(named);
  let extent: Extent = keys;
  const share = (what: string, reader: Reader | undefined): void => {
    if (reader) extent = sharedExtent(call, { keys: extent, [what]: reader });
  };
  share('where', kept);
  for (const [name, column] of Object.entries(named)) {
    share(`the input of ${name}`, column.items);
    share(`the where of ${name}`, column.kept);
  }
  const isSorted = checkFlag(call, 'sorted', sorted);
  const capacity = Math.min(
    keys.capacity,
    maxGroups === undefined ? Infinity : checkWhole(call, 'maxGroups', maxGroups),
  );
  if (isSorted) for (const { type } of columns) checkRoom(call, capacity, type);
  const shape = aggregates ? { keys: keys.shape, values: mapValues(named, ({ type }) => type) } : keys.shape;
  const { all: targets, finish } = resultsOf(call, shape, out, { extent: { capacity, counted: true }, inputs: {} });

  const rows = withStoredCount(call, extent);
  const job = { columns: keys.columns, rows, kept, capacity, numbersRows: columns.length > 0 };
  const groups = findGroups(call, job);
  const { firstRows } = groups;
  const order = isSorted ? orderOfGroups(call, keys.columns, firstRows) : undefined;
  const sources = order ? stored(call, gatherReader(firstRows, order)) : firstRows;
  for (const [at, column] of keys.columns.entries()) {
    call.context.scope(() => {
      const firsts = gatherReader(withinBindings(call, column, 3), sources);
      writeLive(call, movedAsBits(firsts, (targets[at] as Target).items));
    });
  }
  const filled = columns.map((column, at) => [column, targets[keys.columns.length + at] as Target] as const);
  for (const selection of new Set(columns.map((column) => column.selection))) {
    const alike = new Map(filled.filter(([column]) => column.selection === selection));
    call.context.scope(() => fillColumns(call, groups, order, alike));
  }
  return finish(firstRows.count);
}

/**
 * One row for each key, with a column for each aggregate. As keys, −0 equals +0, and all NaN are one. The result never
 * depends on the order of the threads.
 *
 * @example
 * const { keys, values } = groupBy({ origin, month }, { flights: aggregate.count(), usual: aggregate.mean(delay) });
 */
export function groupBy<K extends Keys, A extends NamedAggregates>(
  keys: K,
  aggregates: A,
  options?: NoInfer<GroupOptions<K, GroupedOut<K, A>>>,
): Grouped<K, A> {
  return run([keys, aggregates], 'groupBy', options as AnyOptions, OPTIONS, (call) => {
    if (!isPlain(aggregates) || typeof aggregates.aggregate === 'string') {
      const problem = isPlain(aggregates) ? 'the aggregate has no name.' : `aggregates is ${describe(aggregates)}.`;
      invalid(call, problem, 'Pass an object such as { rows: aggregate.count() }.');
    }
    return group(call, keys, aggregates);
  });
}

/**
 * The first of each key, in order of appearance. −0 equals +0, and all NaN are one key.
 *
 * @example
 * const routes = distinct({ origin, destination });
 */
export function distinct<K extends Keys>(
  keys: K,
  options?: NoInfer<GroupOptions<K, MovedOut<CountedArray, K>>>,
): Moved<CountedArray, K> {
  return run([keys], 'distinct', options as AnyOptions, OPTIONS, (call) => group(call, keys));
}

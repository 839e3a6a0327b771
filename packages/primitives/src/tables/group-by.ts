// Grouping by hashing. A hash table finds each key's first row (hash-table.ts), and those are numbered in order
// (groups.ts), which gives every row a group. Each aggregate then takes a few passes over the rows, which combine
// integers by atomics (accumulate.wgsl.ts). No step depends on how many groups there are, or on the order of the threads.
import {
  type CallOptions,
  type CountedArray,
  type DataType,
  type StructType,
  u32,
  wgsl,
} from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFlag, checkWhole, invalid, isPlain, mapValues } from '../common/checks.ts';
import { type Extent, extentOf, sharedExtent } from '../common/extent.ts';
import { withStoredCount } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { type Destination, type Input, run } from '../readers/input.ts';
import { arrayReader, gatherReader, mapReader, type Reader, zipReaders } from '../readers/reader.ts';
import { gatherEach } from '../results/columns.ts';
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
import { type Grouping, groupingOf } from './accumulate.ts';
import type { Aggregate } from './aggregate.ts';
import { findGroups, orderOfGroups } from './groups.ts';
import { NONE } from './hash-table.wgsl.ts';
import { type Keys, readKeys } from './keys.ts';
import { type Column, readAggregate } from './read-aggregate.ts';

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

/** The same groups, with only the rows that are flagged. */
function narrowed(call: Call, { groupOfRow, groups }: Grouping, kept: Reader): Grouping {
  const rows = zipReaders(groupOfRow, { group: groupOfRow, flag: kept });
  const code = wgsl`fn groupIfKept(x: ${rows.type}) -> u32 { return select(${u32(NONE)}, x.group, x.flag != 0); }`;
  const own = mapReader(rows, u32, (x) => wgsl`${code} groupIfKept(${x})`);
  return groupingOf(call, stored(call, own), groups);
}

function fillColumn(call: Call, column: Column, all: Grouping, order: Reader | undefined, target: Target): void {
  const results = order ? call.scratch(column.type, order.capacity) : target.items;
  // The sizes serve later columns too, so they must outlive this one's scratch.
  if (column.usesSizes && !column.kept) all.sizes();
  call.context.scope(() => column.fill(column.kept ? narrowed(call, all, column.kept) : all, results));
  if (order) target.write(gatherReader(arrayReader(results), order));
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
  const shape = aggregates ? { keys: keys.shape, values: mapValues(named, ({ type }) => type) } : keys.shape;
  const { all: targets, finish } = resultsOf(call, shape, out, { extent: { capacity, counted: true }, inputs: {} });

  const rows = withStoredCount(call, extent);
  const job = { columns: keys.columns, rows, kept, capacity, numbersRows: columns.length > 0 };
  const { firstRows, groupOfRow } = findGroups(call, job);
  const order = isSorted ? orderOfGroups(call, keys.columns, firstRows) : undefined;
  gatherEach(keys.columns, order ? stored(call, gatherReader(firstRows, order)) : firstRows, targets);
  const grouping = groupingOf(call, groupOfRow, extentOf(firstRows));
  for (const [at, column] of columns.entries())
    fillColumn(call, column, grouping, order, targets[keys.columns.length + at] as Target);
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

import { type CallOptions, type DataType, type ScalarType, type U32, u32 } from '@gridlaunch/launch-core';
import { type Call, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFlag, invalid } from '../common/checks.ts';
import type { Extent } from '../common/extent.ts';
import type { Scalar } from '../common/types.ts';
import type { Order } from '../operators/ranks.ts';
import { type Columns, type Input, run } from '../readers/input.ts';
import { indexReader, type Reader, within } from '../readers/reader.ts';
import { gatherEach, type MovedReaders, readMovable } from '../results/columns.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import {
  arrayResult,
  type ExtentOf,
  type Inputs,
  type Movable,
  type Moved,
  type MovedOut,
  type OutFor,
  type ResultFor,
  resultsOf,
} from '../results/results.ts';
import { sortInto } from './plan.ts';
import { type Criterion, criteriaOf, isOneNumber, type SortKeys, sortRows } from './several-keys.ts';

/** A bit's number for unsigned keys, and not allowed for others. */
export type BitFor<Keys> =
  Keys extends Input<ScalarType<'u8' | 'u16' | 'u32' | 'u64'>> ? number | undefined : undefined;

/** The options of a radix sort. */
export interface SortOptions<Keys, Out> extends CallOptions {
  /**
   * Largest first. Equal keys still keep their order, and NaN still comes last. Several keys, or the members of a struct
   * or a vector, may each have their own direction.
   */
  readonly descending?: boolean | (Keys extends Input<Scalar> ? never : readonly boolean[]) | undefined;
  /** The lowest bit of an unsigned key that counts. The default is 0. */
  readonly beginBit?: BitFor<Keys>;
  /** One past the highest bit of an unsigned key that counts. The default is its width. Each 8 bits cost one pass. */
  readonly endBit?: BitFor<Keys>;
  /** Receives the result. It may be the input itself, or overlap any input. */
  readonly out?: Out | undefined;
}

export type AnySortOptions = SortOptions<Input<U32>, unknown>;

export const SORT_OPTIONS = ['out', 'descending', 'beginBit', 'endBit'] as const;

export function checkOrder(call: Call<AnySortOptions>, { name, size }: DataType): Order {
  const { descending, beginBit = 0, endBit = 8 * size } = call.options;
  if (!name.startsWith('u') && (call.options.beginBit ?? call.options.endBit) !== undefined) {
    invalid(call, `beginBit and endBit pick bits of unsigned keys, but these are ${name}.`, 'Leave them out.');
  }
  if (
    !Number.isInteger(beginBit) ||
    !Number.isInteger(endBit) ||
    beginBit < 0 ||
    beginBit > endBit ||
    endBit > 8 * size
  ) {
    const problem = `beginBit is ${describe(beginBit)} and endBit is ${describe(endBit)}.`;
    invalid(call, problem, `Use whole numbers with 0 ≤ beginBit ≤ endBit ≤ ${8 * size}.`);
  }
  return { descending: checkFlag(call, 'descending', descending), beginBit, endBit };
}

function criteriaFor(call: Call<AnySortOptions>, keys: MovedReaders, extent: Extent): Criterion[] {
  const { descending, beginBit, endBit } = call.options;
  const items = within(keys.readers[0] as Reader, extent);
  if (isOneNumber(keys)) return [{ items, order: checkOrder(call, items.type) }];
  if ((beginBit ?? endBit) !== undefined) {
    invalid(
      call,
      'beginBit and endBit pick bits of one unsigned key, but these keys have several parts.',
      'Leave them out.',
    );
  }
  return criteriaOf(call, keys, extent, 'descending', descending, true);
}

/** Gives the sorted keys, or with `values` the pairs. */
function sortItems(call: Call<AnySortOptions>, keys: SortKeys, values?: readonly [Movable]): never {
  const read = readMovable(call, 'keys', keys);
  const moved = values && readMovable(call, 'values', values[0], { keys: read });
  const extent = moved ?? read;
  const criteria = criteriaFor(call, read, extent);
  // The passes carry one array of values with the keys. Anything more is gathered.
  const isCarried = isOneNumber(read) && (!moved || kindOf(moved.shape) !== undefined);
  const inputs = { keys: isOneNumber(read) ? keys : undefined, values: isCarried ? values?.[0] : undefined } as Inputs;
  const { all, finish } = resultsOf(
    call,
    moved ? { keys: read.shape, values: moved.shape } : read.shape,
    call.options.out,
    {
      extent,
      inputs,
      overwritable: moved ? { keys: 'keys', values: 'values' } : 'keys',
    },
  );
  const [{ items, order }] = criteria as [Criterion];
  if (isCarried) {
    sortInto(call, order, { items, target: all[0] }, moved && { items: moved.readers[0] as Reader, target: all[1] });
  } else {
    // If the first key is a plain number, the last sort writes it out, and it need not be gathered.
    const sorted = Number(read.readers[0]?.type.kind === 'scalar');
    const rows = sortRows(call, criteria, call.scratch(u32, extent.capacity), sorted ? all[0] : undefined);
    gatherEach([...read.readers, ...(moved?.readers ?? [])].slice(sorted), rows, all.slice(sorted));
  }
  return finish(extent.count);
}

/**
 * Sorts by radix, stably. Floats order as in `Float32Array.prototype.sort`: −0 before +0, and NaN last. Keys keep
 * their bits. Structs and vectors order by their members in turn, and a list of keys by its keys.
 *
 * @example
 * sort(depths, { descending: true, out: depths });
 */
export function sort<const Keys extends SortKeys>(
  keys: Keys,
  options?: NoInfer<SortOptions<Keys, MovedOut<ExtentOf<Keys>, Keys>>>,
): Moved<ExtentOf<Keys>, Keys> {
  return run([keys], 'sort', options as AnySortOptions, SORT_OPTIONS, (call) => sortItems(call, keys));
}

/**
 * The indices that would sort the keys as `sort` does.
 *
 * @example
 * const nearestFirst = gather(sprites, argsort(depths));
 * const order = argsort([airline, delay], { descending: [false, true] });
 */
export function argsort<const Keys extends SortKeys>(
  keys: Keys,
  options?: NoInfer<SortOptions<Keys, OutFor<ExtentOf<Keys>, U32>>>,
): ResultFor<ExtentOf<Keys>, U32> {
  return run([keys], 'argsort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readMovable(call, 'keys', keys);
    const inputs = { keys: isOneNumber(extent) ? (keys as Input) : undefined };
    const result = arrayResult(call, u32, call.options.out, { extent, inputs, overwritable: 'keys' });
    const criteria = criteriaFor(call, extent, extent);
    const [{ items, order }] = criteria as [Criterion];
    if (inputs.keys) sortInto(call, order, { items }, { items: indexReader(extent), target: result });
    else sortRows(call, criteria, result.items);
    return result.finish(extent.count) as never;
  });
}

/**
 * Sorts the keys as `sort` does, and moves each value, or each row of some columns, with its key.
 *
 * @example
 * const { keys, values } = sortPairs(cell, { position, velocity });
 */
export function sortPairs<const Keys extends SortKeys, Values extends Input | Columns>(
  keys: Keys,
  values: Values,
  options?: NoInfer<SortOptions<Keys, PairsOut<Keys, Values>>>,
): PairsFor<Keys, Values> {
  return run([keys, values], 'sortPairs', options as AnySortOptions, SORT_OPTIONS, (call) =>
    sortItems(call, keys, [values]),
  );
}

import { type CallOptions, type DataType, type ScalarType, type U32, u32 } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { gatherReader, indexReader, type Reader, within } from '../collectives/reader.ts';
import { checkFlag, invalid } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { type Either, type Input, readInput, run } from '../common/input.ts';
import {
  arrayResult,
  arrayResults,
  type OutFor,
  type Outs,
  type Pairs,
  type ResultFor,
  type Target,
} from '../common/results.ts';
import { isPacked, NUMBERS, SCALARS, type Scalar } from '../common/types.ts';
import { writeItems } from '../move/write-items.ts';
import { radixSort } from './plan.ts';
import { digitsOfKeys, sortedOrder } from './ranks.ts';

/** A bit's number for unsigned keys, and not allowed for others. */
type BitFor<Keys extends Input> =
  Keys['type'] extends ScalarType<'u8' | 'u16' | 'u32' | 'u64'> ? number | undefined : undefined;

export interface SortOptions<Keys extends Input, Out> extends CallOptions {
  /** Largest first. Equal keys still keep their order, and NaN still comes last. */
  readonly descending?: boolean | undefined;
  /** The lowest bit of an unsigned key that counts. The default is 0. */
  readonly beginBit?: BitFor<Keys>;
  /** One past the highest bit of an unsigned key that counts. The default is its width. Each 8 bits cost one pass. */
  readonly endBit?: BitFor<Keys>;
  /** Receives the result. It may be the input itself, but may not overlap an input otherwise. */
  readonly out?: Out | undefined;
}

/** The result that has each of `Keys` with its one of `Values`. */
export type PairsFor<Keys extends Input, Values extends Input, Extent = Either<Keys, Values>> = Pairs<
  ResultFor<Extent, Keys['type']>,
  ResultFor<Extent, Values['type']>
>;

/** Where such a result goes. */
export type PairsOut<Keys extends Input, Values extends Input, Extent = Either<Keys, Values>> = Outs<{
  keys: OutFor<Extent, Keys['type']>;
  values: OutFor<Extent, Values['type']>;
}>;

export type AnySortOptions = SortOptions<Input<U32>, unknown>;

export const SORT_OPTIONS = ['out', 'descending', 'beginBit', 'endBit'] as const;

interface Order {
  readonly descending: boolean;
  readonly beginBit: number;
  readonly endBit: number;
}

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

/** Whether the passes can move these themselves. They can then also work in place. */
function movesDirectly(keys: Reader, values?: Reader): boolean {
  return NUMBERS.includes(keys.type.name) && !(values && isPacked(values.type));
}

/** Enqueues a sort of what has been checked. */
export function sortInto(
  call: Call,
  order: Order,
  keys: Reader,
  keysOut?: Target,
  values?: Reader,
  valuesOut?: Target,
): void {
  const { descending, beginBit, endBit } = order;
  if (movesDirectly(keys, values)) {
    const outputs = {
      keysOut: keysOut?.items,
      valuesOut: valuesOut?.items,
      inPlace: !!(keysOut?.inPlace || valuesOut?.inPlace),
    };
    radixSort(call, { order: { type: keys.type, descending }, beginBit, endBit, keys, values, ...outputs });
    return;
  }
  const indices = sortedOrder(call, digitsOfKeys(keys, descending, beginBit, endBit));
  if (keysOut) writeItems(call, gatherReader(keys, indices), keysOut.items);
  if (values && valuesOut) writeItems(call, gatherReader(values, indices), valuesOut.items);
}

/**
 * Sorts by radix, stably. Floats order as in `Float32Array.prototype.sort`: −0 before +0, and NaN last. Keys keep
 * their bits.
 */
export function sort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return run(keys, 'sort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const overwritable = movesDirectly(extent) ? 'keys' : undefined;
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys }, overwritable });
    sortInto(call, checkOrder(call, keys.type), extent, result);
    return result.finish(extent.count) as ResultFor<Keys, Keys['type']>;
  });
}

/** The indices that would sort the keys as `sort` does. */
export function argsort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, U32>>,
): ResultFor<Keys, U32> {
  return run(keys, 'argsort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const result = arrayResult(call, u32, call.options.out, { extent, inputs: { keys }, overwritable: 'keys' });
    sortInto(call, checkOrder(call, keys.type), extent, undefined, indexReader(extent), result);
    return result.finish(extent.count) as ResultFor<Keys, U32>;
  });
}

/** Sorts the keys as `sort` does, and moves each value with its key. */
export function sortPairs<Keys extends Input<Scalar>, Values extends Input>(
  keys: Keys,
  values: Values,
  options?: SortOptions<Keys, NoInfer<PairsOut<Keys, Values>>>,
): PairsFor<Keys, Values> {
  return run(keys, 'sortPairs', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const overwritable = movesDirectly(read.keys, read.values) ? { keys: 'keys', values: 'values' } : undefined;
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, {
      extent,
      inputs: { keys, values },
      overwritable,
    });
    sortInto(call, checkOrder(call, keys.type), within(read.keys, extent), targets.keys, read.values, targets.values);
    return finish(extent.count) as PairsFor<Keys, Values>;
  });
}

import { type CallOptions, type DataType, type ScalarType, type U32, u32 } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFlag, invalid } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import { isShort, sortShort } from '../merge/short-sort.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { bitsReader, indexReader, type Reader, within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor, type Target } from '../results/results.ts';
import { sortAnyLength } from './pieces.ts';
import { asWords } from './plan.ts';
import { type Order, rankLess } from './ranks.ts';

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

/** Enqueues a sort of what has been checked. */
function sortInto(
  call: Call<AnySortOptions>,
  keys: Reader,
  keysOut?: Target,
  values?: Reader,
  valuesOut?: Target,
): void {
  const order = checkOrder(call, keys.type);
  if (isShort(call, keys, values)) {
    sortShort(call, {
      less: rankLess(keys.type, order),
      keys: bitsReader(keys),
      values: values && bitsReader(values),
      keysOut: keysOut && asWords(keysOut.items),
      valuesOut: valuesOut && asWords(valuesOut.items),
    });
    return;
  }
  const out = { keys: keysOut?.items ?? call.scratch(keys.type, keys.capacity), values: valuesOut?.items };
  sortAnyLength(call, { order, keys, values, out, inPlace: !!(keysOut?.inPlace || valuesOut?.inPlace) });
}

/**
 * Sorts by radix, stably. Floats order as in `Float32Array.prototype.sort`: −0 before +0, and NaN last. Keys keep
 * their bits.
 */
export function sort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return run([keys], 'sort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys }, overwritable: 'keys' });
    sortInto(call, extent, result);
    return result.finish(extent.count) as ResultFor<Keys, Keys['type']>;
  });
}

/** The indices that would sort the keys as `sort` does. */
export function argsort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, U32>>,
): ResultFor<Keys, U32> {
  return run([keys], 'argsort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const result = arrayResult(call, u32, call.options.out, { extent, inputs: { keys }, overwritable: 'keys' });
    sortInto(call, extent, undefined, indexReader(extent), result);
    return result.finish(extent.count) as ResultFor<Keys, U32>;
  });
}

/** Sorts the keys as `sort` does, and moves each value with its key. */
export function sortPairs<Keys extends Input<Scalar>, Values extends Input>(
  keys: Keys,
  values: Values,
  options?: SortOptions<Keys, NoInfer<PairsOut<Keys, Values>>>,
): PairsFor<Keys, Values> {
  return run([keys, values], 'sortPairs', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const read = { keys: readInput(call, 'keys', keys, SCALARS), values: readInput(call, 'values', values) };
    const extent = sharedExtent(call, read);
    const types = { keys: keys.type, values: values.type };
    const { targets, finish } = arrayResults(call, types, call.options.out, {
      extent,
      inputs: { keys, values },
      overwritable: { keys: 'keys', values: 'values' },
    });
    sortInto(call, within(read.keys, extent), targets.keys, read.values, targets.values);
    return finish(extent.count) as never;
  });
}

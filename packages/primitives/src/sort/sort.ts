import { type CallOptions, type DataType, type ScalarType, type U32, u32 } from '@gridlaunch/launch-core';
import { type Call, describe } from '@gridlaunch/launch-core/abi';
import { checkFlag, invalid } from '../common/checks.ts';
import { sharedExtent } from '../common/extent.ts';
import { SCALARS, type Scalar } from '../common/types.ts';
import type { Order } from '../operators/ranks.ts';
import { type Input, readInput, run } from '../readers/input.ts';
import { indexReader, within } from '../readers/reader.ts';
import type { PairsFor, PairsOut } from '../results/results.ts';
import { arrayResult, arrayResults, type OutFor, type ResultFor } from '../results/results.ts';
import { sortInto } from './plan.ts';

/** A bit's number for unsigned keys, and not allowed for others. */
export type BitFor<Keys extends Input> =
  Keys['type'] extends ScalarType<'u8' | 'u16' | 'u32' | 'u64'> ? number | undefined : undefined;

export interface SortOptions<Keys extends Input, Out> extends CallOptions {
  /** Largest first. Equal keys still keep their order, and NaN still comes last. */
  readonly descending?: boolean | undefined;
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

/**
 * Sorts by radix, stably. Floats order as in `Float32Array.prototype.sort`: −0 before +0, and NaN last. Keys keep
 * their bits.
 *
 * @example
 * sort(depths, { descending: true, out: depths });
 */
export function sort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, Keys['type']>>,
): ResultFor<Keys, Keys['type']> {
  return run([keys], 'sort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const result = arrayResult(call, keys.type, call.options.out, { extent, inputs: { keys }, overwritable: 'keys' });
    sortInto(call, checkOrder(call, keys.type), { items: extent, target: result });
    return result.finish(extent.count) as ResultFor<Keys, Keys['type']>;
  });
}

/**
 * The indices that would sort the keys as `sort` does.
 *
 * @example
 * const nearestFirst = gather(sprites, argsort(depths));
 */
export function argsort<Keys extends Input<Scalar>>(
  keys: Keys,
  options?: SortOptions<Keys, OutFor<Keys, U32>>,
): ResultFor<Keys, U32> {
  return run([keys], 'argsort', options as AnySortOptions, SORT_OPTIONS, (call) => {
    const extent = readInput(call, 'keys', keys, SCALARS);
    const result = arrayResult(call, u32, call.options.out, { extent, inputs: { keys }, overwritable: 'keys' });
    sortInto(call, checkOrder(call, keys.type), { items: extent }, { items: indexReader(extent), target: result });
    return result.finish(extent.count) as ResultFor<Keys, U32>;
  });
}

/**
 * Sorts the keys as `sort` does, and moves each value with its key.
 *
 * @example
 * const { keys, values } = sortPairs(cells, particles);
 */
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
    sortInto(
      call,
      checkOrder(call, keys.type),
      { items: within(read.keys, extent), target: targets.keys },
      { items: read.values, target: targets.values },
    );
    return finish(extent.count) as never;
  });
}

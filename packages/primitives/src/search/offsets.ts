// The two usual ways to come by the n + 1 offsets that segmented algorithms take.
import { type DataType, type U32, u32 } from '@gridlaunch/launch-core';
import { checkWhole } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import { INTEGERS, type Integer } from '../common/types.ts';
import type { SumType } from '../operators/sums.ts';
import { checkInput, type Input, readerOf, readInput, run, type View } from '../readers/input.ts';
import { assumeSorted } from '../readers/preconditions.ts';
import { indexReader } from '../readers/reader.ts';
import type { ResultFor } from '../results/results.ts';
import { type MoveOptions, storeResult } from '../results/store-result.ts';
import { exclusiveSum } from '../scan/scan.ts';
import { applied } from '../views/applied.wgsl.ts';
import { makeView, type ViewKind } from '../views/view.ts';
import { countsThenZero, keysBelow, searchOrderOf } from './search.wgsl.ts';

const COUNTS_THEN_ZERO: ViewKind<[Input]> = { name: 'offsetsOf', reader: (counts) => countsThenZero(readerOf(counts)) };

/** The options of `offsetsOf`. */
export interface OffsetsOptions<I, Total extends DataType> extends MoveOptions<I, NoInfer<Total>> {
  /** The offsets' type. The default is `u32`, which segmented calls take. */
  readonly as?: Total | undefined;
  /** Lets a total that does not fit wrap around. */
  readonly wrap?: boolean | undefined;
}

/**
 * The n + 1 offsets of n segments that have these lengths and lie end to end: 0, and then the running totals. A negative
 * count fails the call with `outOfRange`, and a total that does not fit with `overflow`.
 *
 * @example
 * const totals = segmentedReduce(amount, offsetsOf(itemsPerOrder), ops.sum);
 */
export function offsetsOf<I extends Input<Integer>, Total extends SumType<U32> = U32>(
  counts: I,
  options?: OffsetsOptions<NoInfer<I>, Total>,
): ResultFor<I, NoInfer<Total>> {
  return run([counts], 'offsetsOf', options, ['out', 'as', 'wrap'], (call) => {
    checkInput(call, 'counts', counts, INTEGERS);
    const { out, as, wrap } = call.options;
    const padded: Input<U32> = makeView(call, COUNTS_THEN_ZERO, [counts]);
    return exclusiveSum(padded, { out, as, wrap } as never) as never;
  });
}

/**
 * The n + 1 offsets of the keys 0 to n − 1 among sorted keys: those equal to `k` lie from offset `k` up to offset `k + 1`.
 * Any other keys lie before the first offset, or from the last on.
 *
 * @example
 * const cellStart = keyOffsets(sort(cell), cellCount);
 */
export function keyOffsets(
  sortedKeys: Input<Integer>,
  n: number,
  options?: MoveOptions<View, U32>,
): ResultFor<View, U32> {
  return run([sortedKeys, n], 'keyOffsets', options, ['out'], (call) => {
    const keys = readInput(call, 'sortedKeys', sortedKeys, INTEGERS);
    const wanted = indexReader(fixedExtent(checkWhole(call, 'n', n, 0, 2 ** 32 - 2) + 1));
    const sorted = assumeSorted({ sortedKeys: keys }, searchOrderOf(call, keys.type, undefined));
    return storeResult(call, applied(wanted, u32, keysBelow(keys)), {}, undefined, sorted);
  });
}

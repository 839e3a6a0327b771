import { type DataType, type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call, LaunchDetails } from '@gridlaunch/launch-core/abi';
import { tilesOf } from '../collectives/tile.wgsl.ts';
import { fixedExtent, shorter } from '../common/extent.ts';
import { enclosed } from '../operators/compose.ts';
import type { TypedFold } from '../operators/monoid.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { writeItems } from '../passes/write-items.ts';
import { longestBound, piecesOf } from '../readers/pieces.ts';
import { indexedReader } from '../readers/reader.ts';
import { type Counting, countCode, finishedBinFn } from './count.wgsl.ts';
import { histogramPolicy, privateWords } from './policy.ts';

/** One dispatch for each piece, which adds to the counts. */
export function countInto(call: Call, name: string, counting: Counting, details?: LaunchDetails): void {
  const policy = histogramPolicy(call, counting.reader.type);
  for (const piece of piecesOf(counting.reader)) {
    const reader = piece.of(counting.reader);
    const workgroups = shorter(tilesOf(policy, reader), fixedExtent(policy.maxWorkgroups));
    const code = countCode(
      call.context,
      policy,
      privateWords(call, counting.counts.length),
      { ...counting, reader },
      piece.position(wgsl`index`),
    );
    const own = { ...(piece.begin === 0 && details), itemsPerThread: 4 * policy.quads };
    launch(call, name, gridOf(call, workgroups, policy.threads), code, own);
  }
}

/** Its `weight` is an `item` for the `fold`, which must be a sum of integers, or an exact one. */
export interface Summing extends Pick<Counting, 'reader' | 'binning' | 'weight'> {
  readonly item: DataType;
  readonly fold: TypedFold;
}

/** The most scratch that wide bins may take. More of them are summed a range at a time, in a pass for each. */
const MAX_SCRATCH_BYTES = 2 ** 26;

/** Sums that are wider than their results are taken in scratch, and finished from there. */
export function sumIntoBins(call: Call, summing: Summing, results: DeviceArray, details: LaunchDetails): void {
  const { reader, binning, item, fold } = summing;
  const { lift, finish } = enclosed(fold, item);
  const amount = fold.monoid.type;
  const weight = wgsl`${lift}(${summing.weight}, index)`;
  const countIn = (counts: DeviceArray, firstBin: number): void => {
    writeItems(
      call,
      indexedReader(u32, fixedExtent(counts.length), () => wgsl`0u`),
      counts,
    );
    countInto(call, 'countBins', { reader, binning, weight, amount, counts, firstBin }, firstBin ? undefined : details);
  };
  if (!fold.finish) {
    countIn(results.reinterpret(u32), 0);
    return;
  }
  const most = Math.min(longestBound(call.context, amount.stride), Math.floor(MAX_SCRATCH_BYTES / amount.stride));
  const words = amount.leaves.length;
  const scratch = call.scratch(u32, words * Math.min(most, results.length));
  const resultOf = finishedBinFn(scratch, amount, finish);
  for (let first = 0; first < results.length; first += most) {
    const part = results.subarray(first, Math.min(first + most, results.length));
    countIn(scratch.subarray(0, words * part.length), first);
    const finished = indexedReader(
      fold.bits ?? fold.type,
      fixedExtent(part.length),
      (bin) => wgsl`${resultOf}(${bin})`,
    );
    writeItems(call, finished, fold.bits ? part.reinterpret(fold.bits) : part);
  }
}

// A merge sort that leaves every item in its segment. Tiles are sorted in workgroup memory, which finishes the segments
// that lie within one. Only the others are then merged, each as often as its length needs.
import { type DeviceArray, type Fragment, type LaunchConfig, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { fixedExtent, shorter } from '../common/extent.ts';
import { mergePolicy } from '../merge/policy.ts';
import { movedReader, movedType, type Order, rankLess } from '../operators/ranks.ts';
import { gridOf, launch, launchEach } from '../passes/launch.ts';
import { stored } from '../passes/write-items.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { findCrossings } from './crossings.ts';
import { overwritten, type Storage, storeOrKeep } from './gaps.ts';
import { mergeSegmentsCode, type SegmentPass, splitSegmentsStatements } from './merge-tiles.wgsl.ts';
import { markSegments, type SegmentReader } from './segments.ts';
import { FENCE_BYTES, sortSegmentTilesCode } from './sort-tiles.wgsl.ts';

/** This many workgroups fill a large GPU several times over. */
const MAX_MERGING_WORKGROUPS = 4096;
/** The most items for a thread, which keeps a bit for each in one word to say whether a segment covers it. */
const MAX_ITEMS = 31;

/** What `origins` has for an item in no segment. */
export const IN_GAP = 2 ** 32 - 1;

export interface SegmentSort {
  readonly order: Order;
  readonly keys: Reader;
  readonly segments: SegmentReader;
  readonly keysOut: Storage;
  /** Receives for each place the index of the key that is now there. */
  readonly origins?: DeviceArray | undefined;
}

/** The arrays that one side of a pass reads or writes. */
interface Side {
  readonly keys: DeviceArray;
  readonly origins: DeviceArray | undefined;
}

/** The storage in the type that scalars are moved as. */
export function inBits({ items, given, held }: Storage): Storage {
  const type = movedType(items.type);
  const bits = items.reinterpret(type);
  return { items: bits, given: given === items ? bits : given?.reinterpret(type), held: held && movedReader(held) };
}

/** A segment with an odd number of merges to come starts in `spare`, so as to end in the outputs. */
function storeStatements(keys: Reader, target: Storage, last: Side, spare: Side): Fragment {
  const storeOrigin = ({ origins }: Side): Fragment =>
    origins
      ? wgsl`${bindArray(origins, 'output')}[index] = select(${u32(IN_GAP)}, first + tileOrigins[slot], isCovered(slot));`
      : wgsl``;
  return wgsl`
    let index = first + slot;
    if (hasOddMerges(index)) {
      ${bindArray(spare.keys, 'output')}[index] = x;
      ${storeOrigin(spare)}
    } else {
      ${storeOrKeep(target, keys, wgsl`isCovered(slot)`, wgsl`x`)}
      ${storeOrigin(last)}
    }`;
}

function mergePass(call: Call, shape: ExchangeShape, grid: LaunchConfig, pass: SegmentPass): void {
  const { tiles } = pass.crossings;
  launchEach(call, 'splitSegments', tiles, splitSegmentsStatements(shape, pass));
  launch(call, 'mergeSegments', grid, mergeSegmentsCode(call.context, shape, pass), { itemsPerThread: shape.items });
}

/** Enqueues a segmented sort, which can work in place. */
export function sortSegments(call: Call, job: SegmentSort): void {
  const { origins } = job;
  // Keys that are a view are stored first, since its arrays could take more bindings than the first kernel has left.
  const keys = job.keys.array ? movedReader(job.keys) : stored(call, movedReader(job.keys));
  const less = rankLess(job.keys.type, job.order);
  const { threads, items } = mergePolicy(call, keys.type, origins !== undefined, FENCE_BYTES);
  const shape = { threads, items: Math.min(items, MAX_ITEMS) };
  const marks = markSegments(call, job.segments, keys);
  const crossings = findCrossings(call, marks, keys, shape.threads * shape.items);
  // A row lies in at most one tile more than it could fill.
  const rowTiles = Math.ceil((job.segments.length ?? Infinity) / (shape.threads * shape.items)) + 1;
  const passes = Math.ceil(Math.log2(Math.max(1, Math.min(rowTiles, crossings.tiles.capacity))));

  const target = inBits(job.keysOut);
  const spareFor = ({ type, length }: DeviceArray): DeviceArray => call.scratch(type, passes > 0 ? length : 0);
  const last: Side = { keys: target.items, origins };
  const spare: Side = { keys: spareFor(last.keys), origins: origins && spareFor(origins) };
  const tileJob = { less, keys, tracked: origins !== undefined, store: storeStatements(keys, target, last, spare) };
  launch(
    call,
    'sortSegmentTiles',
    gridOf(call, crossings.tiles, shape.threads),
    sortSegmentTilesCode(call.context, shape, tileJob, marks, crossings),
    { overwrites: overwritten(target), itemsPerThread: shape.items },
  );

  const splits = call.scratch(u32, crossings.tiles.capacity);
  const grid = gridOf(call, shorter(crossings.tiles, fixedExtent(MAX_MERGING_WORKGROUPS)), shape.threads);
  for (let left = passes; left > 0; left--) {
    const [from, to] = left % 2 ? [spare, last] : [last, spare];
    const inputs = { keys: within(arrayReader(from.keys), keys), values: from.origins && arrayReader(from.origins) };
    mergePass(call, shape, grid, { less, ...inputs, keysOut: to.keys, valuesOut: to.origins, crossings, left, splits });
  }
}

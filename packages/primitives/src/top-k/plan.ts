// Top-k, of a whole input or of each of many ranges. Keys become ranks, of which the lowest are the best.
//
// - For a k of up to a few hundred, the keys are read about once. One pass stores the minimum of each 32 ranks, and
//   small ones add levels to that tree (minima.wgsl.ts). A workgroup for each range then descends it, and sifts each
//   level by the k-th minimum of the one above (descent.wgsl.ts). Short ranges need no tree.
// - Otherwise it is a radix select (Alabi and others, 2012), with a pass for each 11 bits (radix-select.ts).
import { type DeviceArray, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call, Precondition } from '@gridlaunch/launch-core/abi';
import { type Extent, fixedExtent, groupsOf } from '../common/extent.ts';
import { ranksOf } from '../operators/ranks.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { longestBound } from '../readers/pieces.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { traitsOf } from '../tuning/device.ts';
import { type DescentShape, descentCode, leastNodes, levelLength, type Ranges } from './descent.wgsl.ts';
import { findMinimaCode, NODE } from './minima.wgsl.ts';
import { selectByRadix } from './radix-select.ts';

/** Ranges, with the most items that one can have. */
export interface RangesToSearch extends Ranges {
  readonly longest: number;
  readonly preconditions?: readonly Precondition[];
}

/** With fewer ranges than this the GPU has cores to spare, so each range gets more threads. */
const FEW_RANGES = 512;
/** With no more than this, each range has a core to itself. */
const FEWEST_RANGES = 128;

/** Gives the shape of a descent, or nothing if its entries do not fit in workgroup memory or its tree in a binding. */
export function descentShape(
  { context }: Call,
  keys: Reader,
  ranges: Extent,
  wanted: Extent,
): DescentShape | undefined {
  const { maxThreads, workgroupBytes } = traitsOf(context);
  const rankBytes = Math.max(4, keys.type.size);
  const least = ranges.capacity < FEW_RANGES ? 512 : 64;
  let slots = Math.min(1024, Math.max(least, 2 ** Math.ceil(Math.log2(4 * wanted.capacity))));
  // An entry takes twice a rank's bytes, and half the slots have a word for a chosen node.
  while (slots * (2 * rankBytes + 2) + 256 > workgroupBytes) slots /= 2;
  if (2 * wanted.capacity > slots || keys.capacity > (NODE / 2) * longestBound(context, rankBytes)) return undefined;
  return { slots, threads: Math.min(ranges.capacity <= FEWEST_RANGES ? 2 * slots : slots / 2, maxThreads, 1024) };
}

function buildTree(call: Call, ranks: Reader, levels: number): DeviceArray {
  const lengths = Array.from({ length: levels }, (_, below) => levelLength(ranks.capacity, below + 1));
  const tree = call.scratch(
    ranks.type,
    lengths.reduce((sum, length) => sum + length, 0),
  );
  const threads = Math.min(1024 / ranks.type.size, traitsOf(call.context).maxThreads);
  let [below, start] = [ranks, 0];
  for (const length of lengths) {
    const minima = tree.subarray(start, start + length);
    const nodes = { ...below, capacity: Math.floor(below.capacity / NODE), count: wgsl`${below.count} / ${u32(NODE)}` };
    const grid = gridOf(call, groupsOf(nodes, threads), threads);
    launch(call, 'findMinima', grid, findMinimaCode(threads, below, minima), { itemsPerThread: NODE });
    below = within(arrayReader(minima), nodes);
    start += length;
  }
  return tree;
}

/** `wanted.capacity` places for each range, which start with the indices of its best keys, best first. */
export function bestInRanges(
  call: Call,
  shape: DescentShape,
  keys: Reader,
  ranges: RangesToSearch,
  wanted: Extent,
  smallest: boolean,
): DeviceArray {
  const ranks = ranksOf(keys, !smallest);
  let levels = 0;
  while (ranges.longest / NODE ** (levels + 1) >= leastNodes(wanted)) levels++;
  const tree = buildTree(call, ranks, levels);
  const found = call.scratch(u32, ranges.capacity * wanted.capacity);
  const code = descentCode(call.context, shape, { ranks, ranges, wanted, tree, levels, found });
  launch(call, 'descendTree', gridOf(call, ranges, shape.threads), code, { preconditions: ranges.preconditions });
  return found;
}

/** The indices of the best `wanted` keys, best first. */
export function bestIndices(call: Call, keys: Reader, wanted: Extent, smallest: boolean): Reader {
  const bounds = () => wgsl`let begin = 0u; let end = ${keys.count};`;
  const whole = { ...fixedExtent(1), bounds, longest: keys.capacity };
  const shape = descentShape(call, keys, whole, wanted);
  if (!shape) return selectByRadix(call, ranksOf(keys, !smallest), 8 * keys.type.size, wanted);
  return within(arrayReader(bestInRanges(call, shape, keys, whole, wanted, smallest)), wanted);
}

// Merge and merge sort, by merge path (Green, McColl and Bader, 2012). The output is cut into tiles. A search tells
// where in the two runs each tile's items begin (path.wgsl.ts), and a workgroup then merges those in its own memory.
//
// | Algorithm | Passes |
// |---|---|
// | Merge | `mergeTiles` |
// | Merge sort | `sortTiles`, then a merge of all pairs of runs for each doubling of their length |
// | A sort of a few thousand items | One workgroup does it all (short-sort.ts) |
import { type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { type Call, type LaunchDetails, type Precondition, unconfined } from '@gridlaunch/launch-core/abi';
import { deviceFn, wgsl } from '../common/bare.ts';
import { checkWhole } from '../common/checks.ts';
import { type Extent, fixedExtent, groupsOf, shorter } from '../common/extent.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { arrayReader, indexedReader, moving, type Reader, within } from '../readers/reader.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import {
  allPairsCode,
  MAX_TURNS,
  type MergeStep,
  mergeTilesCode,
  onePairCode,
  type RunsCode,
  sortTilesCode,
} from './merge.wgsl.ts';
import { loneMergePolicy, mergePolicy } from './policy.ts';

/** The live items of `a`, and then those of `b`. */
export function concatenated(call: Call, a: Reader, b: Reader): Reader {
  return moving([a, b], (a, b) => {
    const itemAt = deviceFn({
      name: 'itemAt',
      params: { position: u32 },
      returns: a.type,
      code: unconfined(wgsl`
      if (position < ${a.count}) { return ${a.item(wgsl`position`)}; }
      return ${b.item(wgsl`position - ${a.count}`)};`),
    });
    const capacity = checkWhole(call, 'the sum of the lengths', a.capacity + b.capacity);
    const extent = { capacity, count: wgsl`${a.count} + ${b.count}`, counted: a.counted || b.counted };
    return indexedReader(a.type, extent, (position) => wgsl`${itemAt}(${position})`);
  });
}

export function detailsOf({ items }: ExchangeShape, { keysOut, valuesOut }: MergeStep): LaunchDetails {
  return { overwrites: [keysOut, valuesOut].filter((array) => array !== undefined), itemsPerThread: items };
}

/** So many workgroups fill a large GPU. A multiple of it keeps the last ones from running alone. */
const WAVE = 512;

/** Gives what launches a merge, over a grid that all the merges of a sort share. */
function mergerFor(
  call: Call,
  shape: ExchangeShape,
  tiles: Extent,
): (step: MergeStep, runs: RunsCode, preconditions?: readonly Precondition[]) => void {
  const workgroups = shorter(tiles, fixedExtent(WAVE * Math.ceil(tiles.capacity / WAVE / MAX_TURNS)));
  const grid = gridOf(call, workgroups, shape.threads);
  return (step, runs, preconditions) => {
    const code = mergeTilesCode(call.context, shape, step, runs);
    launch(call, 'mergeTiles', grid, code, { ...detailsOf(shape, step), preconditions });
  };
}

/** Merges the first `width` keys with the rest. */
export function mergeInto(call: Call, step: MergeStep, width: Fragment, preconditions: readonly Precondition[]): void {
  const shape = loneMergePolicy(call, step.keys.type, step.values !== undefined);
  const tiles = groupsOf(step.keys, shape.threads * shape.items);
  mergerFor(call, shape, tiles)(step, onePairCode(step.keys, width), preconditions);
}

/** Sorts each tile, and then doubles the runs with each dispatch. The outputs may not be inputs. */
export function mergeSortInto(call: Call, job: MergeStep): void {
  const shape = mergePolicy(call, job.keys.type, job.values !== undefined);
  const tiles = groupsOf(job.keys, shape.threads * shape.items);
  const grid = gridOf(call, tiles, shape.threads);
  const merge = mergerFor(call, shape, tiles);
  const merges = Math.ceil(Math.log2(Math.max(1, tiles.capacity)));
  const spareFor = (array?: DeviceArray): DeviceArray | undefined =>
    array && call.scratch(array.type, merges > 0 ? array.length : 0);
  const spare = { keysOut: spareFor(job.keysOut), valuesOut: spareFor(job.valuesOut) };
  const readBack = (array?: DeviceArray): Reader | undefined => array && within(arrayReader(array), job.keys);

  // The data alternates between the spare arrays and the outputs, so as to end in the outputs.
  let step: MergeStep = { ...job, ...(merges % 2 ? spare : {}) };
  launch(call, 'sortTiles', grid, sortTilesCode(call.context, shape, step), detailsOf(shape, step));
  for (let pass = 0; pass < merges; pass++) {
    const inputs = { keys: readBack(step.keysOut) as Reader, values: readBack(step.valuesOut) };
    step = { ...job, ...inputs, ...((merges - pass) % 2 ? {} : spare) };
    merge(step, allPairsCode(step.keys, wgsl`${u32(shape.threads * shape.items * 2 ** pass)}`));
  }
}

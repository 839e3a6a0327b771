// The kernels of merge and merge sort. Keys move through workgroup memory. Values move once, from each key's origin.
import type { Context, DeviceArray, DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { exchangeCode } from '../collectives/exchange.wgsl.ts';
import { transposingLoader } from '../collectives/loaders.wgsl.ts';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import { type FencesCode, workgroupSortCode } from '../collectives/workgroup-sort.wgsl.ts';
import { transposingWriter } from '../collectives/writers.wgsl.ts';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { Reader } from '../readers/reader.ts';
import type { ExchangeShape } from '../tuning/policies.ts';
import { mergePathCode } from './path.wgsl.ts';

export interface MergeStep {
  readonly less: DeviceFn;
  readonly keys: Reader;
  readonly values?: Reader | undefined;
  /** Where the keys go. It is absent if only the values are wanted. */
  readonly keysOut?: DeviceArray | undefined;
  readonly valuesOut?: DeviceArray | undefined;
  /** An expression for where in the outputs the result starts. The default is 0. */
  readonly at?: Fragment | undefined;
}

/** Statements that store the tile's key `x`, at `slot`, and its value. They need `positionOf`. */
function storeStatements({ values, keysOut, valuesOut, at }: MergeStep): Fragment {
  const to = at ? wgsl`${at} + first + slot` : wgsl`first + slot`;
  const storeKey = keysOut ? wgsl`${bindArray(keysOut, 'output')}[${to}] = x;` : wgsl``;
  const origin = wgsl`positionOf(first, min(tileOrigins[slot], live - 1))`;
  const storeValue =
    values && valuesOut
      ? wgsl`let origin = ${origin}; ${bindArray(valuesOut, 'output')}[${to}] = ${values.item(wgsl`origin`)};`
      : wgsl``;
  return wgsl`${storeKey} ${storeValue}`;
}

/** How a tile's keys are ordered, and what becomes of them. */
export interface TileJob {
  readonly less: DeviceFn;
  readonly keys: Reader;
  /** Whether `tileOrigins` must record where each key came from. */
  readonly tracked: boolean;
  /** Statements of the key `x`, its `slot`, and the tile's `first` position. */
  readonly store: Fragment;
  readonly fences?: FencesCode;
}

function tileJobOf(step: MergeStep): TileJob {
  return { less: step.less, keys: step.keys, tracked: step.values !== undefined, store: storeStatements(step) };
}

/** Needs `positionOf(first, slot)`: where in the input the item is that a slot of the tile starts with. */
function tileCode(gpu: Context, shape: ExchangeShape, { less, keys, tracked, store, fences }: TileJob): Fragment {
  const exchange = exchangeCode(workgroupCode(gpu, shape.threads), shape, keys.type);
  return wgsl`
    ${workgroupSortCode(exchange, less, tracked, fences)}
    ${transposingLoader(exchange, keys.item(wgsl`positionOf(first, slot)`))}
    ${transposingWriter(exchange, store)}`;
}

/** Declares `sortTile(first, live)`, which leaves the tile ready for `storeTile(first, live)`. */
export function sortTileCode(gpu: Context, shape: ExchangeShape, job: TileJob): Fragment {
  return wgsl`
    ${tileCode(gpu, shape, job)}

    fn positionOf(first: u32, slot: u32) -> u32 { return first + slot; }

    fn sortTile(first: u32, live: u32) {
      loadTile(first, live);
      readTile();
      sortItems(live);
      workgroupBarrier();
      writeOrigins();
    }`;
}

export function sortTilesCode(gpu: Context, shape: ExchangeShape, step: MergeStep): Fragment {
  return wgsl`
    ${sortTileCode(gpu, shape, tileJobOf(step))}

    fn main(t: Thread) {
      enter(t);
      let first = t.workgroup * TILE;
      if (first >= ${step.keys.count}) { return; }
      let live = min(TILE, ${step.keys.count} - first);
      sortTile(first, live);
      storeTile(first, live);
    }`;
}

/** `runsAt(position)` gives the begin, middle and end of the two runs whose merge holds that position. */
export type RunsCode = Declares<'runsAt'>;

/** The first `width` items are merged with all the rest. */
export function onePairCode({ count }: Reader, width: Fragment): RunsCode {
  return wgsl`fn runsAt(position: u32) -> vec3u { return vec3(0, ${width}, ${count}); }` as RunsCode;
}

/** Each two runs of `width` items are merged. That must be whole tiles. */
export function allPairsCode({ count }: Reader, width: Fragment): RunsCode {
  return wgsl`
    fn runsAt(position: u32) -> vec3u {
      let begin = position / ${width} / 2 * 2 * ${width};
      let middle = begin + min(${width}, ${count} - begin);
      return vec3(begin, middle, middle + min(${width}, ${count} - middle));
    }` as RunsCode;
}

/**
 * With fewer searches than this, the time goes into waiting for loads and the memory is idle, so each search makes
 * several probes at once.
 */
const FEW_SPLITS = 2 ** 14;

/** Statements that find, for the tile `index`, how many items the earlier tiles take from the first of its runs. */
export function splitStatements(
  { threads, items }: ExchangeShape,
  { less, keys }: MergeStep,
  runs: RunsCode,
  splits: DeviceArray,
): Fragment {
  return wgsl`
    ${runs}
    ${mergePathCode(less, keys.item, splits.length <= FEW_SPLITS ? 3 : 1)}
    ${constants({ TILE: threads * items })}
    let runs = runsAt(index * TILE);
    ${bindArray(splits, 'output')}[index] = takenFromFirst(runs.x, runs.y, runs.z, index * TILE - runs.x);`;
}

/**
 * Declares `mergeTile(first, live, runs, taken, takenByEnd)`, which writes a part of the merge of two runs. The last two
 * say how many items the merge has taken from the first run, before the part and after it.
 */
export function mergeTileCode(gpu: Context, shape: ExchangeShape, step: MergeStep): Fragment {
  return wgsl`
    ${tileCode(gpu, shape, tileJobOf(step))}
    // The tile's parts of the two runs.
    var<private> beginA: u32;
    var<private> beginB: u32;
    var<private> lengthA: u32;

    fn positionOf(first: u32, slot: u32) -> u32 { return select(beginB + slot - lengthA, beginA + slot, slot < lengthA); }

    fn mergeTile(first: u32, live: u32, runs: vec3u, taken: u32, takenByEnd: u32) {
      beginA = runs.x + taken;
      beginB = runs.y + first - beginA;
      assert(taken <= takenByEnd && takenByEnd - taken <= live, "the comparison is no strict weak order, near item %u", first);
      // The length is clamped, so that a broken order cannot send a load outside the tile.
      lengthA = min(max(takenByEnd, taken) - taken, live);

      loadTile(first, live);
      mergeRuns(0, lengthA, live, TILE / 2);
      writeOrigins();
      storeTile(first, live);
    }`;
}

export function mergeTilesCode(
  gpu: Context,
  shape: ExchangeShape,
  step: MergeStep,
  runs: RunsCode,
  splits: DeviceArray,
): Fragment {
  return wgsl`
    ${mergeTileCode(gpu, shape, step)}
    ${runs}

    fn main(t: Thread) {
      enter(t);
      let first = t.workgroup * TILE;
      if (first >= ${step.keys.count}) { return; }
      let runs = runsAt(first);
      let live = min(TILE, runs.z - first);
      var takenByEnd = runs.y - runs.x;
      if (first + live < runs.z) { takenByEnd = ${splits}[t.workgroup + 1]; }
      mergeTile(first, live, runs, ${splits}[t.workgroup], takenByEnd);
    }`;
}

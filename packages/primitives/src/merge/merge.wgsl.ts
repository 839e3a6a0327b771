// The kernels of merge and merge sort. Keys move through workgroup memory. Values move once, from each key's origin.
import type { Context, DeviceArray, DeviceFn, Fragment } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { type ExchangeCode, exchangeCode } from '../collectives/exchange.wgsl.ts';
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
function tileCode(gpu: Context, shape: ExchangeShape, { less, keys, tracked, store, fences }: TileJob): ExchangeCode {
  const exchange = exchangeCode(workgroupCode(gpu, shape.threads), shape, keys.type);
  return wgsl`
    ${workgroupSortCode(exchange, less, tracked, fences)}
    ${transposingWriter(exchange, store)}` as ExchangeCode;
}

/** Declares `sortTile(first, live)`, which leaves the tile ready for `storeTile(first, live)`. */
export function sortTileCode(gpu: Context, shape: ExchangeShape, job: TileJob): Fragment {
  return wgsl`
    ${transposingLoader(tileCode(gpu, shape, job), job.keys.item(wgsl`first + slot`))}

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
 * Declares the steps that merge one tile. `partOf(first, live, runs, taken, takenByEnd)` is the `Part` of the merge of two
 * runs that the tile holds. The last two say how many items the merge has taken from the first run, before the part and
 * after it. `fetchPart` starts to load a part, `stagePart` waits for it, and `mergePart` writes it out.
 */
export function mergeTileCode(gpu: Context, shape: ExchangeShape, step: MergeStep): Fragment {
  return wgsl`
    ${tileCode(gpu, shape, tileJobOf(step))}
    struct Part { first: u32, live: u32, beginA: u32, beginB: u32, lengthA: u32 }
    var<private> staged: Part;
    var<private> fetched: Own;

    fn partOf(first: u32, live: u32, runs: vec3u, taken: u32, takenByEnd: u32) -> Part {
      assert(taken <= takenByEnd && takenByEnd - taken <= live, "the comparison is no strict weak order, near item %u", first);
      // The length is clamped, so that a broken order cannot send a load outside the tile.
      return Part(first, live, runs.x + taken, runs.y + first - runs.x - taken, min(max(takenByEnd, taken) - taken, live));
    }

    fn positionIn(part: Part, slot: u32) -> u32 { return select(part.beginB - part.lengthA, part.beginA, slot < part.lengthA) + slot; }
    fn positionOf(first: u32, slot: u32) -> u32 { return positionIn(staged, slot); }

    fn fetchPart(part: Part) {
      for (var round = 0u; round < ITEMS; round++) {
        let position = positionIn(part, min(round * THREADS + thread, part.live - 1));
        fetched[round] = ${step.keys.item(wgsl`position`)};
      }
    }

    fn stagePart(part: Part) {
      staged = part;
      workgroupBarrier();
      for (var round = 0u; round < ITEMS; round++) { tileItems[round * THREADS + thread % THREADS] = fetched[round]; }
      workgroupBarrier();
    }

    fn mergePart(part: Part) {
      mergeRuns(0, part.lengthA, part.live, TILE / 2);
      writeOrigins();
      storeTile(part.first, part.live);
    }`;
}

/** The most tiles that a workgroup can merge. It has one split more. */
export const MAX_TURNS = 63;

/**
 * A workgroup takes consecutive tiles. Its threads first search for where each begins. It then loads
 * each tile while it merges the one before.
 */
export function mergeTilesCode(gpu: Context, shape: ExchangeShape, step: MergeStep, runs: RunsCode): Fragment {
  const { count, item } = step.keys;
  return wgsl`
    ${mergeTileCode(gpu, shape, step)}
    ${runs}
    ${mergePathCode(step.less, item)}
    ${constants({ MAX_TURNS })}
    // For each tile, how many items the earlier ones take from the first of its runs.
    var<workgroup> splits: array<u32, MAX_TURNS + 1>;

    fn partAt(tile: u32, turn: u32) -> Part {
      let first = tile * TILE;
      let runs = runsAt(first);
      let live = min(TILE, runs.z - first);
      return partOf(first, live, runs, splits[turn], select(runs.y - runs.x, splits[turn + 1], first + live < runs.z));
    }

    fn main(t: Thread) {
      enter(t);
      let tiles = ${count} / TILE + u32(${count} % TILE > 0);
      let share = tiles / t.workgroupCount.x;
      let extra = tiles % t.workgroupCount.x;
      let begin = t.workgroup * share + min(t.workgroup, extra);
      let turns = share + u32(t.workgroup < extra);
      if (turns == 0) { return; }
      for (var turn = thread; turn < min(turns + 1, tiles - begin); turn += THREADS) {
        let first = (begin + turn) * TILE;
        let runs = runsAt(first);
        splits[turn] = takenFromFirst(runs.x, runs.y, runs.z, first - runs.x);
      }
      workgroupBarrier();
      var next: Part;
      for (var turn = 0u; turn <= turns; turn++) {
        let part = next;
        if (turn > 0) { stagePart(part); }
        if (turn < turns) {
          next = partAt(begin + turn, turn);
          fetchPart(next);
        }
        if (turn > 0) { mergePart(part); }
      }
    }`;
}

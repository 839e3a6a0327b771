// Counts the digits of every pass in one reading of the keys.
import {
  atomic,
  type Context,
  defineKernel,
  type Fragment,
  type Kernel,
  u32,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { stripedLoader } from '../collectives/loaders.wgsl.ts';
import { tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import { remembered } from '../tuning/remembered.ts';
import { type KeyOrder, rankCode, stateLayoutCode } from './digits.wgsl.ts';

function countingCode(gpu: Context, { threads }: TileShape): Fragment {
  return wgsl`
    ${workgroupCode(gpu, threads)}
    ${stateLayoutCode()}
    var<workgroup> counts: array<atomic<u32>, MAX_PASSES * RADIX>;

    fn count(key: u32, place: u32) {
      atomicAdd(&counts[place % MAX_PASSES * RADIX + ((rankOf(key) >> shifts[place]) & masks[place]) % RADIX], 1);
    }

    fn countWholeTile(tile: u32) {
      loadTile(tile);
      for (var place = 0u; place < MAX_PASSES; place++) {
        if (place >= passes) { break; }
        for (var round = 0u; round < QUADS; round++) {
          for (var item = 0u; item < 4; item++) { count(items[4 * round + item], place); }
        }
      }
    }

    fn main(t: Thread) {
      enter(t);
      let whole = itemCount() / TILE;
      for (var tile = t.workgroup; tile < whole; tile += t.workgroupCount.x) { countWholeTile(tile); }
      for (var index = whole * TILE + t.workgroup * THREADS + thread; index < itemCount(); index += t.threadCount) {
        let key = keyAt(index);
        for (var place = 0u; place < passes; place++) { count(key, place); }
      }
      workgroupBarrier();
      for (var bin = thread; bin < passes * RADIX; bin += THREADS) {
        let found = atomicLoad(&counts[bin]);
        if (found > 0) { atomicAdd(&state[COUNTS_AT + bin], found); }
      }
    }`;
}

const PARAMS = { state: atomic(u32), passes: u32, shifts: vec(u32, 4), masks: vec(u32, 4) };

/** `shape` is the same in each call on one device. */
export function histogramKernel(gpu: Context, shape: TileShape, keys: Reader, order: KeyOrder): Kernel {
  const code = wgsl`
    ${remembered(gpu, 'countDigits', () => countingCode(gpu, shape))}
    ${stripedLoader(tileGridCode(workgroupCode(gpu, shape.threads), shape, keys))}
    ${rankCode(order)}
    fn keyAt(index: u32) -> u32 { return ${keys.item(wgsl`index`)}; }`;
  return defineKernel({ name: 'countDigits', params: PARAMS, code });
}

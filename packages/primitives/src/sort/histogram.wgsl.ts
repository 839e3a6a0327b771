// Counts the digits of every pass in one reading of the keys.
import { atomic, type Context, defineKernel, type Kernel, u32, vec, wgsl } from '@gridlaunch/launch-core';
import type { Reader } from '../collectives/reader.ts';
import { type TileShape, tileGridCode } from '../collectives/tile.wgsl.ts';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import { type KeyOrder, rankCode, stateLayoutCode } from './digits.wgsl.ts';

export function histogramKernel(gpu: Context, shape: TileShape, keys: Reader, order: KeyOrder): Kernel {
  const code = wgsl`
    ${workgroupCode(gpu, shape.threads)}
    ${tileGridCode(shape, keys)}
    ${stateLayoutCode()}
    ${rankCode(order)}
    var<workgroup> counts: array<atomic<u32>, MAX_PASSES * RADIX>;

    fn count(key: u32) {
      let digits = (vec4(rankOf(key)) >> shifts) & masks;
      for (var place = 0u; place < MAX_PASSES; place++) {
        if (place < passes) { atomicAdd(&counts[place * RADIX + digits[place] % RADIX], 1); }
      }
    }

    fn main(t: Thread) {
      enter(t);
      for (var tile = t.workgroup; tile < tileCount(); tile += t.workgroupCount.x) {
        var quads: array<Items, QUADS>;
        for (var round = 0u; round < QUADS; round++) { quads[round] = loadItems(tile, round); }
        for (var round = 0u; round < QUADS; round++) {
          for (var item = 0u; item < 4; item++) {
            if (4 * quadIndex(tile, round) + item < itemCount()) { count(quads[round][item]); }
          }
        }
      }
      workgroupBarrier();
      for (var bin = thread; bin < passes * RADIX; bin += THREADS) {
        let found = atomicLoad(&counts[bin]);
        if (found > 0) { atomicAdd(&state[COUNTS_AT + bin], found); }
      }
    }`;
  const params = { state: atomic(u32), passes: u32, shifts: vec(u32, 4), masks: vec(u32, 4) };
  return defineKernel({ name: 'countDigits', params, code });
}

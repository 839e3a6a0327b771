// The ranking that assumes nothing of the device. It takes one key for each thread at a time. Threads with one digit
// find each other through bit masks in workgroup memory, as a ballot would, but at any subgroup size or none.

import type { Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import type { PassTileCode } from './pass-tile.wgsl.ts';

/** Declares `scatterCarefully(first, live)`. */
export function carefulScatterCode(passTile: PassTileCode): Fragment {
  return wgsl`
    ${passTile}

    // Before this is called, digitOffsets must hold where the tile's first key of each digit goes.
    fn scatterCarefully(first: u32, live: u32) {
      for (var word = thread; word < MASK_ROWS * RADIX; word += THREADS) { atomicStore(&stage[word], 0); }
      workgroupBarrier();
      let row = thread / 32;
      let bit = 1u << (thread % 32);
      for (var done = 0u; done < live; done += THREADS) {
        let isLive = done + thread < live;
        let index = first + min(done + thread, live - 1);
        let digit = digitAt(index);
        if (isLive) { atomicOr(&stage[row * RADIX + digit], bit); }
        workgroupBarrier();
        var to = atomicLoad(&digitOffsets[digit]) + countOneBits(atomicLoad(&stage[row * RADIX + digit]) & (bit - 1));
        for (var earlier = 0u; earlier < row; earlier++) { to += countOneBits(atomicLoad(&stage[earlier * RADIX + digit])); }
        workgroupBarrier();
        if (isLive) {
          atomicXor(&stage[row * RADIX + digit], bit);
          atomicAdd(&digitOffsets[digit], 1);
          moveItem(index, to);
        }
      }
    }`;
}

// One level of the tree of minima: the lowest rank of each whole node of 32 ranks below.
import { type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import { quadOf, type Reader } from '../readers/reader.ts';

export const NODE_BITS = 5;
export const NODE = 2 ** NODE_BITS;

/** A thread stores one node. The ranks pass through workgroup memory, so that neighbouring threads load neighbours. */
export function findMinimaCode(threads: number, below: Reader, minima: DeviceArray): Fragment {
  return wgsl`
    ${constants({ THREADS: threads, QUADS: NODE / 4 })}
    alias Rank = ${below.type};
    var<workgroup> quadMinima: array<Rank, THREADS * QUADS>;

    fn lower(a: Rank, b: Rank) -> Rank { return ${below.type.size === 8 ? wgsl`select(a, b, u64Less(b, a))` : wgsl`min(a, b)`}; }

    fn main(t: Thread) {
      let nodes = ${below.count} / (4 * QUADS);
      let first = t.workgroup * THREADS;
      if (first >= nodes) { return; }
      let thread = t.local % THREADS;
      var loaded: array<Rank, QUADS>;
      for (var round = 0u; round < QUADS; round++) {
        let quad = min(first * QUADS + round * THREADS + thread, nodes * QUADS - 1);
        let ranks = ${quadOf(below)};
        loaded[round] = lower(lower(ranks[0], ranks[1]), lower(ranks[2], ranks[3]));
      }
      for (var round = 0u; round < QUADS; round++) { quadMinima[round * THREADS + thread] = loaded[round]; }
      workgroupBarrier();
      var lowest = ~Rank();
      // Threads start at different quads of their nodes, which keeps them clear of each other's banks.
      for (var step = 0u; step < QUADS; step++) { lowest = lower(lowest, quadMinima[thread * QUADS + (step + thread / 4) % QUADS]); }
      if (first + thread < nodes) { ${bindArray(minima, 'output')}[first + thread] = lowest; }
    }`;
}

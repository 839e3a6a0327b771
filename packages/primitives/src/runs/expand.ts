// Spreads ranges of any lengths evenly over the threads: they take the positions that the ranges have end to end.

import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call, LaunchDetails } from '@gridlaunch/launch-core/abi';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { constants } from '../common/constants.ts';
import { type Extent, groupsOf } from '../common/extent.ts';
import { monoid } from '../operators/monoid.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { arrayReader, mapReader, type Reader, within } from '../readers/reader.ts';
import { scanInto } from '../scan/plan.ts';
import { traitsOf } from '../tuning/device.ts';

const ROUNDS = 16;

export interface Expansion {
  /** Where each range ends. */
  readonly ends: Reader;
  /** An expression for where the last does. It stops at the largest u32. */
  readonly total: Fragment;
}

/** A negative length counts as zero. */
export function layOut(call: Call, lengths: Reader): Expansion {
  // The total loads an item even where there is none.
  const items = call.scratch(u32, Math.max(1, lengths.capacity));
  const reader = mapReader(lengths, u32, (x) => wgsl`u32(max(${x}, 0))`);
  scanInto(
    call,
    { reader, fold: { monoid: monoid(u32, wgsl`0`, wgsl`a + min(b, ~a)`) }, inclusive: true },
    items,
    true,
  );
  const ends = within(arrayReader(items), lengths);
  return { ends, total: wgsl`select(0, ${ends.item(wgsl`max(${ends.count}, 1) - 1`)}, ${ends.count} > 0)` };
}

/** Runs `statements` for each `position`, with its `range` and its `offset` in that. Returns how many there are. */
export function expand(
  call: Call,
  name: string,
  { ends, total }: Expansion,
  capacity: number,
  statements: Fragment,
  details: LaunchDetails,
): Extent {
  const threads = Math.min(128, traitsOf(call.context).maxThreads);
  const positions = { capacity, count: wgsl`min(${total}, ${u32(capacity)})`, counted: true };
  const code = wgsl`
    ${constants({ THREADS: threads, TILE: threads * ROUNDS })}

    fn rangeOf(position: u32, first: u32, last: u32) -> u32 {
      ${bisectStatements(wgsl`first`, wgsl`last`, ends.item, wgsl`item <= position`)}
      return low;
    }

    fn main(t: Thread) {
      let begin = t.workgroup * TILE;
      if (begin >= ${positions.count}) { return; }
      let end = begin + min(TILE, ${positions.count} - begin);
      // Each position is then sought only among the ranges of its tile.
      var range = rangeOf(begin, 0, ${ends.count} - 1);
      let last = rangeOf(end - 1, range, ${ends.count} - 1);
      for (var position = begin + t.local; position < end; position += THREADS) {
        range = rangeOf(position, range, last);
        assert(position < ${ends.item(wgsl`range`)}, "position %u is past the end of range %u", position, range);
        let offset = position - select(0, ${ends.item(wgsl`max(range, 1) - 1`)}, range > 0);
        ${statements}
      }
    }`;
  launch(call, name, gridOf(call, groupsOf(positions, threads * ROUNDS), threads), code, {
    ...details,
    itemsPerThread: ROUNDS,
  });
  return positions;
}

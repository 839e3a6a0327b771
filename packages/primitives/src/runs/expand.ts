// Spreads ranges of any lengths evenly over the threads: they take the positions that the ranges have end to end.

import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import type { Call, LaunchDetails } from '@gridlaunch/launch-core/abi';
import { type Extent, groupsOf } from '../common/extent.ts';
import { gridOf, launch } from '../passes/launch.ts';
import { arrayReader, type Reader, within } from '../readers/reader.ts';
import { scanInto } from '../scan/plan.ts';
import { traitsOf } from '../tuning/device.ts';
import { expandCode, lengthsFold } from './expand.wgsl.ts';

const ROUNDS = 16;

export interface Expansion {
  /** Where each range ends. */
  readonly ends: Reader;
  /** An expression for where the last range ends. It saturates at the largest u32. */
  readonly total: Fragment;
}

/** Lays the ranges end to end, by a scan of their lengths. A negative length raises `outOfRange`. */
export function layOut(call: Call, lengths: Reader): Expansion {
  // The array has at least one item, since the expression for the total loads one even if there is none.
  const items = call.scratch(u32, Math.max(1, lengths.capacity));
  scanInto(call, { reader: lengths, fold: lengthsFold(lengths), inclusive: true }, items, true);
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
  const code = expandCode(threads, threads * ROUNDS, ends, positions, statements);
  launch(call, name, gridOf(call, groupsOf(positions, threads * ROUNDS), threads), code, {
    ...details,
    itemsPerThread: ROUNDS,
  });
  return positions;
}

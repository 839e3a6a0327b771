import type { Context } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { tuningOf } from '../tuning/overrides.ts';

export type ThreadCode = Declares<'THREADS' | 'thread' | 'enter'>;

/**
 * What every collective builds on: `THREADS`, and the `thread` that `enter(t)` sets at the start of `main`.
 *
 * Hot code indexes workgroup memory by `thread % THREADS`, worked out in the same function. Dawn then sees that the
 * index is in range. Otherwise it clamps each one, which takes a register and two instructions.
 */
export function threadCode(gpu: Context, threads: number): ThreadCode {
  return wgsl`
    ${constants({ THREADS: threads, SCRAMBLE: tuningOf(gpu).faults?.scrambleLanes ? 5 : 1 })}
    var<private> thread: u32;

    fn enter(t: Thread) {
      thread = select(t.local * SCRAMBLE % THREADS, t.local, SCRAMBLE == 1);
    }` as ThreadCode;
}

export type WorkgroupCode = ThreadCode & Declares<'workgroupBroadcast' | 'workgroupMax'>;

/** Adds the ways for threads to agree on a word. */
export function workgroupCode(gpu: Context, threads: number): WorkgroupCode {
  return wgsl`
    ${threadCode(gpu, threads)}
    var<workgroup> highest: atomic<u32>;
    var<workgroup> announcement: u32;

    // Every thread gets thread 0's value. WGSL counts the result as uniform, so it may guard barriers.
    fn workgroupBroadcast(value: u32) -> u32 {
      if (thread == 0) { announcement = value; }
      return workgroupUniformLoad(&announcement);
    }

    // Gives every thread the largest value. The result is uniform too. It is cheap when most values are zero.
    fn workgroupMax(value: u32) -> u32 {
      if (value != 0) { atomicMax(&highest, value); }
      workgroupBarrier();
      var result = 0u;
      if (thread == 0) { result = atomicExchange(&highest, 0); }
      return workgroupBroadcast(result);
    }` as WorkgroupCode;
}

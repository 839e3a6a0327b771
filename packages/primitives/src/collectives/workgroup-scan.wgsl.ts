// The one workgroup scan. Threads form rows; each row is scanned, and each thread then adds up the earlier rows.
import type { Context, DataType, Fragment } from '@gridlaunch/launch-core';
import { wgsl } from '../common/bare.ts';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { Monoid, MonoidCode } from '../operators/monoid.ts';
import { powerOfTwoBelow, traitsOf } from '../tuning/device.ts';
import { type WorkgroupCode, workgroupCode } from './workgroup.wgsl.ts';

export type WorkgroupScanCode = WorkgroupCode &
  MonoidCode &
  Declares<'workgroupScan' | 'Scanned' | 'threadValues' | 'IS_STAND_IN'>;

function rowsBySubgroup({ leaves }: DataType): Fragment {
  const shuffles = leaves.map(({ path }) => `moved${path} = subgroupShuffleUp(value${path}, distance);`);
  return wgsl`
    // This becomes 0 or the number of threads. The fallback loops up to it, since a constant bound would get that loop
    // unrolled, at a cost in registers.
    var<workgroup> misplaced: atomic<u32>;

    fn shuffleUp(value: Value, distance: u32) -> Value {
      var moved: Value;
      ${wgsl.raw(shuffles.join(' '))}
      return moved;
    }

    fn scanRow(value: Value) -> Value {
      let lane = thread % LANES;
      // WGSL does not promise that consecutive threads are consecutive lanes. The salt is there because an
      // inactive lane is likely to give zero.
      const SALT = 0x5bd1e995u;
      let neighbour = subgroupShuffleUp(thread + SALT, 1u);
      if (lane > 0 && (laneId() < lane || neighbour != thread + SALT - 1)) { atomicStore(&misplaced, THREADS); }

      var through = value;
      const STEPS = firstLeadingBit(LANES);
      for (var step = 0u; step < STEPS; step++) {
        let distance = 1u << step;
        let earlier = shuffleUp(through, distance);
        if (lane >= distance) { through = combine(earlier, through); }
      }
      let before = shuffleUp(through, 1);
      if (lane == 0) { return identity(); }
      return before;
    }

    fn misplacedThreads() -> u32 { return atomicLoad(&misplaced); }`;
}

function rowsByMemory(): Fragment {
  return wgsl`
    fn scanRow(value: Value) -> Value {
      workgroupBarrier();
      return foldThreads(thread - thread % LANES, thread);
    }

    fn misplacedThreads() -> u32 { return 0; }`;
}

/**
 * All threads must call `workgroupScan(value)` together. It uses workgroup memory for at most
 * one and a half values a thread.
 */
export function workgroupScanCode(
  gpu: Context,
  threads: number,
  monoid: Monoid,
  isStandIn = wgsl`false`,
): WorkgroupScanCode {
  const { subgroups, lanes } = traitsOf(gpu);
  return wgsl`
    ${workgroupCode(gpu, threads)}
    ${monoid.code}
    ${constants({ LANES: subgroups ? Math.min(lanes, threads) : powerOfTwoBelow(Math.sqrt(threads)) })}
    ${subgroups ? rowsBySubgroup(monoid.type) : rowsByMemory()}
    const IS_STAND_IN = ${isStandIn};
    var<workgroup> threadValues: array<Value, THREADS>;
    var<workgroup> rowTotals: array<Value, THREADS / LANES>;

    struct Scanned {
      // The values of the earlier threads, combined in order.
      before: Value,
      total: Value,
    }

    fn foldThreads(begin: u32, end: u32) -> Value {
      var folded = identity();
      for (var other = begin; other < end; other++) { folded = combine(folded, threadValues[other]); }
      return folded;
    }

    fn workgroupScan(value: Value) -> Scanned {
      threadValues[thread] = value;
      var inRow: Value;
      if (!IS_STAND_IN) {
        inRow = scanRow(value);
        if (thread % LANES == LANES - 1) { rowTotals[thread / LANES] = combine(inRow, value); }
      }
      workgroupBarrier();

      var scanned = Scanned(identity(), identity());
      // A stand-in always takes the slow way. Its count depends on the thread, so that the loop is not unrolled.
      let count = select(misplacedThreads(), max(THREADS, thread), IS_STAND_IN);
      if (count == 0 && !IS_STAND_IN) {
        for (var row = 0u; row < THREADS / LANES; row++) {
          if (row == thread / LANES) { scanned.before = scanned.total; }
          scanned.total = combine(scanned.total, rowTotals[row]);
        }
        scanned.before = combine(scanned.before, inRow);
      } else {
        scanned = Scanned(foldThreads(0, thread), foldThreads(0, count));
      }
      workgroupBarrier();
      return scanned;
    }` as WorkgroupScanCode;
}

// The kernels that number groups. groups.ts describes them.
import { type DeviceArray, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, raiseFn, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { BuiltTable } from './hash-table.ts';
import type { Grid } from './striding.ts';

/** A place with this bit is a group's number, and not a slot. `NONE` has it too, and is no live group. */
export const NUMBERED = 2 ** 31;

export interface Ranking extends BuiltTable {
  readonly rows: Fragment;
  /** For each workgroup, the number of marks in its stretch. */
  readonly subtotals: DeviceArray;
  /** Receives, for each word of marks, the number of marks before it. */
  readonly ranks: DeviceArray;
  /** Receives as many first rows as it has room for, and `groups` their number. */
  readonly firstRows: DeviceArray;
  readonly groups: DeviceArray;
}

/** Each workgroup takes a stretch of the marks. One launch counts them, and a second then numbers the first rows. */
export function rankCode({ threads }: Grid, job: Ranking, step: 'count' | 'number'): Fragment {
  const subtotals = bindArray(job.subtotals, 'inout');
  const room = u32(job.firstRows.length);
  const tooMany = raiseFn('capacityExceeded', u32, 'there are more groups than maxGroups.', 'Raise maxGroups.');
  return wgsl`
    ${constants({ THREADS: threads, NUMBERED })}
    const ROW = min(16, THREADS);
    var<workgroup> earlier: atomic<u32>;
    var<workgroup> tileMarks: array<u32, THREADS>;
    var<workgroup> rowTotals: array<u32, THREADS / ROW>;
    var<workgroup> tileRanks: array<u32, THREADS>;

    // This gives the number of marks before the thread's, and that in the tile. The general scan takes longer to compile.
    fn scanMarks(thread: u32, marks: u32) -> vec2u {
      tileMarks[thread] = marks;
      workgroupBarrier();
      var sums = vec2u();
      for (var other = thread - thread % ROW; other < thread; other++) { sums.x += countOneBits(tileMarks[other]); }
      if (thread % ROW == ROW - 1) { rowTotals[thread / ROW] = sums.x + countOneBits(marks); }
      workgroupBarrier();
      for (var row = 0u; row < THREADS / ROW; row++) { sums += vec2(u32(row < thread / ROW), 1) * rowTotals[row]; }
      return sums;
    }

    // Neighbouring threads take neighbouring rows, so that their stores coalesce where groups are many.
    fn numberFirstRows(thread: u32, begin: u32, rows: u32) {
      for (var at = thread; at < min(32 * THREADS, rows - begin); at += THREADS) {
        let marks = tileMarks[at / 32 % THREADS];
        let bit = 1u << (at % 32);
        let group = tileRanks[at / 32 % THREADS] + countOneBits(marks & (bit - 1));
        if ((marks & bit) != 0) {
          ${bindArray(job.places, 'inout')}[begin + at] = group | NUMBERED;
          if (group < ${room}) { ${bindArray(job.firstRows, 'output')}[group] = begin + at; }
        }
      }
    }

    fn main(t: Thread) {
      let thread = t.local;
      let rows = ${job.rows};
      let words = (rows + 31) / 32;
      let stretch = (words + t.workgroupCount.x * THREADS - 1) / (t.workgroupCount.x * THREADS) * THREADS;
      let numbers = ${u32(Number(step === 'number'))} != 0;
      var sum = 0u;
      for (var other = thread; other < select(0, t.workgroup, numbers); other += THREADS) { sum += ${subtotals}[other]; }
      if (sum != 0) { atomicAdd(&earlier, sum); }
      workgroupBarrier();
      var total = atomicLoad(&earlier);

      for (var begin = t.workgroup * stretch; begin < min((t.workgroup + 1) * stretch, words); begin += THREADS) {
        let word = begin + thread;
        let marks = select(0, ${job.marks}[min(word, words - 1)], word < words);
        let sums = scanMarks(thread, marks);
        tileRanks[thread] = total + sums.x;
        workgroupBarrier();
        if (numbers && sums.y > 0) {
          if (word < words) { ${bindArray(job.ranks, 'output')}[word] = total + sums.x; }
          numberFirstRows(thread, 32 * begin, rows);
        }
        total += sums.y;
        workgroupBarrier();
      }
      if (thread == 0 && !numbers) { ${subtotals}[t.workgroup] = total; }
      if (thread == 0 && numbers && t.workgroup + 1 == t.workgroupCount.x) {
        if (total > ${room}) { ${tooMany}(total); }
        ${bindArray(job.groups, 'output')}[0] = min(total, ${room});
      }
    }`;
}

/** A function that gives the group of a row from its place, once the `slots` hold their groups' numbers. */
export function groupAtFn(slots: DeviceArray): DeviceFn {
  // Past the last row, a place may be anything.
  const code = wgsl`
    ${constants({ NUMBERED })}
    let isNumbered = place >= NUMBERED;
    return select(${slots}[select(min(place, countOf(${slots}) - 1), 0, isNumbered)], place - NUMBERED, isNumbered);`;
  return deviceFn({ name: 'groupAt', params: { place: u32 }, returns: u32, code: unconfined(code) });
}

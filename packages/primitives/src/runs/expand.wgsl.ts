import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bisectStatements } from '../collectives/bisect.wgsl.ts';
import { constants } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import { outOfRange } from '../common/out-of-range.wgsl.ts';
import { type Fold, monoid } from '../operators/monoid.ts';
import { isSigned } from '../operators/words.wgsl.ts';
import type { Reader } from '../readers/reader.ts';

/** Adds lengths, and stops at the largest u32. A negative one fails the call. */
export function lengthsFold({ type }: Reader): Fold {
  const sums = monoid(u32, wgsl`0`, wgsl`a + min(b, ~a)`);
  if (!isSigned(type)) return { monoid: sums };
  const refuse = outOfRange(type, 'Pass counts of 0 or more.', 'the count at position {position} is {index}.');
  const code = wgsl`
    fn lengthOf(x: i32, index: u32) -> u32 {
      if (x < 0) { ${refuse}(index, x); }
      return u32(max(x, 0));
    }`;
  return { monoid: sums, lift: wgsl`${code} lengthOf(x, index)` };
}

/** A workgroup of `threads` takes a `tile` of the positions, and runs `statements` for each. */
export function expandCode(
  threads: number,
  tile: number,
  ends: Reader,
  positions: Extent,
  statements: Fragment,
): Fragment {
  return wgsl`
    ${constants({ THREADS: threads, TILE: tile })}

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
}

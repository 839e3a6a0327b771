// Reduces short rows in one dispatch. A team of threads takes each row. Each thread folds a few of the quads that the
// row touches, and the team's totals are then added in pairs, in workgroup memory.
import { type Context, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { tileFoldCode } from '../collectives/tile.wgsl.ts';
import { constants } from '../common/constants.ts';
import type { Fold } from '../operators/monoid.ts';
import type { Reader } from '../readers/reader.ts';
import type { TileShape } from '../tuning/policies.ts';
import type { SegmentReader } from './segments.ts';

export interface RowShape extends TileShape {
  /** A team has 2^teamBits threads. */
  readonly teamBits: number;
}

/** `store` is statements of a segment's `index`, its `begin` and `end`, and its `total`. */
export function reduceRowsCode(
  gpu: Context,
  shape: RowShape,
  items: Reader,
  rows: SegmentReader,
  fold: Fold,
  store: Fragment,
): Fragment {
  const teamBits = u32(shape.teamBits);
  return wgsl`
    ${tileFoldCode(gpu, shape, items, fold)}
    ${constants({ COMMUTES: fold.monoid.commutative })}

    // Neighbouring threads take neighbouring quads if the order is free, which makes their loads coalesce.
    fn ownQuad(begin: u32, lane: u32, round: u32) -> u32 {
      return begin / 4 + select(lane * QUADS + round, (round << ${teamBits}) + lane, COMMUTES);
    }

    fn foldOwnQuads(begin: u32, end: u32, lane: u32) -> Value {
      var quads: array<array<Item, 4>, QUADS>;
      for (var round = 0u; round < QUADS; round++) { quads[round] = quadAt(min(ownQuad(begin, lane, round), (end - 1) / 4)); }
      var total = identity();
      for (var round = 0u; round < QUADS; round++) {
        for (var item = 0u; item < 4; item++) {
          let index = 4 * ownQuad(begin, lane, round) + item;
          if (index - begin < end - begin) { total = combine(total, liftLive(quads[round][item], index)); }
        }
      }
      return total;
    }

    fn main(t: Thread) {
      enter(t);
      let team = 1u << ${teamBits};
      let lane = thread & (team - 1);
      let index = t.workgroup * (THREADS >> ${teamBits}) + (thread >> ${teamBits});
      var range = vec2u();
      if (index < ${rows.count}) {
        ${rows.bounds(wgsl`index`)}
        range = vec2(begin, end);
      }
      var total = identity();
      if (range.x < range.y) { total = foldOwnQuads(range.x, range.y, lane); }
      for (var distance = 1u; distance < team; distance *= 2) {
        let place = lane & (2 * distance - 1);
        if (place == distance) { threadValues[thread % THREADS] = total; }
        workgroupBarrier();
        if (place == 0) { total = combine(total, threadValues[(thread + distance) % THREADS]); }
      }
      if (lane == 0 && index < ${rows.count}) {
        let begin = range.x;
        let end = range.y;
        ${store}
      }
    }`;
}

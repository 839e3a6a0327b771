// The range of the ranks. A key's digits are those of its distance from the lowest rank, and place 0 has the highest
// 8 bits that any distance has. So keys that lie close together have few digits, wherever they lie.
import { type Context, type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bareList, bindArray } from '@gridlaunch/launch-core/abi';
import { workgroupScanCode } from '../../collectives/workgroup-scan.wgsl.ts';
import { wgsl } from '../../common/bare.ts';
import { monoid } from '../../operators/monoid.ts';
import type { Reader } from '../../readers/reader.ts';

/** Each workgroup stores the range that spans its share of `ranges`. A range is its lowest rank, and then its highest. */
export function findRangeCode(gpu: Context, threads: number, ranges: Reader, found: DeviceArray): Fragment {
  const spanning = wgsl`vec4(select(a.xy, b.xy, u64Less(b.xy, a.xy)), select(a.zw, b.zw, u64Less(a.zw, b.zw)))`;
  return wgsl`
    ${workgroupScanCode(gpu, threads, monoid(bareList('vec', u32, 4), wgsl`vec4u(~0u, ~0u, 0, 0)`, spanning))}

    fn main(t: Thread) {
      enter(t);
      var range = identity();
      for (var first = t.workgroup * 4 * THREADS + thread; first < ${ranges.count}; first += 4 * t.threadCount) {
        for (var round = 0u; round < 4; round++) {
          let index = min(first + round * THREADS, ${ranges.count} - 1);
          range = combine(range, ${ranges.item(wgsl`index`)});
        }
      }
      range = workgroupScan(range).total;
      if (thread == 0) { ${bindArray(found, 'output')}[t.workgroup] = range; }
    }`;
}

export function distanceCode(): Fragment {
  return wgsl`
    fn distanceFrom(lowest: vec2u, rank: vec2u) -> vec2u { return rank - lowest - vec2(0, u32(rank.x < lowest.x)); }

    // The 32 bits from the bit at shift on.
    fn bitsFrom(shift: u32, distance: vec2u) -> u32 {
      let factor = select(0, 1u << ((32 - shift) % 32), shift - 1 < 31);
      return (select(distance.x, distance.y, shift >= 32) >> (shift % 32)) + distance.y * factor;
    }`;
}

/** Declares how digits follow from `range`, which is an expression. */
export function placesCode(range: Fragment): Fragment {
  return wgsl`
    ${distanceCode()}
    fn lowestRank() -> vec2u { return ${range}.xy; }
    fn distanceOf(rank: vec2u) -> vec2u { return distanceFrom(lowestRank(), rank); }

    fn distanceBits() -> u32 {
      let zeros = countLeadingZeros(distanceOf(${range}.zw));
      return 64 - zeros.y - select(0, zeros.x, zeros.y == 32);
    }

    fn placeCount() -> u32 { return max(1, (distanceBits() + 7) / 8); }
    // The last digit may share bits with the one before, which does no harm.
    fn shiftOf(place: u32) -> u32 { return u32(max(0, i32(distanceBits() - 8 * place) - 8)); }

    // The bits of the digits up to a place. Keys that agree in them are in one bucket.
    fn prefixMask(place: u32) -> vec2u {
      let high = ~0u << (shiftOf(place) % 32);
      return select(vec2(high, ~0u), vec2(0, high), shiftOf(place) >= 32);
    }`;
}

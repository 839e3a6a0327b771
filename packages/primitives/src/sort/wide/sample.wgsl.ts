// Estimates how crowded the buckets would be after a sort by the digits up to each place. Of s keys that are drawn at
// random from n, about s² b / 2n pairs share a bucket, if the average key's bucket holds b.
import type { DeviceArray, Fragment } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../../common/bare.ts';
import { constants } from '../../common/constants.ts';
import type { Reader } from '../../readers/reader.ts';
import { placesCode } from './range.wgsl.ts';

/** Only this many places are sampled, since after them too few passes are left to save. */
export const SAMPLED_PLACES = 6;
/** One key in so many is drawn, and as many more, up to a bound. */
const [SAMPLE_STEP, MOST_SAMPLES] = [2048, 2 ** 15];

/** The words of `tallies`: the pairs that were found for each place, and then a hash table of buckets. */
export function tallyWords(keys: number): number {
  return SAMPLED_PLACES * (1 + 2 * Math.min(MOST_SAMPLES, Math.floor(keys / SAMPLE_STEP) + SAMPLE_STEP));
}

/** Declares `mostPairs()`, past which a place's buckets are too crowded. */
export function mostPairsCode({ count }: Reader, maxBucket: Fragment): Fragment {
  return wgsl`
    ${constants({ SAMPLED_PLACES, SAMPLE_STEP, MOST_SAMPLES })}
    fn sampleCount() -> u32 { return min(MOST_SAMPLES, ${count} / SAMPLE_STEP + SAMPLE_STEP); }
    fn mostPairs() -> u32 { return u32(f32(sampleCount()) * f32(sampleCount() * ${maxBucket}) / f32(2 * ${count} + 1)); }`;
}

export function sampleCode(ranks: Reader, range: Fragment, mostPairs: Fragment, array: DeviceArray): Fragment {
  const tallies = bindArray(array, 'atomic');
  return wgsl`
    ${placesCode(range)}
    ${mostPairs}
    // A bucket that the sample hits this often may hold thousands of keys, however small the others are.
    const MOST_HITS = 5u;

    fn mixed(word: u32) -> u32 {
      let x = (word ^ (word >> 15)) * 0x2c1b3c6d;
      let y = (x ^ (x >> 12)) * 0x297a2d39;
      return y ^ (y >> 15);
    }

    // Counts a hit on a bucket, and gives the earlier ones. A word of the table has part of a hash over 8 bits of count.
    fn addHit(hash: u32) -> u32 {
      let mark = (hash | 1) << 8;
      for (var probe = 0u; probe < 8; probe++) {
        let slot = SAMPLED_PLACES + mixed(hash + probe) % (2 * SAMPLED_PLACES * sampleCount());
        let old = atomicCompareExchangeWeak(&${tallies}[slot], 0, mark).old_value;
        if (old == 0 || (old ^ mark) < 256) { return atomicAdd(&${tallies}[slot], 1) % 256; }
      }
      return 0;
    }

    fn main(t: Thread) {
      let place = t.workgroup % SAMPLED_PLACES;
      if (${ranks.count} == 0 || place + 2 >= placeCount()) { return; }
      let first = t.workgroup / SAMPLED_PLACES * t.workgroupSize.x + t.local;
      for (var sample = first; sample < sampleCount(); sample += t.threadCount / SAMPLED_PLACES) {
        let index = mixed(sample) % ${ranks.count};
        let prefix = distanceOf(${ranks.item(wgsl`index`)}) & prefixMask(place);
        if (atomicLoad(&${tallies}[place]) > mostPairs()) { return; }
        let hits = addHit(mixed(mixed(prefix.x + place) ^ prefix.y));
        if (hits > 0) { atomicAdd(&${tallies}[place], select(hits, mostPairs() + 1, hits >= MOST_HITS)); }
      }
    }`;
}

// Keys of 64 bits. Eight passes are seldom needed: a few of the highest digits mostly leave each key among a handful of
// others, and one more kernel finishes those buckets in workgroup memory. This is the hybrid of Stehle and Jacobsen
// (2017), but with its top digits sorted lowest first, which keeps it stable. The device decides all of it:
//
// 1. It finds the keys' range, and takes their digits from that.
// 2. A sample tells how many digits leave small buckets.
// 3. The histogram tells which digits vary at all.
// 4. One thread schedules the passes: those of the top digits, or for crowded keys those of all digits that vary.
// 5. The passes run, and the buckets are finished. If one proves too large, more passes sort by all digits.
//
// A short input would not repay the first two, so it takes a pass for each of its bytes that varies.
import { type DeviceArray, type Fragment, u32 } from '@gridlaunch/launch-core';
import { bareList, type Call } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../../common/bare.ts';
import { type Extent, groupsOf } from '../../common/extent.ts';
import { rankType, windowFn } from '../../operators/ranks.ts';
import { gridOf, launch, launchOneThread } from '../../passes/launch.ts';
import { zeroedScratch } from '../../passes/zeroed.ts';
import { arrayReader, mapReader, type Reader } from '../../readers/reader.ts';
import { traitsOf } from '../../tuning/device.ts';
import { tuningOf } from '../../tuning/overrides.ts';
import { type Columns, countDigits, launchSteps, type SortJob, type Step } from '../passes.ts';
import { sortPolicy } from '../policy.ts';
import { finishBucketsCode, MARGIN } from './finish.wgsl.ts';
import { findRangeCode, placesCode } from './range.wgsl.ts';
import { mostPairsCode, SAMPLED_PLACES, sampleCode, tallyWords } from './sample.wgsl.ts';
import {
  ALL_STEPS,
  FALLBACK,
  recordsCode,
  scheduledDigitsCode,
  scheduleStatements,
  WHOLE_STEPS,
} from './schedule.wgsl.ts';

/** Enough workgroups to fill a large GPU. */
const RANGE_WORKGROUPS = 1024;
/** A workgroup finishes this many tiles, so that few are started in vain when there are no buckets. */
const FINISH_TURNS = 4;
/** The sample's workgroups for each place. More would only wait for each other's atomics where keys are crowded. */
const SAMPLE_WORKGROUPS = 40;

/** Gives an array of one range. Each workgroup spans its share of the ranks, and then one spans their ranges. */
function findRange(call: Call, ranks: Reader, threads: number): DeviceArray {
  const span = (ranges: Reader, workgroups: number): DeviceArray => {
    const found = call.scratch(ranges.type, workgroups);
    const code = findRangeCode(call.context, threads, ranges, found);
    launch(call, 'findRange', { workgroups, workgroupSize: threads }, code);
    return found;
  };
  const ofEach = mapReader(ranks, bareList('vec', u32, 4), (rank) => wgsl`${rank}.xyxy`);
  const shares = span(ofEach, Math.min(RANGE_WORKGROUPS, Math.ceil(ranks.capacity / threads / 16)));
  return span(arrayReader(shares), 1);
}

/** Gives the schedule's `isEnough`. */
function sampleBuckets(call: Call, ranks: Reader, range: Fragment, threads: number): Fragment {
  const gpu = call.context;
  const tallies = zeroedScratch(call, tallyWords(ranks.capacity));
  const mostPairs = mostPairsCode(ranks, wgsl`${u32(sortPolicy(gpu, 'wide').maxBucket)}`);
  if (!tuningOf(gpu).faults?.blindSample) {
    const grid = { workgroups: SAMPLED_PLACES * SAMPLE_WORKGROUPS, workgroupSize: threads };
    launch(call, 'sampleBuckets', grid, sampleCode(ranks, range, mostPairs, tallies));
  }
  return wgsl`${mostPairs} (place < SAMPLED_PLACES && place + 2 < placeCount() && ${tallies}[place] <= mostPairs())`;
}

/** As many workgroups as `all`, if the device finds that they are `needed`. */
function onlyIf(needed: Fragment, all: Extent): Extent {
  return { capacity: all.capacity, count: wgsl`select(0, ${all.count}, ${needed})`, counted: true };
}

export function sortWide(call: Call, job: SortJob, spare: Columns): void {
  const { keys, out, inPlace } = job;
  const threads = Math.min(256, traitsOf(call.context).maxThreads);
  const rank = windowFn(job.keyType, job.order);
  const ranks = mapReader(keys, rankType(job.keyType), (key) => wgsl`${rank}(${key})`);
  const isHybrid = keys.capacity >= sortPolicy(call.context, 'wide').minHybridLength;
  const range = isHybrid ? wgsl`${findRange(call, ranks, threads)}[0]` : wgsl`vec4u(0, 0, ~0u, ~0u)`;
  const isEnough = isHybrid ? sampleBuckets(call, ranks, range, threads) : wgsl`false`;
  const state = countDigits(call, job, {
    ranks: mapReader(ranks, ranks.type, (each) => wgsl`distanceOf(${each})`),
    places: wgsl`${placesCode(range)} placeCount()`,
    digit: wgsl`bitsFrom(shiftOf(place), rank)`,
  });
  const bucketMask = call.scratch(ranks.type, 1);
  launchOneThread(call, 'schedulePasses', scheduleStatements({ range, state, bucketMask, isEnough, inPlace }));

  // The steps read and write as the table in schedule.wgsl.ts has it.
  const steps = Array.from({ length: isHybrid ? ALL_STEPS : WHOLE_STEPS }, (_, step): Step => {
    const [from, to] = step % 2 === Number(step < 2) ? [out, spare] : [spare, out];
    const isScheduled = wgsl`${recordsCode()} isScheduled(${state}[recordOf(${u32(step)})])`;
    return { step, from: step < 2 ? undefined : from, to, workgroups: (all) => onlyIf(isScheduled, all) };
  });
  const digits = scheduledDigitsCode(wgsl`${rank}(key)`);
  launchSteps(call, job, digits, state, steps.slice(Number(inPlace), FALLBACK));
  if (isHybrid) {
    const shape = { threads, items: 4 };
    const tiles = onlyIf(
      wgsl`any(${bucketMask}[0] != vec2u())`,
      groupsOf(keys, FINISH_TURNS * (shape.threads * shape.items - 2 * MARGIN)),
    );
    const to = job.dropsKeys ? { values: out.values } : out;
    const code = finishBucketsCode(shape, { range, state, bucketMask, rank, count: keys.count, from: spare, to });
    launch(call, 'finishBuckets', gridOf(call, tiles, shape.threads), code, { itemsPerThread: shape.items });
  }
  launchSteps(call, job, digits, state, steps.slice(FALLBACK));
}

import type { Context } from '@gridlaunch/launch-core';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { SortPolicy } from '../tuning/policies.ts';
import { RADIX } from './state.wgsl.ts';

const POLICY = { threads: 512, keys: 22, window: 8, spins: 256, minHybridLength: 2 ** 22, maxBucket: 10 };

/** A bound on the number of cores, which is more than any GPU has. */
const CORES = 256;

/**
 * The tile on a software adapter, which compiles a pass sooner if a thread has fewer keys. A smaller tile would break
 * the bound on scratch.
 */
const SOFTWARE_TILE = 768;

/** What a pass moves: whole 32-bit keys alone, keys of 64 bits, or anything else. */
export type PassKind = 'bare' | 'wide' | 'tagged';

/** No more 64-bit keys than these fit in a thread's registers. */
const WIDE = { keys: 18 };
/** In less workgroup memory, fewer rows of counters make up for a smaller tile. Pairs need the threads more. */
const BARE_IN_LESS = { threads: 256, keys: 29 };

/** `savesScratch` asks for full tiles on software too, since each tile has a row of statuses. */
export function sortPolicy(gpu: Context, kind: PassKind, savesScratch = false): SortPolicy {
  const { lanes, maxThreads, workgroupBytes, coreBytes, zeroesSerially, isSoftware } = traitsOf(gpu);
  const wanted = {
    ...POLICY,
    ...(kind === 'wide' && WIDE),
    ...(kind === 'bare' && workgroupBytes < (coreBytes ?? 0) && BARE_IN_LESS),
    rowLanes: lanes,
    // Workgroups take turns at the tiles if they are dear to start, or if one fills a core, which then has no other to
    // run during its waits.
    maxWorkgroups: zeroesSerially || (coreBytes && coreBytes < 2 * workgroupBytes) ? CORES : undefined,
    ...tuningOf(gpu).sort,
  };
  // What the digit offsets and the workgroup scan leave for a tile's keys, or before that for its counters.
  const stageWords = (threads: number): number => workgroupBytes / 4 - RADIX - 1.25 * threads - 64;
  let threads = Math.min(wanted.threads, maxThreads);
  while ((threads / Math.min(wanted.rowLanes, 32)) * RADIX > stageWords(threads)) threads /= 2;
  const mostKeys = isSoftware && !savesScratch && !tuningOf(gpu).sort?.keys ? SOFTWARE_TILE : Infinity;
  const keys = Math.min(wanted.keys, Math.floor(Math.min(stageWords(threads), mostKeys) / threads));
  return { ...wanted, threads, keys, rowLanes: Math.min(wanted.rowLanes, threads) };
}

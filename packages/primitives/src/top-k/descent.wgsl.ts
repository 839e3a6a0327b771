// One workgroup finds the k lowest ranks of a range, from the top of the tree of minima down. At each level they can
// only be under the k lowest nodes of the level above, or at the range's two ends, which no node above covers.
import { type Context, type DeviceArray, type Fragment, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { workgroupCode } from '../collectives/workgroup.wgsl.ts';
import { constants } from '../common/constants.ts';
import type { Extent } from '../common/extent.ts';
import type { Reader } from '../readers/reader.ts';
import { NODE, NODE_BITS } from './minima.wgsl.ts';

/** The ranges to search. The extent is the number of ranges. */
export interface Ranges extends Extent {
  /** Statements that declare `begin` and `end` for a range. */
  bounds(range: Fragment): Fragment;
}

export interface DescentShape {
  readonly threads: number;
  /** How many entries workgroup memory holds: a power of two, and at least twice k. */
  readonly slots: number;
}

export interface Descent {
  readonly ranks: Reader;
  readonly ranges: Ranges;
  readonly wanted: Extent;
  /** The tree's levels, one after the other from the lowest. Each has `levelLength` places. */
  readonly tree: DeviceArray;
  readonly levels: number;
  /** Receives each range's indices, lowest rank first, from a multiple of `wanted.capacity` on. */
  readonly found: DeviceArray;
}

/** Gives the room that a level takes. It is rounded up, so that each level starts at a whole quad. */
export function levelLength(ranks: number, level: number): number {
  return Math.floor(ranks / NODE ** level / 4) * 4 + 4;
}

/** A range's descent starts at the highest level that has so many nodes of it. */
export function leastNodes(wanted: Extent): number {
  return Math.max(NODE, 2 * wanted.capacity);
}

/** Declares `entries` and `sortEntries(count)`. An entry is a position and then a rank, as one long number. */
function entriesCode(workgroup: Fragment, slots: number, { type }: Reader): Fragment {
  const isLower = type.size === 8 ? wgsl`(a.z < b.z) | ((a.z == b.z) & u64Less(a.xy, b.xy))` : wgsl`u64Less(a, b)`;
  return wgsl`
    ${workgroup}
    ${constants({ SLOTS: slots })}
    alias Entry = ${vec(u32, type.size === 8 ? 3 : 2)};
    var<workgroup> entries: array<Entry, SLOTS>;

    fn isLower(a: Entry, b: Entry) -> bool { return ${isLower}; }

    // A bitonic sort. All its comparisons put the lower entry first, so those with a slot past the count can be left out.
    fn sortByNetwork(count: u32) {
      const SIZES = firstLeadingBit(SLOTS);
      const ROUNDS = max(1, SLOTS / 2 / THREADS);
      for (var size = 0u; size < SIZES; size++) {
        if (1u << size >= count) { break; }
        var stride = 1u << size;
        var flip = 2 * stride - 1;
        for (var step = 0u; step < SIZES; step++) {
          for (var round = 0u; round < ROUNDS; round++) {
            let pair = round * THREADS + thread;
            let low = 2 * pair - (pair & (stride - 1));
            let high = low ^ flip;
            if (high < count) {
              let a = entries[low % SLOTS];
              let b = entries[high % SLOTS];
              if (isLower(b, a)) {
                entries[low % SLOTS] = b;
                entries[high % SLOTS] = a;
              }
            }
          }
          workgroupBarrier();
          stride /= 2;
          flip = stride;
          if (stride == 0) { break; }
        }
      }
    }

    // Each thread counts the entries below its own. That is more work than the network's, but has fewer waits.
    fn sortByCounting(count: u32) {
      let own = entries[thread % SLOTS];
      var place = 0u;
      if (thread < count) {
        var other = 0u;
        for (; other + 8 <= count; other += 8) {
          for (var step = 0u; step < 8; step++) { place += u32(isLower(entries[other % SLOTS / 8 * 8 + step], own)); }
        }
        for (; other < count; other++) { place += u32(isLower(entries[other % SLOTS], own)); }
      }
      workgroupBarrier();
      if (thread < count) { entries[place] = own; }
      workgroupBarrier();
    }

    fn sortEntries(count: u32) {
      if (count <= min(THREADS, 256)) { sortByCounting(count); } else { sortByNetwork(count); }
    }`;
}

export function descentCode(gpu: Context, { threads, slots }: DescentShape, job: Descent): Fragment {
  const { ranks, ranges, wanted, tree } = job;
  return wgsl`
    ${entriesCode(workgroupCode(gpu, threads), slots, ranks)}
    ${constants({ NODE, NODE_BITS, LOADS: threads > 512 ? 2 : 8 })}
    // So many threads seed the threshold. More seeds would take longer to sort.
    const SEEDS = min(THREADS, SLOTS / 2);
    var<workgroup> passed: atomic<u32>;
    // The positions of the lowest nodes of the level above.
    var<workgroup> chosen: array<u32, SLOTS / 2>;
    // No entry above this threshold can be among the k lowest.
    var<private> threshold: Entry;

    // The candidates of a level are the chosen nodes' children, and then the range's nodes on both sides of a gap.
    struct Level { number: u32, children: u32, nodes: vec2u, gap: vec2u }

    fn candidateCount(level: Level) -> u32 { return level.children + level.nodes.y - level.nodes.x - (level.gap.y - level.gap.x); }

    fn positionOf(level: Level, candidate: u32) -> u32 {
      if (candidate < level.children) { return chosen[candidate / NODE % (SLOTS / 2)] * NODE + candidate % NODE; }
      let position = level.nodes.x + candidate - level.children;
      return position + select(0, level.gap.y - level.gap.x, position >= level.gap.x);
    }

    fn loadCandidates(level: Level, start: u32, first: u32, stride: u32) -> array<Entry, LOADS> {
      var loaded: array<Entry, LOADS>;
      var positions: array<u32, LOADS>;
      for (var load = 0u; load < LOADS; load++) { positions[load] = positionOf(level, min(first + load * stride, candidateCount(level) - 1)); }
      if (level.number == 0) {
        for (var load = 0u; load < LOADS; load++) { loaded[load] = Entry(positions[load], ${ranks.item(wgsl`positions[load]`)}); }
      } else {
        for (var load = 0u; load < LOADS; load++) { loaded[load] = Entry(positions[load], ${tree}[start + positions[load]]); }
      }
      return loaded;
    }

    // Puts into entries the candidates that pass the threshold, as far as they fit, and gives how many passed. To seed
    // the threshold, it takes each thread's lowest candidate instead.
    fn sift(level: Level, seeds: bool) -> u32 {
      var start = 0u;
      for (var below = 1u; below < level.number; below++) { start += (${u32(ranks.capacity)} >> (NODE_BITS * below)) / 4 * 4 + 4; }
      var lowest = ~Entry();
      let stride = select(THREADS, SEEDS, seeds);
      for (var first = thread; first < candidateCount(level) && thread < stride; first += LOADS * stride) {
        let loaded = loadCandidates(level, start, first, stride);
        for (var load = 0u; load < LOADS; load++) {
          let entry = loaded[load];
          let isLive = first + load * stride < candidateCount(level);
          if (seeds) {
            lowest = select(lowest, entry, isLive & isLower(entry, lowest));
          } else if (isLive & !isLower(threshold, entry)) {
            let slot = atomicAdd(&passed, 1);
            if (slot < SLOTS) { entries[slot] = entry; }
          }
        }
      }
      if (seeds && thread < SEEDS) { entries[thread] = lowest; }
      workgroupBarrier();
      var count = min(SEEDS, candidateCount(level));
      if (thread == 0 && !seeds) { count = atomicExchange(&passed, 0); }
      return workgroupBroadcast(count);
    }

    // The nodes that lie wholly in the range.
    fn nodesOf(begin: u32, end: u32, level: u32) -> vec2u {
      let shift = NODE_BITS * level;
      return vec2((begin >> shift) + u32(begin % (1u << shift) > 0), end >> shift);
    }

    fn main(t: Thread) {
      enter(t);
      if (t.workgroup >= ${ranges.count}) { return; }
      ${ranges.bounds(wgsl`t.workgroup`)}
      let k = max(1, ${wanted.count});
      var top = ${u32(job.levels)};
      while (top > 0 && (end - begin) >> (NODE_BITS * top) < ${u32(leastNodes(wanted))}) { top--; }
      var number = workgroupBroadcast(top);
      var level = Level(number, 0, nodesOf(begin, end, number), vec2u());
      var seeds = true;
      var isSeeded = true;
      threshold = ~Entry();
      loop {
        let count = sift(level, seeds);
        var kept = count;
        // If too many pass, the threshold is lowered: first by seeding it, and then by those that did fit.
        let fits = !seeds && count <= SLOTS;
        seeds = !fits && !isSeeded;
        isSeeded = !fits;
        if (!seeds && (!fits || number == 0 || count > SLOTS / 2)) {
          sortEntries(min(count, SLOTS));
          if (count >= k && isLower(entries[k - 1], threshold)) { threshold = entries[k - 1]; }
          kept = min(count, k);
        }
        if (fits && number == 0) {
          for (var slot = thread; slot < min(count, ${wanted.count}); slot += THREADS) {
            ${bindArray(job.found, 'output')}[t.workgroup * ${u32(wanted.capacity)} + slot] = entries[slot].x;
          }
          return;
        }
        if (fits) {
          for (var slot = thread; slot < kept; slot += THREADS) { chosen[slot] = entries[slot].x; }
          number--;
          level = Level(number, kept * NODE, nodesOf(begin, end, number), level.nodes * NODE);
          threshold.x = threshold.x * NODE + NODE - 1;
        }
        workgroupBarrier();
      }
    }`;
}

// Estimates the number of keys by HyperLogLog (Flajolet et al., 2007), and clears as much of a hash table as they need.
import { type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { hashCode, headerWord } from './hash.wgsl.ts';
import type { Building, Fitting } from './insert.wgsl.ts';
import type { Grid } from './striding.ts';

/** How many registers estimate the number of keys. They are off by 6.5% on average, and too high for fewer than 600. */
const REGISTERS = 256;

/** There is a set of registers for all the rows, and then one for each half of a sample. */
export const REGISTER_WORDS = 3 * REGISTERS;

export const LEAST_SLOTS = 64;

/**
 * Each register keeps the most leading zeros, plus one, of the hashes that end in its number. The sample is a tile at a
 * random place in each workgroup's share. If its halves agree, it has met nearly all keys, and the rest is not read.
 */
export function estimateCode(grid: Grid, building: Building, fitting: Fitting, of: 'sample' | 'all'): Fragment {
  const { table, places, isFiltered } = building;
  const registers = bindArray(fitting.registers, 'atomic');
  return wgsl`
    ${hashCode(table, building.seed)}
    ${constants({ THREADS: grid.threads, REGISTERS })}
    var<workgroup> own: array<atomic<u32>, REGISTERS>;
    var<workgroup> halvesDiffer: atomic<u32>;

    // The shift tests for a new record without counting the zeros, which is slow.
    fn isRecord(hash: u32) -> bool { return (hash | (REGISTERS - 1)) <= NONE >> atomicLoad(&own[hash % REGISTERS]); }

    fn main(t: Thread) {
      let isSample = ${u32(Number(of === 'sample'))} != 0;
      for (var at = REGISTERS + t.local; at < select(2 * REGISTERS, 0, isSample); at += THREADS) {
        if (atomicLoad(&${registers}[at]) != atomicLoad(&${registers}[REGISTERS + at])) { atomicStore(&halvesDiffer, 1); }
      }
      workgroupBarrier();
      let rows = ${building.rows};
      let threads = t.workgroupCount.x * THREADS;
      var quad = t.index;
      var end = select(0, (rows + 3) / 4, isSample || atomicLoad(&halvesDiffer) != 0);
      if (isSample) {
        let share = end / threads + 1;
        quad = (t.workgroup * share + mixed(${building.seed} + t.workgroup) % share) * THREADS + t.local;
        end = min(end, quad + 1);
      }
      for (; quad < end; quad += threads) {
        var keys = keysAt(quad, rows);
        let isKept = ${isFiltered ? wgsl`load4(${places}, quad) != vec4(NONE)` : wgsl`vec4(true)`};
        ${grid.eachStep(wgsl`
          let hash = hashOf(keys[step]);
          if (isRecord(hash) & isKept[step] & (4 * quad + step < rows)) {
            atomicMax(&own[hash % REGISTERS], countLeadingZeros(hash | (REGISTERS - 1)) + 1);
          }`)}
      }
      workgroupBarrier();
      let first = select(0, (1 + t.workgroup % 2) * REGISTERS, isSample);
      for (var at = t.local; at < REGISTERS; at += THREADS) {
        let record = atomicLoad(&own[at]);
        if (record > 0) { atomicMax(&${registers}[first + at], record); }
      }
    }`;
}

/** `start` writes the header, and clears the marks and so many slots. */
function clearingCode(grid: Grid, { table, marks, seed, rows }: Building): Declares<'THREADS' | 'start' | 'allSlots'> {
  const [header, slots] = [bindArray(table.header, 'inout'), bindArray(table.slots, 'output')];
  return wgsl`
    ${constants({ THREADS: grid.threads })}
    fn allSlots() -> u32 { return countOf(${slots}); }

    fn start(thread: u32, threads: u32, size: u32, split: u32) {
      if (thread == 0) {
        ${headerWord(header, 'slots')} = size;
        ${headerWord(header, 'seed')} = ${seed};
        ${headerWord(header, 'rows')} = ${rows};
        ${headerWord(header, 'split')} = split;
      }
      for (var quad = thread; quad < size / 4; quad += threads) { store4(${slots}, quad, vec4u()); }
      for (var word = thread; 32 * word < ${rows}; word += threads) { ${bindArray(marks, 'output')}[word] = 0; }
    }` as Declares<'THREADS' | 'start' | 'allSlots'>;
}

/** Starts a table that uses all its slots. */
export function startWholeCode(grid: Grid, building: Building): Fragment {
  return wgsl`
    ${clearingCode(grid, building)}
    fn main(t: Thread) { start(t.index, t.workgroupCount.x * THREADS, allSlots(), ${building.rows}); }`;
}

/**
 * The steps of a table that is fitted to its keys. `reset` zeroes the registers and `crowded`. `estimated` starts it with
 * the slots that the registers ask for. `ifCrowded` starts it again with all, or else leaves no rows to insert.
 */
const STARTS = { reset: 0, estimated: 1, ifCrowded: 2 };

export type Start = keyof typeof STARTS;

/** The steps share a kernel, since each kernel takes time to compile. */
export function startFittedCode(grid: Grid, building: Building, fitting: Fitting, which: Start): Fragment {
  const [registers, crowded] = [bindArray(fitting.registers, 'inout'), bindArray(fitting.crowded, 'inout')];
  return wgsl`
    ${clearingCode(grid, building)}
    ${constants({ REGISTERS, REGISTER_WORDS, LEAST_SLOTS, RESET: STARTS.reset, ESTIMATED: STARTS.estimated })}
    // The sum of 2^(23 − register). It is an integer, so that all workgroups agree on the size.
    var<workgroup> weights: atomic<u32>;

    fn main(t: Thread) {
      let which = ${u32(STARTS[which])};
      for (var at = t.local; at < select(0, REGISTERS, which == ESTIMATED); at += THREADS) {
        atomicAdd(&weights, 0x800000u >> max(${registers}[at], ${registers}[REGISTERS + at]));
      }
      workgroupBarrier();
      let rows = ${building.rows};
      var size = allSlots();
      var split = rows;
      if (which == RESET) {
        for (var at = t.index; at < REGISTER_WORDS; at += t.workgroupCount.x * THREADS) { ${registers}[at] = 0; }
        if (t.index == 0) { ${crowded}[0] = 0; }
        return;
      } else if (which == ESTIMATED) {
        let keys = u32(min(0.718 * f32(REGISTERS * REGISTERS) * 0x1p23 / f32(atomicLoad(&weights) + 1), 0x1p29));
        // A table that stays in the cache anyway is made sparser, so that probes are short.
        let sparse = min(2 * keys + min(rows / 4, max(2 * keys, 0x8000)), 0x100000);
        size = min(size, (max(2 * keys, sparse) + LEAST_SLOTS) & ~3u);
        // Four rows for each key leave one in fifty of them unmet, if all are as common.
        let early = 4 * (keys + min(rows / 32, 0x1000));
        if (size <= ${u32(fitting.mirror.length / building.table.width)}) { split = min(rows, early); }
      } else if (${crowded}[0] == 0) {
        if (t.index == 0) { ${headerWord(bindArray(building.table.header, 'inout'), 'split')} = 0; }
        return;
      }
      start(t.index, t.workgroupCount.x * THREADS, size, split);
    }`;
}

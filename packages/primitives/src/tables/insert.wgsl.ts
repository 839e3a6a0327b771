// The kernels that fill a hash table. hash-table.ts describes it.
import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, raiseFn } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import { type HashCode, type HashTable, hashCode, headerWord, rowBits, rowIn } from './hash.wgsl.ts';
import type { Grid } from './striding.ts';

/** A table that is being built. */
export interface Building {
  readonly table: HashTable;
  /** Expressions for the hash's seed, and for the number of rows. */
  readonly seed: Fragment;
  readonly rows: Fragment;
  /** Receives each row's slot. */
  readonly places: DeviceArray;
  /** The rows whose place is `NONE` beforehand are left out. */
  readonly isFiltered: boolean;
  /** Receives a bit for each row, which is set if it is the first with its key. */
  readonly marks: DeviceArray;
}

/** The scratch of a table that uses only the slots that its keys need. */
export interface Fitting {
  readonly registers: DeviceArray;
  /**
   * The keys of the slots, with all their first words together, then all their second, and so on. Each word is
   * exclusive-ored with the seed, and a free slot has zeros. So one key looks like a free slot, and is never found here.
   */
  readonly mirror: DeviceArray;
  /** One word, which is set if a table with room to grow proved too small. */
  readonly crowded: DeviceArray;
}

/** Statements that copy the key of the slot `index` to the mirror. */
export function mirrorStatements({ table, seed }: Building, { mirror }: Fitting): Fragment {
  return wgsl`
    ${constants({ WIDTH: table.width })}
    let held = ${table.slots}[index];
    let row = select(${rowIn(table, wgsl`held`)}, 0, held == 0);
    for (var word = 0u; word < WIDTH; word++) {
      let at = word * ${headerWord(table.header, 'slots')} + index;
      ${bindArray(mirror, 'output')}[at] = select(${table.words}[row * WIDTH + word] ^ ${seed}, 0, held == 0);
    }`;
}

/** `recall` gives the key's slot if the mirror has it among the four from `4 * quad`, and otherwise `NONE`. */
function recallCode(hash: HashCode, { seed }: Building, { mirror }: Fitting): Declares<'recall' | 'recallFurther'> {
  return wgsl`
    ${hash}
    fn recall(key: Key, quad: u32, size: u32) -> u32 {
      var isSame = vec4(key[0] != ${seed});
      for (var word = 0u; word < WIDTH; word++) {
        isSame &= load4(${mirror}, word * (size / 4) + quad) == vec4(key[word] ^ ${seed});
      }
      return (4 * quad) | select(select(select(select(NONE, 3, isSame.w), 2, isSame.z), 1, isSame.y), 0, isSame.x);
    }

    // This searches on from the slot after the key's first four, until four end in a free one.
    fn recallFurther(key: Key, hash: u32, size: u32) -> u32 {
      let first = hash % size / 4 + 1;
      for (var quad = first; quad < min(first + 8, size / 4); quad++) {
        let slot = recall(key, quad, size);
        if ((slot != NONE) | (load4(${mirror}, quad).w == 0)) { return slot; }
      }
      return NONE;
    }` as Declares<'recall' | 'recallFurther'>;
}

/**
 * `claim` gives the key's slot, or `NONE` if it probed too far, and sets `isFirst` if the row is the earliest there so far.
 * The caller must then flip the row's mark. It is flipped again when an earlier row takes its place, in either order.
 */
function claimCode(
  hash: HashCode,
  { table, marks }: Building,
  fitting?: Fitting,
): Declares<'claim' | 'isFirst' | 'flipMarks'> {
  const slots = bindArray(table.slots, 'atomic');
  const giveUp = raiseFn('tableFull', null, 'the device kept refusing a free slot of a hash table.', 'Call again.');
  return wgsl`
    ${hash}
    const FAR = 256u;
    var<private> isFirst: bool;

    fn flipMarks(row: u32, bits: u32) { atomicXor(&${bindArray(marks, 'atomic')}[row / 32], bits << (row % 32)); }

    fn claim(key: Key, hash: u32, row: u32, size: u32) -> u32 {
      let own = (hash | ${rowBits(table)}) - row;
      let canGrow = size < countOf(${slots});
      var slot = hash % size;
      for (var left = select(size, FAR, canGrow); left > 0; left--) {
        var held = atomicLoad(&${slots}[slot]);
        if (held == 0) {
          let exchange = atomicCompareExchangeWeak(&${slots}[slot], 0u, own);
          isFirst = exchange.exchanged;
          if (isFirst) { return slot; }
          held = exchange.old_value;
          // A weak exchange may fail for no reason.
          if (held == 0) { continue; }
        }
        // The keys were written before this kernel, so a row's number is all that another thread needs to see.
        if ((held ^ hash) <= ${rowBits(table)} && sameKey(keyAt(${rowIn(table, wgsl`held`)}), key)) {
          if (held < own) { held = atomicMax(&${slots}[slot], own); }
          isFirst = held < own;
          if (isFirst) { flipMarks(${rowIn(table, wgsl`held`)}, 1); }
          return slot;
        }
        slot = select(slot + 1, 0, slot + 1 == size);
      }
      if (!canGrow) { ${giveUp}(); }
      ${fitting ? wgsl`atomicStore(&${bindArray(fitting.crowded, 'atomic')}[0], 1u);` : wgsl``}
      return NONE;
    }` as Declares<'claim' | 'isFirst' | 'flipMarks'>;
}

/** The rows to insert: at most `most` of those before the split, or those from it on, which first look in the mirror. */
export interface Part {
  readonly rows: 'early' | 'late';
  readonly most: number;
}

export function insertCode(grid: Grid, building: Building, part: Part, fitting?: Fitting): Fragment {
  const { table, isFiltered } = building;
  const places = bindArray(building.places, 'inout');
  const hash = hashCode(table, building.seed);
  const split = headerWord(table.header, 'split');
  const whenRecalling = (statements: Fragment): Fragment => (fitting ? wgsl`if (recalls) { ${statements} }` : wgsl``);
  return wgsl`
    ${fitting ? recallCode(hash, building, fitting) : wgsl``}
    ${claimCode(hash, building, fitting)}
    ${constants({ THREADS: grid.threads })}

    fn bitsOf(flags: vec4<bool>) -> u32 { return dot(vec4u(flags), vec4u(1, 2, 4, 8)); }

    // This returns false if the table is crowded.
    fn insertQuad(quad: u32, rows: u32, size: u32, recalls: bool) -> bool {
      const STEPS = vec4u(0, 1, 2, 3);
      let isKept = ${isFiltered ? wgsl`load4(${places}, quad) != vec4(NONE)` : wgsl`vec4(true)`};
      var keys = keysAt(quad, rows);
      var found = vec4(NONE);
      // A key in the mirror was met before the split, so no row here is its first.
      ${whenRecalling(grid.eachStep(wgsl`found[step] = recall(keys[step], hashOf(keys[step]) % size / 4, size);`))}
      var pending = 0u;
      if (any(found == vec4(NONE))) { pending = bitsOf(isKept & (found == vec4(NONE)) & (4 * quad + STEPS < vec4(rows))); }
      var firsts = 0u;
      while (pending != 0) {
        let bit = pending & (0 - pending);
        let step = countOneBits(bit - 1);
        let key = keyAt(4 * quad + step);
        let hash = hashOf(key);
        var slot = NONE;
        ${whenRecalling(wgsl`slot = recallFurther(key, hash, size);`)}
        if (slot == NONE) {
          slot = claim(key, hash, 4 * quad + step, size);
          if (slot == NONE) { return false; }
          firsts |= select(0, bit, isFirst);
        }
        // The later rows of a run need no atomics.
        let isSame = vec4(sameKey(keys[0], key), sameKey(keys[1], key), sameKey(keys[2], key), sameKey(keys[3], key));
        found = select(found, vec4(slot), isSame);
        pending &= ~(bit | bitsOf(isSame));
      }
      if (firsts != 0) { flipMarks(4 * quad, firsts); }
      store4(${places}, quad, select(vec4(NONE), found, isKept));
      return true;
    }

    // Workgroups take stretches that lie far apart, and start at different places in them. Sorted or periodic keys would
    // otherwise have all the threads claim one slot at once, again and again.
    fn main(t: Thread) {
      let recalls = ${u32(Number(part.rows === 'late'))} != 0;
      let begin = select(0, ${split}, recalls);
      let end = select(min(${split}, ${u32(part.most)}), ${building.rows}, recalls);
      let size = ${headerWord(table.header, 'slots')};
      let rounds = (end - begin + 4 * THREADS * t.workgroupCount.x - 1) / (4 * THREADS * t.workgroupCount.x);
      var tile = t.workgroup % max(rounds, 1);
      for (var round = 0u; round < rounds; round++) {
        let quad = begin / 4 + (t.workgroup * rounds + tile) * THREADS + t.local;
        if (4 * quad < end && !insertQuad(quad, end, size, recalls)) { return; }
        tile = select(tile + 1, 0, tile + 1 == rounds);
      }
    }`;
}

// The kernels of a hash table. hash-table.ts describes it.
import { type DeviceArray, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, raiseFn, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { KeyWords } from './keys.ts';
import type { Grid } from './striding.ts';

export interface HashTable extends KeyWords {
  /** The table's slots. Each is 0 if it is free, and otherwise the complement of the first row with its key. */
  readonly slots: DeviceArray;
  /** The words that `HEADER` names. */
  readonly header: DeviceArray;
}

/** `pending` is the number of rows that the coming attempt inserts. */
export const HEADER = { slots: 0, seed: 1, rows: 2, pending: 3 };

/** The slot and the group of a row that is left out, and the row of a key that is absent. */
export const NONE = 2 ** 32 - 1;

/** How many registers estimate the number of keys. They are off by 6.5% on average. */
export const REGISTERS = 256;

/** How many rows a thread takes at a time. */
export const ROWS_AT_ONCE = 4;

export function headerWord(header: DeviceArray, name: keyof typeof HEADER): Fragment {
  return wgsl`${header}[${wgsl.raw(`${HEADER[name]}`)}]`;
}

type HashCode = Declares<'WIDTH' | 'NONE' | 'Key' | 'keyAt' | 'sameKey' | 'hashOf'>;

function hashCode({ words, width }: KeyWords, seed: Fragment): HashCode {
  return wgsl`
    ${constants({ WIDTH: width, NONE })}
    alias Key = array<u32, WIDTH>;

    fn keyAt(row: u32) -> Key {
      var key: Key;
      for (var word = 0u; word < WIDTH; word++) { key[word] = ${words}[row * WIDTH + word]; }
      return key;
    }

    fn sameKey(a: Key, b: Key) -> bool {
      var difference = 0u;
      for (var word = 0u; word < WIDTH; word++) { difference |= a[word] ^ b[word]; }
      return difference == 0;
    }

    // Each word goes through MurmurHash3's finaliser together with the seed, so no two keys collide under every seed.
    fn hashOf(key: Key) -> u32 {
      var hash = ${seed};
      for (var word = 0u; word < WIDTH; word++) {
        hash ^= key[word];
        hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
        hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
        hash ^= hash >> 16;
      }
      return hash;
    }` as HashCode;
}

/** The rows of a table that is being built. */
export interface Rows {
  readonly count: Fragment;
  /** Receives each row's slot. */
  readonly places: DeviceArray;
  /** Whether some rows are left out. Their place is then `NONE` beforehand. */
  readonly isFiltered: boolean;
}

/** An expression for a thread's row at a `step` of the tile at `begin`. Past the end it is the last, so no branch guards a load. */
function liveRow(): Fragment {
  return wgsl`min(begin + step * THREADS + t.local, rows - 1)`;
}

/** Each register keeps the most leading zeros, plus one, of the hashes that end in its number (Flajolet et al., 2007). */
export function estimateCode(grid: Grid, keys: KeyWords, seed: Fragment, rows: Rows, registers: DeviceArray): Fragment {
  const totals = bindArray(registers, 'atomic');
  const row = liveRow();
  const isKept = rows.isFiltered ? wgsl`${rows.places}[${row}] != NONE` : wgsl`true`;
  return wgsl`
    ${hashCode(keys, seed)}
    ${constants({ THREADS: grid.threads, ROWS_AT_ONCE, REGISTERS })}
    var<workgroup> own: array<atomic<u32>, REGISTERS>;

    // The shift tests for a new record without counting the zeros, which is slow.
    fn record(hash: u32) {
      if ((hash | (REGISTERS - 1)) <= NONE >> atomicLoad(&own[hash % REGISTERS])) {
        atomicMax(&own[hash % REGISTERS], countLeadingZeros(hash | (REGISTERS - 1)) + 1);
      }
    }

    fn main(t: Thread) {
      const TILE = THREADS * ROWS_AT_ONCE;
      let rows = ${rows.count};
      for (var begin = t.workgroup * TILE; begin < rows; begin += t.workgroupCount.x * TILE) {
        var hashes: array<u32, ROWS_AT_ONCE>;
        ${grid.eachStep(wgsl`hashes[step] = hashOf(keyAt(${row}));`)}
        ${grid.eachStep(wgsl`if (${isKept}) { record(hashes[step]); }`)}
      }
      workgroupBarrier();
      for (var at = t.local; at < REGISTERS; at += THREADS) { atomicMax(&${totals}[at], atomicLoad(&own[at])); }
    }`;
}

/** An expression for the number of keys that the registers stand for. It is too high for fewer than 600. */
export function estimateOf(registers: DeviceArray): Fragment {
  const code = wgsl`
    ${constants({ REGISTERS })}
    var sum = 0.0;
    for (var at = 0u; at < REGISTERS; at++) { sum += bitcast<f32>((127 - ${registers}[at]) << 23); }
    return u32(min(0.718 * f32(REGISTERS * REGISTERS) / sum, 1e9));`;
  return wgsl`${deviceFn({ name: 'estimateKeys', params: {}, returns: u32, code })}()`;
}

/** A workgroup's memory of the slots of keys that it has met. `learn` and `recall` must be parted by barriers. */
function cacheCode(grid: Grid, hash: HashCode, width: number): Declares<'ENTRIES' | 'recall' | 'learn'> {
  return wgsl`
    ${hash}
    ${constants({ ENTRIES: Math.max(1, Math.floor(grid.words / (width + 1))), CACHE_PROBES: 6 })}
    // Each is 0 if the entry is free, and otherwise the complement of a slot.
    var<workgroup> cachedSlots: array<atomic<u32>, ENTRIES>;
    var<workgroup> cachedKeys: array<Key, ENTRIES>;

    fn recall(key: Key, hash: u32, probes: u32) -> u32 {
      for (var probe = 0u; probe < CACHE_PROBES; probe++) {
        let entry = ((hash >> 8) + probe) % ENTRIES;
        let held = atomicLoad(&cachedSlots[entry]);
        if (held == 0 || sameKey(cachedKeys[entry], key)) { return ~held; }
        if (probe + 1 == probes) { break; }
      }
      return NONE;
    }

    fn learn(key: Key, hash: u32, probes: u32, slot: u32) {
      for (var probe = 0u; probe < probes; probe++) {
        let entry = ((hash >> 8) + probe) % ENTRIES;
        let exchange = atomicCompareExchangeWeak(&cachedSlots[entry], 0u, ~slot);
        if (exchange.exchanged) { cachedKeys[entry] = key; }
        if (exchange.exchanged || exchange.old_value == ~slot) { return; }
      }
    }` as Declares<'ENTRIES' | 'recall' | 'learn'>;
}

/** Inserts the pending rows, or the `most` first of them. A table with spare room sets `crowded` instead of probing far. */
export function insertCode(grid: Grid, table: HashTable, rows: Rows, most: number, crowded: DeviceArray): Fragment {
  const slots = bindArray(table.slots, 'atomic');
  const places = bindArray(rows.places, 'inout');
  const size = headerWord(table.header, 'slots');
  const giveUp = raiseFn('tableFull', null, 'the device kept refusing a free slot of a hash table.', 'Call again.');
  return wgsl`
    ${cacheCode(grid, hashCode(table, headerWord(table.header, 'seed')), table.width)}
    ${constants({ THREADS: grid.threads, ROWS_AT_ONCE, IS_FILTERED: rows.isFiltered, LEARNING_ROUNDS: 4, FAR: 128 })}

    fn claim(key: Key, hash: u32, row: u32) -> u32 {
      let size = ${size};
      let canGrow = size < countOf(${slots});
      var slot = hash % size;
      for (var left = select(size, FAR, canGrow); left > 0; left--) {
        var held = atomicLoad(&${slots}[slot]);
        if (held == 0) {
          let exchange = atomicCompareExchangeWeak(&${slots}[slot], 0u, ~row);
          if (exchange.exchanged) { return slot; }
          held = exchange.old_value;
          // A weak exchange may fail for no reason.
          if (held == 0) { continue; }
        }
        // The keys were written before this kernel, so a row's number is all that another thread needs to see.
        if (sameKey(keyAt(~held), key)) {
          if (row < ~held) { atomicMax(&${slots}[slot], ~row); }
          return slot;
        }
        slot = select(slot + 1, 0, slot + 1 == size);
      }
      if (canGrow) { atomicStore(&${bindArray(crowded, 'atomic')}[0], 1u); } else { ${giveUp}(); }
      return 0;
    }

    // This stores a row's slot, and returns it if the cache did not have it.
    fn place(key: Key, row: u32, rows: u32, probes: u32) -> u32 {
      if (row >= rows || (IS_FILTERED && ${places}[row] == NONE)) { return NONE; }
      let hash = hashOf(key);
      // A key in the cache was met in an earlier round, so this row is not its first.
      let known = recall(key, hash, probes);
      var slot = known;
      if (known == NONE) { slot = claim(key, hash, row); }
      ${places}[row] = slot;
      return select(NONE, slot, known == NONE);
    }

    fn main(t: Thread) {
      const TILE = THREADS * ROWS_AT_ONCE;
      let rows = min(${headerWord(table.header, 'pending')}, ${u32(most)});
      // Among many keys, the cache can hold only the commonest, and a miss should cost little.
      let probes = select(1, CACHE_PROBES, ${size} <= 4 * ENTRIES);
      var round = 0u;
      for (var begin = t.workgroup * TILE; begin < rows; begin += t.workgroupCount.x * TILE) {
        var keys: array<Key, ROWS_AT_ONCE>;
        var claimed: array<u32, ROWS_AT_ONCE>;
        ${grid.eachStep(wgsl`keys[step] = keyAt(${liveRow()});`)}
        ${grid.eachStep(wgsl`claimed[step] = place(keys[step], begin + step * THREADS + t.local, rows, probes);`)}
        if (round < LEARNING_ROUNDS) {
          workgroupBarrier();
          ${grid.eachStep(wgsl`if (claimed[step] != NONE) { learn(keys[step], hashOf(keys[step]), probes, claimed[step]); }`)}
          workgroupBarrier();
        }
        round++;
      }
    }`;
}

/** A function that gives the first row of a finished table with the key of the needle `index`, or else `NONE`. */
export function findFn(table: HashTable, needles: KeyWords): DeviceFn {
  const code = wgsl`
    ${hashCode(table, headerWord(table.header, 'seed'))}
    var key: Key;
    for (var word = 0u; word < WIDTH; word++) { key[word] = ${needles.words}[index * WIDTH + word]; }
    let size = ${headerWord(table.header, 'slots')};
    var slot = hashOf(key) % size;
    for (var left = size; left > 0; left--) {
      let row = ~${table.slots}[slot];
      if (row == NONE || sameKey(keyAt(row), key)) { return row; }
      slot = select(slot + 1, 0, slot + 1 == size);
    }
    return NONE;`;
  return deviceFn({ name: 'findKey', params: { index: u32 }, returns: u32, code: unconfined(code) });
}

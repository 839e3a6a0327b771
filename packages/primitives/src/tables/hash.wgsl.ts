// The layout and the hash of the table that hash-table.ts describes, and the search of a finished one.
import { type DeviceArray, type DeviceFn, deviceFn, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, unconfined } from '@gridlaunch/launch-core/abi';
import { constants } from '../common/constants.ts';
import type { Declares } from '../common/declares.ts';
import type { KeyWords } from './keys.ts';

export interface HashTable extends KeyWords {
  /**
   * Each is 0 if it is free. Otherwise its low bits are the complement of the first row with its key, and the bits that
   * no row needs are a tag from the key's hash, which tells most other keys apart without a look at them.
   */
  readonly slots: DeviceArray;
  /** The words that `HEADER` names. */
  readonly header: DeviceArray;
}

/** `slots` is how many are in use. The rows before `split` are inserted without the help of the mirror. */
export const HEADER = { slots: 0, seed: 1, rows: 2, split: 3 };

/** The slot and the group of a row that is left out, and the row of a key that is absent. */
export const NONE = 2 ** 32 - 1;

export function headerWord(header: DeviceArray | BoundParam, name: keyof typeof HEADER): Fragment {
  return wgsl`${header}[${wgsl.raw(`${HEADER[name]}`)}]`;
}

/** An expression for the bits of a slot that hold a row. No row has them all set, so a slot in use is never 0. */
export function rowBits({ words, width }: KeyWords): Fragment {
  return wgsl`${u32(NONE >>> Math.clz32(words.length / width || 1))}`;
}

/** An expression for the row in a slot that holds `held`. */
export function rowIn(table: KeyWords, held: Fragment): Fragment {
  return wgsl`(~${held} & ${rowBits(table)})`;
}

export type HashCode = Declares<'WIDTH' | 'NONE' | 'Key' | 'keyAt' | 'keysAt' | 'sameKey' | 'mixed' | 'hashOf'>;

export function hashCode({ words, width }: KeyWords, seed: Fragment): HashCode {
  const atOnce = wgsl`
    let keys = load4(${words}, quad);
    return array(Key(keys.x), Key(keys.y), Key(keys.z), Key(keys.w));`;
  const oneByOne = wgsl`
    let at = min(4 * quad + vec4u(0, 1, 2, 3), vec4(rows - 1));
    return array(keyAt(at.x), keyAt(at.y), keyAt(at.z), keyAt(at.w));`;
  return wgsl`
    ${constants({ WIDTH: width, NONE })}
    alias Key = array<u32, WIDTH>;

    fn keyAt(row: u32) -> Key {
      var key: Key;
      for (var word = 0u; word < WIDTH; word++) { key[word] = ${words}[row * WIDTH + word]; }
      return key;
    }

    // The first of the four rows must be live. The keys of those that are not may be anything.
    fn keysAt(quad: u32, rows: u32) -> array<Key, 4> { ${width === 1 ? atOnce : oneByOne} }

    fn sameKey(a: Key, b: Key) -> bool {
      var difference = 0u;
      for (var word = 0u; word < WIDTH; word++) { difference |= a[word] ^ b[word]; }
      return difference == 0;
    }

    // This is MurmurHash3's finaliser.
    fn mixed(word: u32) -> u32 {
      var bits = (word ^ (word >> 16)) * 0x85ebca6b;
      bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
      return bits ^ (bits >> 16);
    }

    // Each word is mixed together with the seed, so no two keys collide under every seed.
    fn hashOf(key: Key) -> u32 {
      var hash = ${seed};
      for (var word = 0u; word < WIDTH; word++) { hash = mixed(hash ^ key[word]); }
      return hash;
    }` as HashCode;
}

/** A function that gives the first row of a finished table with the key of the needle `index`, or else `NONE`. */
export function findFn(table: HashTable, needles: KeyWords): DeviceFn {
  const code = wgsl`
    ${hashCode(table, headerWord(table.header, 'seed'))}
    var key: Key;
    for (var word = 0u; word < WIDTH; word++) { key[word] = ${needles.words}[index * WIDTH + word]; }
    let size = ${headerWord(table.header, 'slots')};
    let hash = hashOf(key);
    var slot = hash % size;
    var left = size;
    while (left > 0) {
      // This loop stops only at a likely slot, so that neighbouring threads then wait for their keys together.
      var held = 0u;
      loop {
        held = ${table.slots}[slot];
        slot = select(slot + 1, 0, slot + 1 == size);
        left--;
        if ((held == 0) | ((held ^ hash) <= ${rowBits(table)}) | (left == 0)) { break; }
      }
      if (held == 0) { break; }
      let row = ${rowIn(table, wgsl`held`)};
      if (sameKey(keyAt(row), key)) { return row; }
    }
    return NONE;`;
  return deviceFn({ name: 'findKey', params: { index: u32 }, returns: u32, code: unconfined(code) });
}

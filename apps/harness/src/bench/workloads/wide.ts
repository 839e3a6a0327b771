// The sorts of 64-bit keys. assets/cub.cu makes the same keys from the same random words.
import { type DataType, type DeviceArray, f64, i64, type U64, u64 } from '@gridlaunch/launch-core';
import { fill, sort, sortPairs, transform, zipped } from '@gridlaunch/primitives';
import { POISON } from '@gridlaunch/testing';
import type { Fixture, SetUps, Workload } from '../fixture.ts';
import { checkCopy, checkSortedLongs, checkSortedWide } from '../verify.ts';

const YEAR_START = 1_700_000_000_000;
const YEAR_MILLISECONDS = 31_536_000_000;

function mixed(word: number): number {
  const x = Math.imul(word ^ (word >>> 16), 0x7feb352d);
  const y = Math.imul(x ^ (x >>> 15), 0x846ca68b);
  return (y ^ (y >>> 16)) >>> 0;
}

/** Makes a double from 0 up to 1, with 53 random bits. */
const unitOf = (word: number): number => (word * 2 ** 21 + (mixed(word) >>> 11)) / 2 ** 53;

/** Puts the key for a random word into `words`, from `at` on, low word first. */
type MakeKey = (word: number, words: Uint32Array, at: number, doubles: Float64Array) => void;

/** Keys that stand for numbers, as hashed identifiers do. */
function idsOf(numberOf: (word: number) => number): MakeKey {
  return (word, words, at) => {
    words[at] = mixed(2 * numberOf(word));
    words[at + 1] = mixed(2 * numberOf(word) + 1);
  };
}

const wordsOf = async (array: DeviceArray<U64>): Promise<Uint32Array> => new Uint32Array((await array.read()).buffer);

/** No key is negative, so they all order as their bits do. */
function sortOf(type: DataType, makeKey: MakeKey): Workload['setUp'] {
  return ({ gpu, hostKeys }) => {
    const doubles = new Float64Array(hostKeys.length);
    const words = new Uint32Array(doubles.buffer);
    for (let index = 0; index < hostKeys.length; index++) makeKey(hostKeys[index] as number, words, 2 * index, doubles);
    const [bits, sorted] = [gpu.upload(new BigUint64Array(doubles.buffer)), gpu.alloc(u64, hostKeys.length)];
    const [keys, out] = [bits.reinterpret(type as U64), sorted.reinterpret(type as U64)];
    return {
      enqueue: () => sort(keys, { out }),
      poison: () => fill(sorted, POISON),
      verify: async () => checkSortedLongs(words, await wordsOf(sorted)),
    };
  };
}

/** The high word is random, and the low word counts down. */
function randomLongs({ gpu, keys, values }: Fixture): [input: DeviceArray<U64>, out: DeviceArray<U64>] {
  return [transform(zipped({ key: keys, index: values }), u64, 'vec2(~x.index, x.key)'), gpu.alloc(u64, keys.length)];
}

export const WIDE: SetUps = {
  'sort-keys-64'(fixture) {
    const [keys, out] = randomLongs(fixture);
    return {
      enqueue: () => sort(keys, { out }),
      poison: () => fill(out, POISON),
      verify: async () => checkSortedWide(fixture.hostKeys, await wordsOf(out)),
    };
  },
  'sort-pairs-64'(fixture) {
    const [keys, sorted] = randomLongs(fixture);
    const out = { keys: sorted, values: fixture.out.values };
    return {
      enqueue: () => sortPairs(keys, fixture.values, { out }),
      poison: () => fill(sorted, POISON),
      async verify() {
        const words = await wordsOf(sorted);
        const positions = fixture.hostKeys.map((_, index) => ~(words[2 * index] as number));
        return checkSortedWide(fixture.hostKeys, words) ?? checkCopy(positions, await out.values.read());
      },
    };
  },
  'sort-doubles-64': sortOf(f64, (word, _, at, doubles) => {
    doubles[at / 2] = unitOf(word);
  }),
  'sort-timestamps-64': sortOf(i64, (word, words, at) => {
    const time = YEAR_START + Math.floor(unitOf(word) * YEAR_MILLISECONDS);
    words[at] = time;
    words[at + 1] = time / 2 ** 32;
  }),
  'sort-zipf-64': sortOf(
    u64,
    idsOf((word) => word >>> (mixed(word) % 32)),
  ),
  'sort-few-64': sortOf(
    u64,
    idsOf((word) => word % 100),
  ),
  'sort-prefixed-64': sortOf(u64, (word, words, at) => {
    words[at] = mixed(word);
    words[at + 1] = mixed(word % 1000);
  }),
};

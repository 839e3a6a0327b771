import { type CallOptions, type DeviceArray, type U32, u32, wgsl } from '@gridlaunch/launch-core';
import { type Call, compound, describe } from '@gridlaunch/launch-core/abi';
import { invalid } from '../common/checks.ts';
import { withStoredCount } from '../passes/launch.ts';
import { run } from '../readers/input.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';
import type { ExtentOf, ResultFor } from '../results/results.ts';
import { type MoveOptions, storeResult } from '../results/store-result.ts';
import { findFn, headerWord } from './hash.wgsl.ts';
import { buildTable } from './hash-table.ts';
import { type KeyReaders, type KeyShape, type Keys, keyWordsOf, matchKeys, readKeys, shapeOf } from './keys.ts';

/** A hash table on the device, for `lookup`. It has its own copy of the keys. */
export interface HashIndex extends Disposable {
  /** The type of the keys, or a record of their columns' types. */
  readonly keyTypes: KeyShape;
  dispose(): void;
}

type Arrays = Readonly<Record<'words' | 'slots' | 'header', DeviceArray>>;

/**
 * Builds a table of the keys once, for any number of calls of `lookup`.
 *
 * @example
 * const byCode = hashIndex(airportCodes);
 */
export function hashIndex(keys: Keys, options?: CallOptions): HashIndex {
  const arrays = run([keys], 'hashIndex', options, [], (call) => {
    const read = readKeys(call, 'keys', keys);
    const rows = withStoredCount(call, read);
    const { words, slots, header } = buildTable(call, keyWordsOf(call, read.columns, rows, true), rows).table;
    return compound({ words, slots, header });
  });
  return Object.defineProperty(arrays, 'keyTypes', { value: shapeOf(keys) }) as unknown as HashIndex;
}

/** For each needle, the first row of the table with its key, or else the number of the table's rows. */
export function firstMatches(call: Call, table: Arrays, needles: KeyReaders): Reader {
  const extent = withStoredCount(call, needles);
  const words = keyWordsOf(call, needles.columns, extent);
  const find = findFn({ ...table, width: words.width }, words);
  return indexedReader(u32, extent, (index) => wgsl`min(${find}(${index}), ${headerWord(table.header, 'rows')})`);
}

/**
 * For each needle, the first row of the index that has its key, or else the number of rows. −0 equals +0, and all NaN
 * are one key.
 *
 * @example
 * const state = gather(airportStates, lookup(byCode, origin), { missing: 0 });
 */
export function lookup<Needles extends Keys>(
  index: HashIndex,
  needles: Needles,
  options?: MoveOptions<ExtentOf<Needles>, U32>,
): ResultFor<ExtentOf<Needles>, U32> {
  const { keyTypes, words, slots, header } = (index ?? {}) as HashIndex & Arrays;
  const table = { words, slots, header };
  return run([needles, keyTypes, table], 'lookup', options, ['out'], (call) => {
    if (!keyTypes) invalid(call, `the index is ${describe(index)}.`, 'Pass what hashIndex returns.');
    for (const array of Object.values(table)) call.checkAlive('the index', array);
    const read = matchKeys(call, 'needles', readKeys(call, 'needles', needles), 'the index', keyTypes);
    return storeResult(call, firstMatches(call, table, read));
  });
}

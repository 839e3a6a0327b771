// Sorts by several keys: their indices are sorted by one 32-bit word at a time, lowest word first.
import { type DeviceArray, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import {
  arrayReader,
  bitsReader,
  gatherReader,
  indexReader,
  mapReader,
  type Reader,
  within,
} from '../collectives/reader.ts';
import { stored } from '../move/write-items.ts';
import { radixSort } from '../sort/plan.ts';
import { type Order, rankWords } from '../sort/ranks.ts';

/** A window of the bits of u32 words. */
export interface Digits {
  readonly words: Reader;
  readonly beginBit: number;
  readonly endBit: number;
}

/** The keys' ranks, lowest word first. */
export function digitsOfKeys(keys: Reader, order: Order): Digits[] {
  return rankWords(keys.type, order).map(({ wordOf, ...window }) => ({
    ...window,
    words: mapReader(bitsReader(keys), u32, wordOf),
  }));
}

/** The indices that sort stably by all of `digits`, of which the last counts most. */
export function sortedOrder(call: Call, digits: readonly Digits[]): Reader {
  const extent = (digits[0] as Digits).words;
  const valuesOut = call.scratch(u32, extent.capacity);
  const indices = within(arrayReader(valuesOut), extent);
  digits.forEach(({ words, ...window }, stage) => {
    // Each stage gives its scratch back for the next.
    call.context.scope(() => {
      const keys = stored(call, stage === 0 ? words : gatherReader(words, indices));
      const values = stage === 0 ? indexReader(extent) : indices;
      // Stored, the words are read in order, and all types of key share the sort's pipelines.
      const keysOut = keys.array as DeviceArray;
      radixSort(call, {
        order: { ...window, descending: false },
        keys,
        values,
        out: { keys: keysOut, values: valuesOut },
        inPlace: true,
      });
    });
  });
  return indices;
}

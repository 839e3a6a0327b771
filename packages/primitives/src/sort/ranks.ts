// Sorts by keys of any width: their indices are sorted by one 32-bit word of the keys at a time, lowest word first.
import { type DeviceArray, deviceFn, u32, wgsl } from '@gridlaunch/launch-core';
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
import { bitsType } from '../common/types.ts';
import { stored } from '../move/write-items.ts';
import { orderCode, orderType } from '../operators/order.wgsl.ts';
import { radixSort } from './plan.ts';

/** A u32 or u64 for each key, by which the keys are to ascend. A narrow key's bits are the high ones. */
export function ranksOf(keys: Reader, descending: boolean): Reader {
  const flip = u32(descending ? 2 ** 32 - 1 : 0);
  const rank = deviceFn({
    name: 'rank',
    params: { x: bitsType(keys.type) },
    returns: orderType(keys.type),
    code: wgsl`${orderCode(keys.type)} return select(orderOf(x) ^ Order(${flip}), ~Order(), isNan(x));`,
  });
  return mapReader(bitsReader(keys), orderType(keys.type), (x) => wgsl`${rank}(${x})`);
}

/** A window of the bits of u32 words. */
export interface Digits {
  readonly words: Reader;
  readonly beginBit: number;
  readonly endBit: number;
}

/** The keys' ranks, lowest word first. `beginBit` and `endBit` count the key's own bits. */
export function digitsOfKeys(keys: Reader, descending: boolean, beginBit = 0, endBit = 8 * keys.type.size): Digits[] {
  const ranks = ranksOf(keys, descending);
  const unused = 32 - 8 * keys.type.size;
  if (unused >= 0) return [{ words: ranks, beginBit: unused + beginBit, endBit: unused + endBit }];
  const low = { words: mapReader(ranks, u32, (x) => wgsl`${x}.x`), beginBit, endBit: Math.min(endBit, 32) };
  const high = {
    words: mapReader(ranks, u32, (x) => wgsl`${x}.y`),
    beginBit: Math.max(0, beginBit - 32),
    endBit: endBit - 32,
  };
  if (endBit <= 32) return [low];
  return beginBit < 32 ? [low, high] : [high];
}

/** The indices that sort stably by all of `digits`, of which the last counts most. */
export function sortedOrder(call: Call, digits: readonly Digits[]): Reader {
  const extent = (digits[0] as Digits).words;
  const valuesOut = call.scratch(u32, extent.capacity);
  const indices = within(arrayReader(valuesOut), extent);
  const order = { type: u32, descending: false };
  digits.forEach(({ words, ...window }, stage) => {
    // Each stage gives its scratch back for the next.
    call.context.scope(() => {
      const keys = stored(call, stage === 0 ? words : gatherReader(words, indices));
      const values = stage === 0 ? indexReader(extent) : indices;
      // Stored, the words are read in order, and all types of key share the sort's pipelines.
      const keysOut = keys.array as DeviceArray;
      radixSort(call, { ...window, order, keys, keysOut, values, valuesOut, inPlace: true });
    });
  });
  return indices;
}

import {
  ABI_VERSION,
  type Context,
  type DataType,
  type DeviceArray,
  defineKernel,
  output,
  type Plugin,
  u32,
} from '@gridlaunch/launch-core';
import { bindingCuts } from '@gridlaunch/launch-core/abi';

/**
 * The word that fills unused memory. It is not zero, not a NaN, and not a valid tile status, so no result is right by
 * luck.
 */
export const POISON = 0xdead_beef;

const fill = defineKernel({
  name: 'poison',
  params: { words: output(u32), word: u32 },
  code: 'fn main(t: Thread) { words[t.index] = word; }',
});

/**
 * Fills scratch and results with `POISON`. Pooled memory often holds the right answer from an earlier call, and new
 * memory holds convenient zeros.
 */
export const poisonPlugin: Plugin = {
  name: 'poison',
  abiVersion: ABI_VERSION,
  onScratch({ context }, words) {
    const cuts = [0, ...bindingCuts(words)];
    cuts.forEach((begin, index) => {
      const piece = words.subarray(begin, cuts[index + 1]);
      context.launch(fill, { items: piece.length }, { words: piece, word: POISON });
    });
  },
};

export function poisoned<T extends DataType>(gpu: Context, type: T, length: number): DeviceArray<T> {
  const array = gpu.alloc(type, length);
  using words = gpu.wrap(array.buffer, u32, { length: Math.ceil((length * type.stride) / 4) });
  gpu.launch(fill, { items: words.length }, { words, word: POISON });
  return array;
}

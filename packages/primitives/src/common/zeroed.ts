import { type DeviceArray, defineKernel, output, type U32, u32 } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';

/** Scratch of at least `length` zeros. A kernel clears it, since a clear command would end the compute pass. */
export function zeroedScratch(call: Call, length: number): DeviceArray<U32> {
  const quads = Math.ceil(length / 4);
  const words = call.scratch(u32, 4 * quads);
  const code = 'fn main(t: Thread) { store4(words, t.index, vec4u()); }';
  call.launch(
    defineKernel({ name: 'clear', params: { words: output(u32) }, code }),
    { items: quads },
    { words },
    { itemsPerThread: 4 },
  );
  return words;
}

import { type DeviceArray, type U32, u32 } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { type Extent, fixedExtent } from '../common/extent.ts';
import { launchEach } from './launch.ts';

/**
 * Scratch that starts with `header` zeros, and then has `each` for every live row. A kernel clears it, since a clear
 * command would end the compute pass.
 */
export function zeroedScratch(call: Call, header: number, each = 0, rows: Extent = fixedExtent(0)): DeviceArray<U32> {
  const capacity = Math.ceil((header + each * rows.capacity) / 4);
  const count = wgsl`(${u32(header + 3)} + ${u32(each)} * ${rows.count}) / 4`;
  const words = call.scratch(u32, 4 * capacity);
  const quads = rows.counted ? { capacity, count, counted: true } : fixedExtent(capacity);
  const store = wgsl`store4(${bindArray(words, 'output')}, index, vec4u());`;
  launchEach(call, 'clear', quads, store, { itemsPerThread: 4 }, rows.counted);
  return words;
}

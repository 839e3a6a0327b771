import { type DeviceArray, type Fragment, u32, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call } from '@gridlaunch/launch-core/abi';
import type { Reader } from '../collectives/reader.ts';
import { joined } from '../common/constants.ts';
import { sumFold } from '../operators/sums.ts';
import { scanAndCount } from '../scan/emit.ts';

type Output = readonly [array: DeviceArray, value: Fragment];

/**
 * For each item that `keeps` holds of, appends a value to each array, in one pass. All are expressions of `x` and
 * `index`. Returns an expression for how many there were. Those that find no room are dropped.
 */
export function compact(call: Call, reader: Reader, keeps: Fragment, outputs: readonly Output[]): Fragment {
  const stores = outputs.map(([array, value]) => wgsl`${bindArray(array, 'output')}[before] = ${value};`);
  const room = (outputs[0] as Output)[0].length;
  const hasRoom = room < reader.capacity ? wgsl`before < ${u32(room)}` : wgsl`true`;
  const total = scanAndCount(call, {
    name: 'select',
    reader,
    fold: { ...sumFold(u32, u32), lift: wgsl`u32(${keeps})` },
    emit: wgsl`if (own > 0 && ${hasRoom}) { ${joined(stores)} }`,
    overwrites: outputs.map(([array]) => array),
  });
  return total();
}

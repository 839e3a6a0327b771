import type { DataType, DeviceArray, Fragment } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray } from '@gridlaunch/launch-core/abi';
import { wgsl } from '../common/bare.ts';
import { NUMBERS } from '../common/types.ts';
import { quadOf, type Reader } from '../readers/reader.ts';

/** Statements that store the live ones of the four `items`, from `4 * quad`. The caller declares those two names. */
export function storeQuadStatements(results: BoundParam, { name }: DataType, count: Fragment): Fragment {
  const storeWhole = NUMBERS.includes(name)
    ? wgsl`store4(${results}, quad, vec4(items[0], items[1], items[2], items[3]));`
    : wgsl`for (var item = 0u; item < 4; item++) { ${results}[4 * quad + item] = items[item]; }`;
  return wgsl`
    if (quad < ${count} / 4) {
      ${storeWhole}
    } else {
      for (var item = 0u; item < 3; item++) {
        if (4 * quad + item < ${count}) { ${results}[4 * quad + item] = items[item]; }
      }
    }`;
}

/** Statements for a thread that stores the reader's item `index`. */
export function writeItemStatements(reader: Reader, destination: DeviceArray): Fragment {
  return wgsl`${bindArray(destination, 'output')}[index] = ${reader.item(wgsl`index`)};`;
}

/** Statements for a thread that stores the reader's four items from `4 * index`. */
export function writeQuadStatements(reader: Reader, destination: DeviceArray): Fragment {
  return wgsl`
    let quad = index;
    let items = ${quadOf(reader)};
    ${storeQuadStatements(bindArray(destination, 'output'), destination.type, reader.count)}`;
}

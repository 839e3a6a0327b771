// Stores what a reader gives. Every copy, fill, transform and gather is this kernel.
import { type DataType, type DeviceArray, type Fragment, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, bindArray, type Call, type Precondition } from '@gridlaunch/launch-core/abi';
import { groupsOf } from '../common/extent.ts';
import { NUMBERS } from '../common/types.ts';
import { piecesOf } from '../readers/pieces.ts';
import { arrayReader, movedAsBits, quadOf, type Reader, within } from '../readers/reader.ts';
import { launchEach } from './launch.ts';

/** Statements that store the live ones of the four `items`, from `4 * quad`. */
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

function writePiece(
  call: Call,
  reader: Reader,
  destination: DeviceArray,
  preconditions?: readonly Precondition[],
): void {
  const results = bindArray(destination, 'output');
  const details = { overwrites: [destination], preconditions };
  if (!NUMBERS.includes(destination.type.name)) {
    launchEach(call, 'writeItems', reader, wgsl`${results}[index] = ${reader.item(wgsl`index`)};`, details);
    return;
  }
  const statements = wgsl`
    let quad = index;
    let items = ${quadOf(reader)};
    ${storeQuadStatements(results, destination.type, reader.count)}`;
  launchEach(call, 'writeItems', groupsOf(reader, 4), statements, { ...details, itemsPerThread: 4 });
}

export function writeItems(
  call: Call,
  reader: Reader,
  destination: DeviceArray,
  preconditions?: readonly Precondition[],
): void {
  const [items, array] = movedAsBits(reader, destination);
  for (const piece of piecesOf(items, array)) {
    writePiece(call, piece.of(items), piece.in(array), piece.begin === 0 ? preconditions : undefined);
  }
}

/** The same items, from scratch that now holds them. */
export function stored(call: Call, reader: Reader): Reader {
  const items = call.scratch(reader.type, reader.capacity);
  writeItems(call, reader, items);
  return within(arrayReader(items), reader);
}

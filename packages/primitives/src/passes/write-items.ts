// Stores what a reader gives. Every copy, fill, transform and gather is this kernel.
import type { DeviceArray } from '@gridlaunch/launch-core';
import type { Call, Precondition } from '@gridlaunch/launch-core/abi';
import { groupsOf } from '../common/extent.ts';
import { NUMBERS } from '../common/types.ts';
import { piecesOf } from '../readers/pieces.ts';
import { arrayReader, movedAsBits, type Reader, within } from '../readers/reader.ts';
import { launchEach } from './launch.ts';
import { writeItemStatements, writeQuadStatements } from './write-items.wgsl.ts';

function writePiece(
  call: Call,
  reader: Reader,
  destination: DeviceArray,
  preconditions?: readonly Precondition[],
): void {
  const details = { overwrites: [destination], preconditions };
  if (NUMBERS.includes(destination.type.name)) {
    const statements = writeQuadStatements(reader, destination);
    launchEach(call, 'writeItems', groupsOf(reader, 4), statements, { ...details, itemsPerThread: 4 });
  } else {
    launchEach(call, 'writeItems', reader, writeItemStatements(reader, destination), details);
  }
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

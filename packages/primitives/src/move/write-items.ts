// Stores what a reader gives. Every copy, fill, transform and gather is this kernel.
import { type DeviceArray, wgsl } from '@gridlaunch/launch-core';
import { bindArray, type Call, type Precondition } from '@gridlaunch/launch-core/abi';
import { arrayReader, quadOf, type Reader, within } from '../collectives/reader.ts';
import { groupsOf } from '../common/extent.ts';
import { launchEach } from '../common/launch.ts';
import { NUMBERS } from '../common/types.ts';

export function writeItems(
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
    if (quad < ${reader.count} / 4) {
      store4(${results}, quad, vec4(items[0], items[1], items[2], items[3]));
    } else {
      for (var item = 0u; item < 3; item++) {
        if (4 * quad + item < ${reader.count}) { ${results}[4 * quad + item] = items[item]; }
      }
    }`;
  launchEach(call, 'writeItems', groupsOf(reader, 4), statements, { ...details, itemsPerThread: 4 });
}

/** The same items, from scratch that now holds them. */
export function stored(call: Call, reader: Reader): Reader {
  const items = call.scratch(reader.type, reader.capacity);
  writeItems(call, reader, items);
  return within(arrayReader(items), reader);
}

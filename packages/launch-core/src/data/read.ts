// The forms in which items come back to the host.
import type { Stored } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { invalid } from '../errors/error.ts';
import { checksPreconditions, offerPreconditions } from '../launch/preconditions.ts';
import { type Destination, readLive } from '../launch/reads.ts';
import type { ActiveCall } from '../launch/runtime.ts';
import { checkAttached, decodeItems, hostBytes, type TypedArray } from '../types/host-array.ts';
import { type ScalarType, typeOfTypedArray } from '../types/scalars.ts';

function read(call: ActiveCall, data: Stored, roomFor: (length: number) => Destination): Promise<unknown> {
  const items = readLive(call, data, roomFor);
  if (!data.live || !checksPreconditions(call)) return items;
  // Plugins may add checks of the count, which then succeed or fail with the read.
  offerPreconditions(call, [], [data]);
  call.enqueue({ outcome: call.outcome });
  return Promise.all([items, call.outcome]);
}

export function readBytes(call: ActiveCall, data: Stored): Promise<ArrayBuffer> {
  let bytes: Uint8Array<ArrayBuffer>;
  const roomFor = (length: number): Destination => {
    bytes = new Uint8Array(hostBytes(call, length * data.type.stride));
    return (offset) => bytes.subarray(offset);
  };
  return read(call, data, roomFor).then(() => bytes.buffer);
}

/** Fills `into` with the items' numbers, without their padding. Items that have none are copied once. */
function readInto(call: ActiveCall, data: Stored, into: TypedArray): Promise<TypedArray> {
  const { type } = data;
  const { scalar = type, perItem = 1, unpack } = type.codec.items?.flatten(call, type) ?? {};
  const wanted = (scalar as ScalarType).TypedArray.name;
  if (typeOfTypedArray(into)?.TypedArray.name !== wanted)
    invalid(call, `into is ${describe(into)}, but the items are ${type.name}.`, `Pass a ${wanted}.`);
  checkAttached(call, 'into', into);
  let numbers: number;
  let bytes: Uint8Array;
  const checkRoom = (): void => {
    if (into.length < numbers)
      invalid(call, `into has room for ${into.length} numbers, but ${numbers} are read.`, 'Pass a longer array.');
  };
  const roomFor = (length: number): Destination => {
    numbers = length * perItem;
    checkRoom();
    const size = length * type.stride;
    bytes = unpack ? new Uint8Array(hostBytes(call, size)) : new Uint8Array(into.buffer, into.byteOffset, size);
    return (offset) => {
      // The room is checked again, since the caller may have transferred its buffer while the read was pending.
      checkRoom();
      return bytes.subarray(offset);
    };
  };
  return read(call, data, roomFor).then(() => {
    unpack?.(bytes.buffer as ArrayBuffer, into);
    return into.subarray(0, numbers);
  });
}

/** Implements an array's `read`. */
export function readArray(call: ActiveCall, data: Stored, into: unknown): Promise<never> {
  if (into !== undefined) return readInto(call, data, into as TypedArray) as Promise<never>;
  return readBytes(call, data).then((bytes) => decodeItems(data.type, bytes) as never);
}

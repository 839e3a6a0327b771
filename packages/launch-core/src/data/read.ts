// The forms in which items come back to the host.
import type { Stored } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import { checksPreconditions, offerPreconditions } from '../launch/preconditions.ts';
import { type Destination, readLive } from '../launch/reads.ts';
import type { ActiveCall } from '../launch/runtime.ts';
import type { DataType } from '../types/data-type.ts';
import { checkAttached, decodeItems, hostBytes, scalarOf, type TypedArray } from '../types/host-array.ts';
import { type ScalarType, typeOfTypedArray } from '../types/scalars.ts';

function read(call: ActiveCall, data: Stored, roomFor: (length: number) => Destination): Promise<unknown> {
  const items = readLive(call, data, roomFor);
  if (!data.live || !checksPreconditions(call)) return items;
  // Plugins' checks of the count succeed or fail with the call itself.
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

function checkInto(site: Site, type: DataType, into: unknown): ScalarType {
  const scalar = scalarOf(type);
  if (!scalar) invalid(site, `no typed array holds items of ${type.name}.`, 'Leave into out, or use readBytes().');
  if (typeOfTypedArray(into)?.TypedArray.name !== scalar.TypedArray.name)
    invalid(site, `into is ${describe(into)}, but the items are ${type.name}.`, `Pass a ${scalar.TypedArray.name}.`);
  checkAttached(site, 'into', into as TypedArray);
  return scalar;
}

/** Fills `into` with the items' numbers, without their padding. Items that have none are copied once. */
function readInto(call: ActiveCall, data: Stored, into: TypedArray): Promise<TypedArray> {
  const { type } = data;
  const scalar = checkInto(call, type, into);
  const offsets = type.leaves.map(({ byteOffset }) => byteOffset).filter((offset) => offset % scalar.size === 0);
  const isDirect = offsets.length * into.BYTES_PER_ELEMENT === type.stride && scalar.name !== 'f16';
  let [numbers, bytes] = [0, new Uint8Array()];
  const checkRoom = (): void => {
    if (into.length < numbers)
      invalid(call, `into has room for ${into.length} numbers, but ${numbers} are read.`, 'Pass a longer array.');
  };
  const roomFor = (length: number): Destination => {
    numbers = length * offsets.length;
    checkRoom();
    const size = length * type.stride;
    bytes = new Uint8Array(
      ...((isDirect ? [into.buffer, into.byteOffset, size] : [hostBytes(call, size)]) as [ArrayBuffer]),
    );
    return (offset) => {
      // The caller may have transferred its buffer since.
      checkRoom();
      return bytes.subarray(offset);
    };
  };
  return read(call, data, roomFor).then(() => {
    if (isDirect) return into.subarray(0, numbers);
    const view = new DataView(bytes.buffer);
    for (let at = 0; at < numbers; at++) {
      const offset = Math.floor(at / offsets.length) * type.stride + (offsets[at % offsets.length] as number);
      into[at] = scalar.codec.read(view, offset) as number;
    }
    return into.subarray(0, numbers);
  });
}

/** An array's `read`. */
export function readArray(call: ActiveCall, data: Stored, into: unknown): Promise<never> {
  if (into !== undefined) return readInto(call, data, into as TypedArray) as Promise<never>;
  return readBytes(call, data).then((bytes) => decodeItems(data.type, bytes) as never);
}

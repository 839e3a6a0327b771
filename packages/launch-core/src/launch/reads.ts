// Enqueues the reading of arrays and scalars.
import type { Device } from '../device/device.ts';
import { checkUsage, type Stored } from '../device/stored.ts';
import { attempt, copyWords, readItems } from '../device/transfers.ts';
import { invalid } from '../errors/error.ts';
import { Outcome } from '../errors/outcome.ts';
import { lengthOf, Region, sliceRegions } from '../memory/region.ts';
import type { Operation } from '../queue/operation.ts';
import { decodeItems, hostBytes } from '../types/host-array.ts';
import { COPY_SRC } from '../util/usage-flags.ts';
import type { ActiveCall } from './runtime.ts';

/** A large read comes back in pieces of this size, so that the host copies one while the next is on the bus. */
const PIECE_BYTES = 4 << 20;
/** So much of a counted array comes back with its count. Only if more is live does the read take a second trip. */
const HEAD_BYTES = 16 << 10;

/** Gives the bytes of the host that a read fills, from `offset` on. */
export type Destination = (offset: number) => Uint8Array;

/** The operations that read the regions' items to `into`, `stride` bytes apart, starting with the item `first`. */
function piecesOf(
  device: Device,
  outcome: Outcome,
  regions: readonly Region[],
  stride: number,
  into: Destination,
  first = 0,
): Operation[] {
  const limit = Math.min(PIECE_BYTES, device.scheduler.downloadLimit - 8);
  const pieces: Operation[] = [];
  let next = first;
  for (const region of regions) {
    const step = Math.max(1, Math.floor(limit / region.stride));
    for (let begin = 0; begin === 0 || begin < region.length; begin += step) {
      const piece = region.slice(begin, Math.min(region.length, begin + step));
      const offset = next * stride;
      pieces.push(readItems(outcome, piece, stride, () => into(offset)));
      next += piece.length;
    }
  }
  return pieces;
}

function checkReadable(call: ActiveCall, { regions }: Stored): void {
  for (const region of regions) checkUsage(call, 'the data', region, COPY_SRC, 'COPY_SRC');
}

/** Copies the regions on the device, so that they can be read later as they are now. */
function snapshotOf(call: ActiveCall, outcome: Outcome, regions: readonly Region[]): Region[] {
  return regions.map((region) => {
    const words = call.temporary(region.words().length);
    call.enqueue(copyWords(outcome, region, words));
    return new Region(words.allocation, region.start % 4, region.length, region.stride, region.width);
  });
}

function readCounted(call: ActiveCall, outcome: Outcome, data: Stored, roomFor: (length: number) => Destination): void {
  const { device } = call.runtime;
  const { regions, type } = data;
  const capacity = lengthOf(regions);
  const head = Math.min(capacity, Math.floor(HEAD_BYTES / (regions[0] as Region).stride));
  const count = new Uint32Array(1);
  let length = 0;
  let into: Destination;
  const countRegion = call.countOf(data);
  checkUsage(call, 'the count', countRegion, COPY_SRC, 'COPY_SRC');
  call.enqueue(readItems(outcome, countRegion, 4, () => new Uint8Array(count.buffer)));
  const makeRoom = (): void => {
    length = Math.min(count[0] as number, capacity);
    into = roomFor(length);
  };
  call.enqueue({ outcome, complete: () => outcome.error ?? attempt(outcome, makeRoom) });
  const heads = piecesOf(device, outcome, sliceRegions(regions, 0, head), type.stride, (offset) => into(offset));
  for (const piece of heads) call.enqueue(piece);
  if (head === capacity) return;

  const rest = snapshotOf(call, outcome, sliceRegions(regions, head, capacity));
  const readRest = (): void => {
    if (!outcome.error && length > head) {
      // A queue of its own does not wait for the work that the stream has been given since.
      const queue = device.newQueue();
      const live = sliceRegions(rest, 0, length - head);
      for (const piece of piecesOf(device, outcome, live, type.stride, into, head)) queue.enqueue(piece);
      const { scheduler } = device;
      scheduler.trailing = Promise.allSettled([scheduler.trailing, outcome]).then(() => {});
    }
    for (const { block } of rest) block.release();
  };
  call.enqueue({ outcome, complete: readRest });
  for (const { block } of rest) block.hold();
}

/** Enqueues a read of the live items, `type.stride` apart. `roomFor` is called once, when their number is known. */
export function readLive(call: ActiveCall, data: Stored, roomFor: (length: number) => Destination): Promise<void> {
  if (call.sink.mode !== 'submit') {
    const problem = 'nothing can be read while work is being recorded, captured or prepared.';
    invalid(call, problem, 'Read on another stream, once the work is submitted.');
  }
  checkReadable(call, data);
  const outcome = new Outcome(call.outcome.site, true);
  const { regions, type } = data;
  if (data.live) readCounted(call, outcome, data, roomFor);
  else
    for (const piece of piecesOf(call.runtime.device, outcome, regions, type.stride, roomFor(lengthOf(regions))))
      call.enqueue(piece);
  return outcome.then();
}

/** Enqueues a read that belongs to the call, and so also works in a graph or a recording. If `check` throws, the call fails. */
export function inspect(call: ActiveCall, data: Stored, check: (items: never) => void): void {
  checkReadable(call, data);
  const { type, regions } = data;
  // Replays settle one after another, so they can share the bytes.
  const bytes = hostBytes(call, lengthOf(regions) * type.stride);
  const into: Destination = (offset) => new Uint8Array(bytes, offset);
  for (const piece of piecesOf(call.runtime.device, call.outcome, regions, type.stride, into)) call.enqueue(piece);
  const again = (outcome: Outcome): Operation => ({
    outcome,
    again,
    complete: () => outcome.error ?? attempt(outcome, () => check(decodeItems(type, bytes.slice(0)) as never)),
  });
  call.enqueue(again(call.outcome));
}

import { guarded } from '../errors/guarded.ts';
import type { CallState } from '../launch/call.ts';
import { allocationError, rejectionError } from '../stream/failures.ts';
import type { Operation } from '../stream/operation.ts';
import type { Handle } from '../stream/outcome.ts';
import type { DataType } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { roundDown } from '../util/math.ts';
import { COPY_DST } from '../util/usage-flags.ts';
import { allocate } from './allocate.ts';
import { copyWords } from './copy.ts';
import { DeviceArray } from './device-array.ts';
import { checkUsage } from './device-data.ts';
import type { Region } from './region.ts';
import { scatterBytes } from './scatter-bytes.ts';

/** Up to this size, a write that must wait travels with its batch's parameters. */
const MAX_BATCHED_BYTES = 16 << 10;
/**
 * Implementations stage each `writeBuffer` whole. Dawn uses that memory again for pieces of this size, if a submission
 * follows each. On an H100 that is six times as fast as one large write, for which it maps new memory.
 */
const MAX_DIRECT_BYTES = 1 << 20;

/** Writes at once, ahead of anything still queued. A last partial word is padded with zeros. */
export function writeDirectly(device: GPUDevice, buffer: GPUBuffer, offset: number, bytes: Uint8Array): void {
  const whole = roundDown(bytes.length, 4);
  for (let at = 0; at < whole; at += MAX_DIRECT_BYTES) {
    if (at > 0) device.queue.submit([]);
    const piece = bytes.subarray(at, Math.min(whole, at + MAX_DIRECT_BYTES));
    // Not every implementation takes shared memory.
    const unshared = piece.buffer instanceof ArrayBuffer ? piece : piece.slice();
    device.queue.writeBuffer(buffer, offset + at, unshared as Uint8Array<ArrayBuffer>);
  }
  if (whole === bytes.length) return;
  const word = new Uint8Array(4);
  word.set(bytes.subarray(whole));
  device.queue.writeBuffer(buffer, offset + whole, word);
}

/** Writes now, so that the caller's own next submission sees it too. The operation only settles the write. */
function writeAhead({ runtime: { device }, outcome }: CallState, region: Region, bytes: Uint8Array): Operation {
  const { block } = region.allocation;
  const verdict = guarded(device, () => writeDirectly(device, block.buffer, region.start, bytes));
  const written = Promise.all([verdict, block.creating]).then(([rejection]) => {
    if (block.rejection) outcome.fail(allocationError(outcome.site, block));
    if (rejection) outcome.fail(rejectionError(outcome.site, rejection));
  });
  return { outcome, writes: [region], overwrites: [region], prepare: () => written };
}

function writeWords(call: CallState, region: Region, bytes: Uint8Array, mayOvertake: boolean): void {
  const { runtime, outcome } = call;
  const { block, claims } = region.allocation;
  const effects = { outcome, uses: [region], writes: [region], overwrites: [region] };
  if (mayOvertake && block.idle && !claims) {
    runtime.enqueue(writeAhead(call, region, bytes));
  } else if (bytes.length <= MAX_BATCHED_BYTES) {
    const words = new Uint32Array(bytes.slice().buffer);
    runtime.enqueue({
      ...effects,
      uploadBytes: bytes.length,
      encode(batch) {
        const at = batch.upload(words);
        batch.commands().copyBufferToBuffer(batch.arena, at, block.buffer, region.start, bytes.length);
      },
    });
  } else if (call.sink.keeper) {
    const source = new DeviceArray(runtime, u32, allocate(runtime, call, u32, bytes.length / 4, bytes));
    copyWords(call, source.regions[0] as Region, region);
  } else {
    const copy = bytes.slice();
    const encode = (): void => writeDirectly(runtime.device, block.buffer, region.start, copy);
    runtime.enqueue({ ...effects, alone: true, encode });
  }
}

/** Enqueues a write of `bytes`, whose items are `type.stride` apart. */
export function writeItems(call: CallState, type: DataType, regions: readonly Region[], bytes: Uint8Array): Handle {
  const { runtime, outcome } = call;
  const isWords = ({ start, end, period, stride }: Region): boolean =>
    start % 4 === 0 && end % 4 === 0 && period === 1 && stride === type.stride;
  for (const region of regions) if (isWords(region)) checkUsage(call, 'the data', region, COPY_DST, 'COPY_DST');

  let first = 0;
  for (const region of regions) {
    const own = bytes.subarray(first * type.stride, (first + region.length) * type.stride);
    first += region.length;
    if (region.length === 0) {
      runtime.enqueue({ outcome });
    } else if (isWords(region)) {
      // A call that may yet throw and be undone, or be skipped, must not have written anything.
      const mayOvertake = !call.parent && !call.sink.keeper && !call.gate && regions.length === 1;
      writeWords(call, region, own.subarray(0, region.end - region.start), mayOvertake);
    } else {
      scatterBytes(call, region, own, type.stride);
    }
  }
  return outcome;
}

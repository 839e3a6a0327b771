import { invalid } from '../errors/error.ts';
import type { CallState } from '../launch/call.ts';
import type { Operation } from '../stream/operation.ts';
import { Outcome } from '../stream/outcome.ts';
import type { DataType } from '../types/data-type.ts';
import { hostBytes } from '../types/host-array.ts';
import { COPY_SRC } from '../util/usage-flags.ts';
import { wordSpan } from './copy.ts';
import { checkUsage } from './device-data.ts';
import { lengthOf, type Region } from './region.ts';

/** Copies `length` items of `width` bytes between two spacings. */
function restride(
  from: Uint8Array,
  fromStride: number,
  to: Uint8Array,
  toStride: number,
  width: number,
  length: number,
): void {
  for (let index = 0; index < length; index++) {
    for (let byte = 0; byte < width; byte++) to[index * toStride + byte] = from[index * fromStride + byte] as number;
  }
}

export function readPiece(outcome: Outcome, region: Region, into: Uint8Array, stride: number): Operation {
  const { offset: start, bytes: span } = wordSpan(region);
  const downloadBytes = region.length > 0 ? span : 0;
  let at = 0;
  return {
    outcome,
    uses: [region],
    reads: [region],
    downloadBytes,
    encode(batch) {
      if (downloadBytes > 0) at = batch.download(region.allocation.block.buffer, start, downloadBytes);
    },
    complete(downloads) {
      if (outcome.error || !downloads || downloadBytes === 0) return;
      const bytes = new Uint8Array(downloads, at + region.start - start, region.end - region.start);
      if (region.stride === stride) into.set(bytes);
      else restride(bytes, region.stride, into, stride, region.width, region.length);
    },
  };
}

/** Room on the host for the items, `type.stride` apart, and the parts of them that fit in one batch. */
export function piecesOf(
  call: CallState,
  type: DataType,
  regions: readonly Region[],
): { bytes: ArrayBuffer; pieces: [Region, Uint8Array][] } {
  for (const region of regions) checkUsage(call, 'the data', region, COPY_SRC, 'COPY_SRC');
  const bytes = hostBytes(call, lengthOf(regions) * type.stride);
  const pieces: [Region, Uint8Array][] = [];
  let first = 0;
  for (const region of regions) {
    const pieceLength = Math.max(1, Math.floor((call.runtime.scheduler.downloadLimit - 8) / region.stride));
    for (let begin = 0; begin === 0 || begin < region.length; begin += pieceLength) {
      const piece = region.slice(begin, Math.min(region.length, begin + pieceLength));
      pieces.push([piece, new Uint8Array(bytes, (first + begin) * type.stride)]);
    }
    first += region.length;
  }
  return { bytes, pieces };
}

/** Enqueues a read, and resolves with the items `type.stride` apart. */
export function readRegions(call: CallState, type: DataType, regions: readonly Region[]): Promise<ArrayBuffer> {
  if (call.sink.keeper) {
    const problem = 'nothing can be read while work is being recorded, captured or prepared.';
    invalid(call, problem, 'Read on another stream, once the work is submitted.');
  }
  const { bytes, pieces } = piecesOf(call, type, regions);
  const outcome = new Outcome(call, true);
  for (const [piece, into] of pieces) call.runtime.enqueue(readPiece(outcome, piece, into, type.stride));
  return outcome.then(() => bytes);
}

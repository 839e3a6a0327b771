// The operations that move bytes to the device, from it, and within it.
import { GridlaunchError, resite, summary } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import { guarded } from '../memory/guarded.ts';
import type { Region } from '../memory/region.ts';
import { allocationError, rejectionError } from '../queue/failures.ts';
import type { Operation } from '../queue/operation.ts';
import { roundDown, roundUp } from '../util/math.ts';
import type { Device } from './device.ts';

/**
 * Implementations stage each `writeBuffer` whole. Dawn uses that memory again for pieces of this size, if a submission
 * follows each. On an H100 that is six times as fast as one large write, for which it maps new memory.
 */
const MAX_DIRECT_BYTES = 1 << 20;

function overwriting(outcome: Outcome, region: Region): Operation {
  const regions = [region];
  return { outcome, uses: regions, writes: regions, overwrites: regions };
}

/** Writes at once, ahead of anything still queued. A last partial word is padded with zeros. */
export function writeDirectly(device: Device, { block, start }: Region, bytes: Uint8Array): void {
  const { queue } = device.native;
  const [offset, whole] = [block.offset + start, roundDown(bytes.length, 4)];
  for (let at = device.writeMapped?.(block.buffer, offset, bytes) ?? 0; at < whole; at += MAX_DIRECT_BYTES) {
    if (at > 0) queue.submit([]);
    const piece = bytes.subarray(at, Math.min(whole, at + MAX_DIRECT_BYTES));
    // Not every implementation takes shared memory.
    const unshared = piece.buffer instanceof ArrayBuffer ? piece : piece.slice();
    queue.writeBuffer(block.buffer, offset + at, unshared as Uint8Array<ArrayBuffer>);
  }
  if (whole === bytes.length) return;
  const word = new Uint8Array(4);
  word.set(bytes.subarray(whole));
  queue.writeBuffer(block.buffer, offset + whole, word);
}

/** Writes now, so that the caller's own next submission sees it too. The operation only settles the write. */
export function writeAhead(device: Device, outcome: Outcome, region: Region, bytes: Uint8Array): Operation {
  const { block } = region;
  const verdict = guarded(device.native, () => writeDirectly(device, region, bytes));
  const written = Promise.all([verdict, block.creating]).then(([rejection]) => {
    if (block.rejection) outcome.fail(allocationError(outcome.site, block));
    if (rejection) outcome.fail(rejectionError(outcome.site, rejection));
  });
  return { outcome, writes: [region], overwrites: [region], prepare: () => written };
}

/** A large write that waits for its turn, with a copy of the bytes. */
export function writeInTurn(device: Device, outcome: Outcome, region: Region, bytes: Uint8Array): Operation {
  let copy = bytes.slice();
  return {
    ...overwriting(outcome, region),
    alone: true,
    hostBytes: copy.length,
    encode: () => writeDirectly(device, region, copy),
    submitted() {
      copy = new Uint8Array();
    },
  };
}

/** A small write that travels with its batch's parameters. `words` is asked each time that it runs. */
export function writeWords(outcome: Outcome, region: Region, words: () => ArrayLike<number>): Operation {
  const bytes = roundUp(region.end - region.start, 4);
  return {
    ...overwriting(outcome, region),
    uploadBytes: bytes,
    encode: (commands) => commands.copy(commands.upload(words()), region, bytes),
  };
}

/** Zeroes a region that starts its block, up to a whole word. */
export function clearWords(outcome: Outcome, region: Region): Operation {
  const { buffer, offset } = region.block;
  return {
    ...overwriting(outcome, region),
    encode: (commands) => commands.commands().clearBuffer(buffer, offset, roundUp(region.end, 4)),
  };
}

/** Copies the words that `from` lies in to the start of `to`, which is in another buffer. */
export function copyWords(outcome: Outcome, from: Region, to: Region): Operation {
  const words = from.words();
  return {
    ...overwriting(outcome, to),
    uses: [from, to],
    reads: [from],
    encode: (commands) => commands.copy(words, to, 4 * words.length),
  };
}

/** Runs the host's part of an operation. What that throws fails the call, and must not stop others from settling. */
export function attempt(outcome: Outcome, work: () => void): void {
  try {
    work();
  } catch (thrown) {
    const { site } = outcome;
    if (thrown instanceof GridlaunchError) outcome.fail(resite(site, thrown));
    else
      outcome.fail(
        new GridlaunchError(site, 'assertion-failed', summary(thrown), 'Correct the input.', { cause: thrown }),
      );
  }
}

/** Reads a region that fits in one batch. `into` gives the place for its items, which go `stride` bytes apart. */
export function readItems(outcome: Outcome, region: Region, stride: number, into: () => Uint8Array): Operation {
  const words = region.words();
  const downloadBytes = region.length > 0 ? 4 * words.length : 0;
  let at = 0;
  return {
    outcome,
    uses: [region],
    reads: [region],
    downloadBytes,
    again: (other) => readItems(other, region, stride, into),
    encode(commands) {
      if (downloadBytes > 0) at = commands.download(words, downloadBytes);
    },
    complete(downloads) {
      if (outcome.error || !downloads || downloadBytes === 0) return;
      const from = new Uint8Array(downloads, at + region.start - words.start, region.end - region.start);
      attempt(outcome, () => {
        const to = into();
        if (region.stride === stride) return to.set(from.subarray(0, to.length));
        for (let index = 0; index < region.length; index++) {
          for (let byte = 0; byte < region.width; byte++)
            to[index * stride + byte] = from[index * region.stride + byte] as number;
        }
      });
    },
  };
}

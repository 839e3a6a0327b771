import type { CallState } from '../launch/call.ts';
import { roundDown, roundUp } from '../util/math.ts';
import type { Region } from './region.ts';

/** The whole words that hold a region. */
export function wordSpan({ start, end }: Region): { offset: number; bytes: number } {
  const offset = roundDown(start, 4);
  return { offset, bytes: roundUp(end, 4) - offset };
}

/** Enqueues a copy of the words that hold `from` to the start of `to`, which is in another buffer. */
export function copyWords({ runtime, outcome }: CallState, from: Region, to: Region): void {
  const { offset, bytes } = wordSpan(from);
  const [source, target] = [from.allocation.block.buffer, to.allocation.block.buffer];
  runtime.enqueue({
    outcome,
    uses: [from, to],
    reads: [from],
    writes: [to],
    overwrites: [to],
    encode: (batch) => batch.commands().copyBufferToBuffer(source, offset, target, to.start, bytes),
  });
}

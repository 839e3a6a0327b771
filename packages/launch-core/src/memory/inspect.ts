import { GridlaunchError, resite, summary } from '../errors/error.ts';
import type { CallState } from '../launch/call.ts';
import type { Operation } from '../stream/operation.ts';
import type { Outcome } from '../stream/outcome.ts';
import { decodeItems } from '../types/host-array.ts';
import type { DeviceData } from './device-data.ts';
import { piecesOf, readPiece } from './read.ts';

function failureOf({ site }: Outcome, thrown: unknown): GridlaunchError {
  if (thrown instanceof GridlaunchError) return resite(site, thrown);
  return new GridlaunchError(site, 'assertion-failed', summary(thrown), 'Correct the input.', { cause: thrown });
}

/** Enqueues a read that belongs to the call, and so also works in a graph or a recording. If `check` throws, the call fails. */
export function inspect(call: CallState, data: DeviceData, check: (items: never) => void): void {
  const { type } = data;
  const { bytes, pieces } = piecesOf(call, type, data.regions);
  // Replays settle one after another, so they can share the bytes.
  for (const [region, into] of pieces) {
    const again = (outcome: Outcome): Operation => ({ ...readPiece(outcome, region, into, type.stride), again });
    call.runtime.enqueue(again(call.outcome));
  }
  const again = (outcome: Outcome): Operation => ({
    outcome,
    again,
    complete() {
      try {
        if (!outcome.error) check(decodeItems(type, bytes.slice(0)) as never);
      } catch (thrown) {
        outcome.fail(failureOf(outcome, thrown));
      }
    },
  });
  call.runtime.enqueue(again(call.outcome));
}

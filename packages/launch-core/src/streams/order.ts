// The caller submits an encoder whenever it likes, so work that was called earlier and still waits in a queue could be
// overtaken. That work is submitted before the recorded call returns. Where it cannot be, because it waits for a plugin,
// a gate or a cooperative loop, the device itself tells which of the two ran first.
import type { Device } from '../device/device.ts';
import { GridlaunchError } from '../errors/error.ts';
import type { Place } from '../queue/commands.ts';
import { Footprint } from '../queue/footprint.ts';
import type { Operation } from '../queue/operation.ts';

/** A word that the encoder's first command stores. Whoever finds it there knows that the encoder has run. */
export interface Receipt extends Place {
  readonly word: number;
}

function waitingConflicts({ busy }: Device, recorded: readonly Operation[]): Operation[] {
  const waiting = [...busy].flatMap((queue) => queue.waiting).filter(({ uses }) => uses);
  if (waiting.length === 0) return waiting;
  const footprint = new Footprint(recorded);
  return waiting.filter((operation) => footprint.conflictsWith(operation));
}

/** Submits the earlier work that a recorded call depends on, and gives what is left of it. */
export function submitEarlier(device: Device, recorded: readonly Operation[]): Operation[] {
  if (waitingConflicts(device, recorded).length === 0) return [];
  device.submitNow();
  return waitingConflicts(device, recorded);
}

/** Makes `earlier` look for the receipt when it runs. If it is there, both it and the recorded call fail. */
export function failIfOvertaken(earlier: Operation, recorded: readonly Operation[], receipt: Receipt): void {
  let at: number | undefined;
  receipt.block.hold();
  earlier.probes ??= [];
  earlier.probes.push({
    encode(commands) {
      at = commands.download(receipt, 4);
    },
    complete(downloads) {
      receipt.block.release();
      if (!downloads || at === undefined || new DataView(downloads).getUint32(at, true) !== receipt.word) return;
      const problem = 'an encoder was submitted ahead of earlier work on the same buffer, which was still waiting.';
      const fix = 'Await gpu.flush() before you submit it, or record that work too.';
      for (const { outcome } of [earlier, ...recorded])
        outcome.fail(new GridlaunchError(outcome.site, 'invalid-argument', problem, fix));
    },
  });
}

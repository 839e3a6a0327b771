// Enqueues the steps of a cooperative launch.
import type { Stream } from '../api/streams.ts';
import type { Device } from '../device/device.ts';
import { GridlaunchError, type Site } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import { type BoundLaunch, Launch } from '../launch/launch.ts';
import type { Region } from '../memory/region.ts';
import { abortError } from '../queue/failures.ts';
import type { Operation } from '../queue/operation.ts';
import { Queue } from '../queue/queue.ts';
import { locate } from '../wgsl/source.ts';
import type { Sync } from './flow.ts';
import { TURNS } from './step.wgsl.ts';

/** A cooperative launch that has been checked. */
export interface Run {
  readonly device: Device;
  readonly site: Site;
  readonly turns: readonly BoundLaunch[];
  readonly state: Region;
  readonly syncs: readonly Sync[];
  /** The most syncs that it may pass, which is one less than the most dispatches. */
  readonly maxSteps: number;
  readonly signal: AbortSignal | undefined;
}

const FIRST_ROUND = 32;
const LONGEST_ROUND = 1024;
/** Rounds grow only while they are shorter than this, which bounds the delay of an abort. */
const ROUND_MILLISECONDS = 20;

/** What is wrong after `dispatches` steps, if anything, given the record that they left. */
function problemAfter(
  { site, syncs, maxSteps }: Run,
  dispatches: number,
  highest: number,
  lowest: number,
): GridlaunchError | undefined {
  const sync = syncs[lowest - 1];
  if (!sync) return undefined;
  const location = locate(sync.token);
  if (highest !== lowest) {
    const fix = 'Make the conditions and returns before it the same for every thread.';
    return new GridlaunchError(site, 'device-raised', 'only part of the grid reached this gridSync().', fix, {
      location,
      raised: 'gridSync',
    });
  }
  if (dispatches <= maxSteps) return undefined;
  const problem = `the kernel had not finished after ${maxSteps} steps.`;
  return new GridlaunchError(site, 'invalid-config', problem, 'Raise maxSteps, or make its loop end sooner.', {
    location,
  });
}

/** Reads the record that `dispatches` steps have left, and tells `done` whether the launch is over. */
function inspection(run: Run, outcome: Outcome, dispatches: number, done?: (isOver: boolean) => void): Operation {
  const { state } = run;
  let at = 0;
  return {
    outcome,
    uses: [state],
    reads: [state],
    // If this check fails, everything that the steps wrote is marked as failed.
    writes: run.turns[0]?.dispatch.writes,
    downloadBytes: 8,
    again: (other) => inspection(run, other, dispatches),
    encode(commands) {
      at = commands.download({ block: state.block, start: state.start + 8 * (dispatches % TURNS) }, 8);
    },
    complete(downloads) {
      const [highest = 0, inverted = 0] = downloads && !outcome.error ? new Uint32Array(downloads, at, 2) : [];
      const lowest = ~inverted >>> 0;
      const problem = problemAfter(run, dispatches, highest, lowest);
      if (problem) outcome.fail(problem);
      // The launch is also over if the threads stand at no sync, as they do when a gate has skipped the steps.
      done?.(!run.syncs[lowest - 1] || outcome.error !== undefined);
    },
  };
}

function stepsFrom({ turns }: Run, outcome: Outcome, stream: Stream, first: number, end: number): Operation[] {
  return Array.from(
    { length: end - first },
    (_, index) => new Launch(turns[(first + index) % TURNS] as BoundLaunch, outcome, stream),
  );
}

/** Makes every step that the launch may need. Those that come after its end do nothing. */
export function fixedSteps(run: Run, outcome: Outcome, stream: Stream): Operation[] {
  const dispatches = run.maxSteps + 1;
  return [...stepsFrom(run, outcome, stream, 0, dispatches), inspection(run, outcome, dispatches)];
}

/** One operation that holds up its stream while it runs rounds of steps, with one read-back after each round. */
export function openEndedSteps(run: Run, outcome: Outcome, stream: Stream): Operation {
  const { device, site, signal, maxSteps } = run;
  const { dispatch, isGated } = run.turns[0] as BoundLaunch;
  const { uses, reads, writes, overwrites } = dispatch;

  async function runRounds(): Promise<void> {
    const queue = new Queue(device.scheduler);
    for (let done = 0, length = FIRST_ROUND, isOver = false; !isOver; ) {
      if (signal?.aborted) return outcome.fail(abortError(site, signal));
      const started = performance.now();
      const end = Math.min(done + length, maxSteps + 1);
      isOver = await new Promise((resolve) => {
        const round = [...stepsFrom(run, outcome, stream, done, end), inspection(run, outcome, end, resolve)];
        for (const operation of round) queue.enqueue(operation);
      });
      done = end;
      if (performance.now() - started < ROUND_MILLISECONDS) length = Math.min(2 * length, LONGEST_ROUND);
    }
  }

  return {
    outcome,
    uses,
    reads,
    writes,
    overwrites,
    isGated,
    alone: true,
    admit: () => (outcome.error ? undefined : runRounds()),
  };
}

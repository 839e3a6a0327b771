// Tracks which bytes a failed call should have written, so that stale data is never taken for its result.
import type { GridlaunchError } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { Allocation, Mark } from '../memory/allocation.ts';
import { intersects } from '../memory/byte-set.ts';
import type { Region } from '../memory/region.ts';
import { leastCommonMultiple } from '../util/math.ts';
import { dependencyError } from './failures.ts';
import { NO_REGIONS, type Operation } from './operation.ts';

/** The failure marks as they stand at one stage: when operations are submitted, or when they settle. */
export interface Timeline {
  get(allocation: Allocation): readonly Mark[];
  set(allocation: Allocation, marks: readonly Mark[]): unknown;
}

export const SUBMITTED: Timeline = {
  get: ({ submitted }) => submitted,
  set: (allocation, submitted) => Object.assign(allocation, { submitted }),
};

export const SETTLED: Timeline = {
  get: ({ settled }) => settled,
  set: (allocation, settled) => Object.assign(allocation, { settled }),
};

/** Starts as `SUBMITTED`, less the marks that `mayBeCleared` before its work runs, and keeps its changes to itself. */
export function draftTimeline(mayBeCleared: (allocation: Allocation) => boolean): Timeline {
  const own = new Map<Allocation, readonly Mark[]>();
  return {
    get: (allocation) =>
      own.get(allocation) ?? (allocation.submitted[0] && mayBeCleared(allocation) ? [] : allocation.submitted),
    set: own.set.bind(own),
  };
}

/** For each allocation whose marks were changed: what they were before. */
export type Changes = Map<Allocation, readonly Mark[]>;

function subtract(mark: Mark, region: Region): Mark[] {
  if (!intersects(mark, region)) return [mark];
  const between: Mark = {
    outcome: mark.outcome,
    start: Math.max(mark.start, region.start),
    end: Math.min(mark.end, region.end),
    period: leastCommonMultiple(mark.period, region.period),
    has: (byte) => mark.has(byte) && !region.has(byte),
  };
  return [{ ...mark, end: between.start }, between, { ...mark, start: between.end }].filter((rest) =>
    intersects(rest, rest),
  );
}

function setMarks(region: Region, outcome: Outcome | undefined, timeline: Timeline, changes: Changes): void {
  const { allocation, start, end, period } = region;
  const before = timeline.get(allocation);
  if (!outcome && before.length === 0) return;
  if (!changes.has(allocation)) changes.set(allocation, before);
  const marks = before.flatMap((mark) => subtract(mark, region));
  if (outcome && start < end) marks.push({ outcome, start, end, period, has: (byte) => region.has(byte) });
  timeline.set(allocation, marks);
}

/** Fails the operation if it reads marked bytes. */
export function inheritFailure({ outcome, reads = NO_REGIONS }: Operation, timeline: Timeline): void {
  for (const region of reads) {
    const marks = timeline.get(region.allocation);
    if (marks.length === 0 || outcome.error) continue;
    // A call behind a gate does not yet fail for reading what the gate skipped. It may be skipped too, which is known
    // only when it settles.
    const counts = ({ outcome: { skipped } }: Mark): boolean =>
      !(skipped && outcome.isChained && timeline === SUBMITTED);
    const failed = marks.find((mark) => counts(mark) && intersects(mark, region))?.outcome;
    const error = failed?.error as GridlaunchError | undefined;
    outcome.upstream = failed?.replay ?? failed;
    const isSameReplay = outcome.replay !== undefined && outcome.replay === failed?.replay;
    if (error) outcome.fail(outcome.isRead || isSameReplay ? error : dependencyError(outcome.site, error));
  }
}

/** Marks what a failed operation should have written, or clears what a successful one overwrote. */
export function leaveMarks(
  { outcome, writes = NO_REGIONS, overwrites = NO_REGIONS }: Operation,
  timeline: Timeline,
  changes: Changes,
): void {
  for (const region of outcome.error ? writes : overwrites) {
    // A skipped call has left the caller's data as it was, so only its own new results are marked.
    if (!outcome.skipped || region.allocation.producer === outcome)
      setMarks(region, outcome.error && outcome, timeline, changes);
  }
}

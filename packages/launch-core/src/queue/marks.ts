// Tracks which bytes a failed call should have written, so that stale data is never taken for its result.
import type { GridlaunchError } from '../errors/error.ts';
import type { Outcome } from '../errors/outcome.ts';
import type { Allocation, ListNote, Mark } from '../memory/allocation.ts';
import { type ByteSet, intersects } from '../memory/byte-set.ts';
import { Region } from '../memory/region.ts';
import { leastCommonMultiple } from '../util/math.ts';
import { dependencyError } from './failures.ts';
import { type Effects, NO_REGIONS, type Operation } from './operation.ts';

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

/** An empty array has no byte that could be marked, so the byte before its allocation stands for it. */
export function markedPart(region: Region): Region {
  return region.length > 0 ? region : new Region(region.allocation, -1, 1, 1);
}

/** The exceptions that overflows.ts makes. They are absent from a program in which nothing can overflow. */
export const leniency: {
  /** Whether work that reads the marked bytes is still submitted. It fails when it settles. */
  letsRun?(mark: Mark): unknown;
  /** Told of each operation that settles well, before what it overwrote is cleared. */
  onSuccess?(operation: Effects, changes: Changes | undefined): void;
} = {};

function subtract(mark: Mark, region: ByteSet): Mark[] {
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

type Bytes = ListNote['items'];

/** Takes the bytes out of the marks that `goes` picks. */
export function unmark(
  bytes: Bytes,
  timeline: Timeline,
  changes: Changes | undefined,
  goes = (_: Mark): boolean => true,
): void {
  const { allocation } = bytes;
  const before = timeline.get(allocation);
  if (before.length === 0) return;
  if (!changes?.has(allocation)) changes?.set(allocation, before);
  timeline.set(
    allocation,
    before.flatMap((mark) => (!goes(mark) ? mark : mark.start < 0 ? [] : subtract(mark, bytes))),
  );
}

function mark(region: Region, outcome: Outcome, timeline: Timeline, changes: Changes | undefined): void {
  const { allocation, start, end, period } = region;
  if (!changes?.has(allocation)) changes?.set(allocation, timeline.get(allocation));
  unmark(region, timeline, changes, (each) => intersects(each, region));
  const own: Mark = { outcome, start, end, period, has: (byte) => region.has(byte) };
  if (start < end) timeline.set(allocation, [...timeline.get(allocation), own]);
}

/** Fails the operation if it reads marked bytes. */
export function inheritFailure({ outcome, reads = NO_REGIONS }: Operation, timeline: Timeline): void {
  for (const region of reads) {
    const marks = timeline.get(region.allocation);
    if (marks.length === 0 || outcome.error) continue;
    // A call behind a gate does not yet fail for reading what the gate skipped. It may be skipped too, which is known
    // only when it settles.
    const counts = (each: Mark): boolean =>
      timeline === SETTLED ||
      !(leniency.letsRun?.(each) || (each.outcome.skipped && outcome.isChained && timeline === SUBMITTED));
    const failed = marks.find((each) => counts(each) && intersects(each, markedPart(region)))?.outcome;
    const error = failed?.error as GridlaunchError | undefined;
    outcome.upstream = failed?.replay ?? failed;
    const isSameReplay = outcome.replay !== undefined && outcome.replay === failed?.replay;
    if (error) outcome.fail(outcome.isRead || isSameReplay ? error : dependencyError(outcome.site, error));
  }
}

/** Marks what a failed operation should have written, or clears what a successful one overwrote. */
export function leaveMarks(operation: Operation, timeline: Timeline, changes?: Changes): void {
  const { outcome, writes = NO_REGIONS, overwrites = NO_REGIONS } = operation;
  if (outcome.error) {
    // A skipped call has left the caller's data as it was, so only its own new results are marked.
    for (const region of writes)
      if (!outcome.skipped || region.allocation.producer === outcome) mark(region, outcome, timeline, changes);
    return;
  }
  if (timeline === SETTLED) leniency.onSuccess?.(operation, changes);
  for (const region of overwrites) unmark(region, timeline, changes);
}

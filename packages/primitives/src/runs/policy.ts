import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { type FittedTile, fitTile } from '../collectives/tile-shape.ts';
import { isLarge } from '../scan/policy.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { RunsPolicy } from '../tuning/policies.ts';

export interface RunTypes {
  readonly key: DataType;
  /** This is absent if only the lengths of the runs are wanted. */
  readonly value: DataType | undefined;
  readonly result: DataType;
  readonly scanned: DataType;
}

const TOTALS: RunsPolicy = { threads: 512, quads: 5, slots: 4, window: 16, spins: 256 };
/** A checked total is wider than its result. With fewer slots, two workgroups still fit on a core. */
const CHECKED_TOTALS: RunsPolicy = { threads: 512, quads: 5, slots: 3, window: 16, spins: 256 };
const LENGTHS: RunsPolicy = { threads: 256, quads: 7, slots: 4, window: 16, spins: 256 };
const LARGE_LENGTHS: RunsPolicy = { threads: 512, quads: 7, slots: 4, window: 16, spins: 256 };

/** The most quads for a thread, which keeps a bit for each of its items in one word. */
const MAX_QUADS = 8;

/** Each step is unrolled, which makes too much code for values wider than this. */
const MAX_UNROLLED_BYTES = 32;

export function runsPolicy(
  call: Call,
  { key, value, result, scanned }: RunTypes,
  length: number,
): RunsPolicy & FittedTile {
  const totals = scanned.stride > 2 * result.stride && result.stride === 4 ? CHECKED_TOTALS : TOTALS;
  const usual = value ? totals : isLarge(call, length) ? LARGE_LENGTHS : LENGTHS;
  const wanted = { ...usual, ...tuningOf(call.context).runs };
  const runBytes = key.stride + result.stride;
  const slotsFor = (quads: number): number => Math.ceil((wanted.slots * quads) / wanted.quads);
  const { threads, quads } = fitTile(call, wanted, scanned, runBytes / 2, (quads) => slotsFor(quads) * runBytes);
  const mostQuads = Math.min(scanned.stride > MAX_UNROLLED_BYTES ? 1 : MAX_QUADS, traitsOf(call.context).unrolledQuads);
  return { ...wanted, threads, quads: Math.min(quads, mostQuads), slots: slotsFor(quads), loader: 'blocked' };
}

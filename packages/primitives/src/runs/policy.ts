import type { DataType } from '@gridlaunch/launch-core';
import type { Call } from '@gridlaunch/launch-core/abi';
import { fitTile } from '../collectives/tile-shape.ts';
import { isLarge } from '../scan/policy.ts';
import { traitsOf } from '../tuning/device.ts';
import { tuningOf } from '../tuning/overrides.ts';
import type { RunsPolicy } from '../tuning/policies.ts';

export interface RunTypes {
  readonly key: DataType;
  readonly total: DataType;
  /** Otherwise each value is a constant, which takes no register. */
  readonly hasValues: boolean;
}

const TOTALS: RunsPolicy = { threads: 512, quads: 5, slots: 4, window: 16, spins: 256 };
const LENGTHS: RunsPolicy = { ...TOTALS, threads: 256, quads: 7 };
const LARGE_LENGTHS: RunsPolicy = { ...TOTALS, quads: 7 };

/** A thread keeps its heads in one word. */
const MAX_QUADS = 8;

/** `value` is what is scanned. */
export function runsPolicy(
  call: Call,
  value: DataType,
  { key, total, hasValues }: RunTypes,
  length: number,
): RunsPolicy {
  const usual = hasValues ? TOTALS : isLarge(call, length) ? LARGE_LENGTHS : LENGTHS;
  const wanted = { ...usual, ...tuningOf(call.context).runs };
  const runBytes = key.stride + total.stride;
  const slotsFor = (quads: number): number => Math.ceil((wanted.slots * quads) / wanted.quads);
  const { threads, quads } = fitTile(call, wanted, value, runBytes / 2, (quads) => slotsFor(quads) * runBytes);
  return {
    ...wanted,
    threads,
    quads: Math.min(quads, MAX_QUADS, traitsOf(call.context).unrolledQuads),
    slots: slotsFor(quads),
  };
}

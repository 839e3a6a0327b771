import type { Context } from '@gridlaunch/launch-core';
import type { ProfileName } from '@gridlaunch/testing';
import {
  type Cell,
  CUB_LEFT_OUT,
  cellsAt,
  measureCells,
  type Row,
  rowsOf,
  withCopies,
} from '../../bench/algorithms.ts';
import { largestSize, runsAt, type Workload } from '../../bench/fixture.ts';
import { warmMillisecondsFor } from '../../bench/measure.ts';
import { workloadsNamed } from '../../bench/workloads.ts';
import { openProfile } from '../../open-profile.ts';
import { grouped } from '../../table.ts';
import { answerWith } from '../remote.ts';

export interface BenchRequest {
  readonly profile: ProfileName;
  readonly workloads: readonly string[];
  readonly sizes: readonly number[];
}

export interface LeftOut extends Cell {
  readonly reason: string;
}

export interface BenchNews {
  /** Every cell that the run will measure, in order. */
  readonly cells: readonly Cell[];
  readonly leftOut: readonly LeftOut[];
  readonly warmMilliseconds: number;
  readonly rows: readonly Row[];
}

/** Browsers round GPU times to about 0.1 ms, which is a twentieth of this. */
const BRIEFEST_MILLISECONDS = 2;

function leftOutOf(gpu: Context, workload: Workload, sizes: readonly number[]): LeftOut[] {
  const most = grouped(2 ** largestSize(gpu, workload.itemBytes));
  const reason = `it needs its array in one binding, which on this device and profile holds ${most} items`;
  return sizes
    .filter((size) => !runsAt(gpu, workload, size))
    .map((log2Length) => ({ workload: workload.name, log2Length, reason }));
}

answerWith<BenchRequest, void, BenchNews>(async ({ profile, workloads, sizes }, send) => {
  const unawaited: unknown[] = [];
  using gpu = await openProfile(profile, (error) => unawaited.push(error));
  const cells = withCopies(cellsAt(gpu, workloadsNamed(workloads), sizes));
  const leftOut = workloadsNamed(workloads).flatMap((workload) => leftOutOf(gpu, workload, sizes));
  const plan = { cells, leftOut, warmMilliseconds: warmMillisecondsFor(gpu) };
  send({ ...plan, rows: [] });
  if (cells.length === 0) throw new Error('None of those workloads fits at those sizes. Choose fewer items.');
  const session = { gpu, settings: { repeats: undefined }, progress() {} };
  await measureCells(
    session,
    cells,
    (soFar) => send({ ...plan, rows: rowsOf(soFar, CUB_LEFT_OUT) }),
    BRIEFEST_MILLISECONDS,
  );
  await gpu.synchronize();
  if (unawaited.length > 0) throw unawaited[0];
});

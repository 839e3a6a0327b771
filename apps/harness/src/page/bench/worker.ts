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
import { warmMillisecondsFor } from '../../bench/measure.ts';
import { workloadsNamed } from '../../bench/workloads.ts';
import { openProfile } from '../../open-profile.ts';
import { answerWith } from '../remote.ts';

export interface BenchRequest {
  readonly profile: ProfileName;
  readonly workloads: readonly string[];
  readonly sizes: readonly number[];
}

export interface BenchNews {
  /** All that are to be measured, in order. */
  readonly cells: readonly Cell[];
  readonly warmMilliseconds: number;
  readonly rows: readonly Row[];
}

answerWith<BenchRequest, void, BenchNews>(async ({ profile, workloads, sizes }, send) => {
  const unawaited: unknown[] = [];
  using gpu = await openProfile(profile, (error) => unawaited.push(error));
  const cells = withCopies(cellsAt(gpu, workloadsNamed(workloads), sizes));
  if (cells.length === 0)
    throw new Error('This profile cannot bind those workloads at those sizes. Choose smaller ones.');
  const plan = { cells, warmMilliseconds: warmMillisecondsFor(gpu) };
  send({ ...plan, rows: [] });
  const session = { gpu, settings: { repeats: undefined }, progress() {} };
  await measureCells(session, cells, (soFar) => send({ ...plan, rows: rowsOf(soFar, CUB_LEFT_OUT) }));
  await gpu.synchronize();
  if (unawaited.length > 0) throw unawaited[0];
});

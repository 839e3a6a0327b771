// The algorithms' rates, beside a copy's and CUB's.
import type { Context } from '@gridlaunch/launch-core';
import type { Session } from '../command.ts';
import { table } from '../table.ts';
import type { CubRun } from './cub.ts';
import { repeatsOf, runsAt, type Workload, withFixture } from './fixture.ts';
import { type Measurement, measure } from './measure.ts';
import { workloadsNamed } from './workloads.ts';

/** One workload at one size. */
export interface Cell {
  readonly workload: string;
  readonly log2Length: number;
}

export interface Measured extends Cell, Measurement {}

export interface Row extends Measured {
  /** These give our rate as a multiple of another's, so more is faster. */
  readonly versusCopy: number;
  readonly cubMilliseconds: number | null;
  readonly versusCub: number | null;
  readonly torchMilliseconds: number | null;
  readonly versusTorch: number | null;
}

/** What came of trying to time CUB, or PyTorch. */
export interface CubOutcome {
  readonly status: 'measured' | 'absent' | 'failed';
  readonly note: string;
  readonly run?: CubRun;
}

export const CUB_LEFT_OUT: CubOutcome = { status: 'absent', note: 'left out' };

export function cellIn<C extends Cell>(cells: readonly C[], { workload, log2Length }: Cell): C | undefined {
  return cells.find((each) => each.workload === workload && each.log2Length === log2Length);
}

/** Each workload at each of the sizes that the device can bind. */
export function cellsAt(gpu: Context, workloads: readonly Workload[], sizes: readonly number[]): Cell[] {
  return sizes.flatMap((log2Length) =>
    workloads.filter((each) => runsAt(gpu, each, log2Length)).map(({ name }) => ({ workload: name, log2Length })),
  );
}

/** Adds the copy at each size. */
export function withCopies(wanted: readonly Cell[]): Cell[] {
  const all = wanted.flatMap((cell) => [{ ...cell, workload: 'copy' }, cell]);
  return all.filter((cell) => cellIn(all, cell) === cell);
}

export function rowsOf(measured: readonly Measured[], cub: CubOutcome, torch = CUB_LEFT_OUT): Row[] {
  return measured.map((own) => {
    const copy = cellIn(measured, { ...own, workload: 'copy' }) as Measured;
    const cubMilliseconds = cellIn(cub.run?.times ?? [], own)?.milliseconds ?? null;
    const versusCub = cubMilliseconds && cubMilliseconds / own.milliseconds;
    const torchMilliseconds = cellIn(torch.run?.times ?? [], own)?.milliseconds ?? null;
    const versusTorch = torchMilliseconds && torchMilliseconds / own.milliseconds;
    const versusCopy = copy.milliseconds / own.milliseconds;
    return { ...own, versusCopy, cubMilliseconds, versusCub, torchMilliseconds, versusTorch };
  });
}

/** In G items/s, to three digits. */
export function rateOf(log2Length: number, milliseconds: number): number {
  return Number((2 ** log2Length / milliseconds / 1e6).toPrecision(3));
}

export function describeRows(
  rows: readonly Row[],
  repeats: number,
  warmMilliseconds: number,
  cub: CubOutcome,
  torch: CubOutcome,
): string {
  const rate = (log2Length: number, milliseconds: number | null): string =>
    milliseconds ? String(rateOf(log2Length, milliseconds)) : '-';
  const cells = rows.map((row) => [
    row.workload,
    `2^${row.log2Length}`,
    row.milliseconds.toFixed(4),
    rate(row.log2Length, row.milliseconds),
    row.versusCopy.toFixed(2),
    rate(row.log2Length, row.cubMilliseconds),
    row.versusCub?.toFixed(3) ?? '-',
    row.versusTorch?.toFixed(3) ?? '-',
    row.problem ? 'WRONG' : 'right',
  ]);
  return [
    table([
      ['workload', 'items', 'ms', 'G items/s', '× copy', 'CUB G items/s', '× CUB', '× torch', 'result'],
      ...cells,
    ]),
    '',
    `Medians of ${repeats} GPU-timed runs after ${warmMilliseconds} ms of warm-up. CUB: ${cub.note}. PyTorch: ${torch.note}.`,
    ...rows.filter(({ problem }) => problem).map((row) => `${row.workload} at 2^${row.log2Length}: ${row.problem}.`),
  ].join('\n');
}

export async function measureCells(
  session: Session<'repeats'>,
  cells: readonly Cell[],
  onMeasured?: (soFar: readonly Measured[]) => void,
  briefestMilliseconds = 0,
): Promise<Measured[]> {
  const measured: Measured[] = [];
  for (const log2Length of new Set(cells.map((cell) => cell.log2Length))) {
    const names = cells.filter((cell) => cell.log2Length === log2Length).map(({ workload }) => workload);
    await withFixture(session.gpu, log2Length, async (fixture) => {
      for (const workload of workloadsNamed(names)) {
        session.progress(`[${measured.length + 1}/${cells.length}] ${workload.name} at 2^${log2Length}`);
        const found = await measure(fixture, workload, repeatsOf(session), session.progress, briefestMilliseconds);
        measured.push({ workload: workload.name, log2Length, ...found });
        onMeasured?.(measured);
      }
    });
  }
  return measured;
}

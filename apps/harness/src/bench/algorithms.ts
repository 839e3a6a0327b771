// The algorithms' rates, beside a copy's and CUB's.
import { messageOf, type Session } from '../command.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { type CubRun, hasNvcc, timeCub } from './cub.ts';
import { repeatsOf, withFixture } from './fixture.ts';
import { type Measurement, measure, warmMillisecondsFor } from './measure.ts';
import { workloadsNamed } from './workloads.ts';

/** One workload at one size. */
export interface Cell {
  readonly workload: string;
  readonly log2Length: number;
}

export interface Measured extends Cell, Measurement {}

export interface Row extends Measured {
  /** Rates as multiples of the others', so more is faster. */
  readonly versusCopy: number;
  readonly cubMilliseconds: number | null;
  readonly versusCub: number | null;
}

export interface CubOutcome {
  readonly status: 'measured' | 'absent' | 'failed';
  readonly note: string;
  readonly run?: CubRun;
}

export function cellIn<C extends Cell>(cells: readonly C[], { workload, log2Length }: Cell): C | undefined {
  return cells.find((each) => each.workload === workload && each.log2Length === log2Length);
}

async function compareWithCub(session: Session, cells: readonly Cell[]): Promise<CubOutcome> {
  const { gpu, settings, progress } = session;
  if (!settings.withCub) return { status: 'absent', note: 'left out' };
  if (adapterOf(gpu).vendor !== 'nvidia') return { status: 'absent', note: 'the adapter is not an NVIDIA GPU' };
  if (!(await hasNvcc())) return { status: 'absent', note: 'nvcc is not on the PATH' };
  try {
    const run = await timeCub(cells, repeatsOf(session), warmMillisecondsFor(gpu), progress);
    return { status: 'measured', note: `${run.version} on ${run.device}`, run };
  } catch (error) {
    return { status: 'failed', note: messageOf(error) };
  }
}

export function describeRows(rows: readonly Row[], repeats: number, warmMilliseconds: number, cub: CubOutcome): string {
  const rate = (log2Length: number, milliseconds: number | null): string =>
    milliseconds ? String(Number((2 ** log2Length / milliseconds / 1e6).toPrecision(3))) : '-';
  const cells = rows.map((row) => [
    row.workload,
    `2^${row.log2Length}`,
    row.milliseconds.toFixed(4),
    rate(row.log2Length, row.milliseconds),
    row.versusCopy.toFixed(2),
    rate(row.log2Length, row.cubMilliseconds),
    row.versusCub?.toFixed(3) ?? '-',
    row.problem ? 'WRONG' : 'right',
  ]);
  return [
    table([['workload', 'items', 'ms', 'G items/s', '× copy', 'CUB G items/s', '× CUB', 'result'], ...cells]),
    '',
    `Random u32. Medians of ${repeats} GPU-timed runs after ${warmMilliseconds} ms of warm-up. CUB: ${cub.note}.`,
    ...rows.filter(({ problem }) => problem).map((row) => `${row.workload} at 2^${row.log2Length}: ${row.problem}.`),
  ].join('\n');
}

export async function measureCells(session: Session, cells: readonly Cell[]): Promise<Measured[]> {
  const measured: Measured[] = [];
  for (const log2Length of new Set(cells.map((cell) => cell.log2Length))) {
    const names = cells.filter((cell) => cell.log2Length === log2Length).map(({ workload }) => workload);
    await withFixture(session.gpu, log2Length, async (fixture) => {
      for (const workload of workloadsNamed(names)) {
        session.progress(`[${measured.length + 1}/${cells.length}] ${workload.name} at 2^${log2Length}`);
        const found = await measure(fixture, workload, repeatsOf(session), session.progress);
        measured.push({ workload: workload.name, log2Length, ...found });
      }
    });
  }
  return measured;
}

/** Adds the copy at each size. */
export async function benchAlgorithms(
  session: Session,
  wanted: readonly Cell[],
): Promise<{ rows: Row[]; cub: CubOutcome }> {
  if (wanted.length === 0) return { rows: [], cub: { status: 'absent', note: 'left out' } };
  const all = wanted.flatMap((cell) => [{ ...cell, workload: 'copy' }, cell]);
  const cells = all.filter((cell) => cellIn(all, cell) === cell);
  const measured = await measureCells(session, cells);
  const cub = await compareWithCub(session, cells);
  const rows = measured.map((own): Row => {
    const copy = cellIn(measured, { ...own, workload: 'copy' }) as Measured;
    const cubMilliseconds = cellIn(cub.run?.times ?? [], own)?.milliseconds ?? null;
    const versusCub = cubMilliseconds && cubMilliseconds / own.milliseconds;
    return { ...own, versusCopy: copy.milliseconds / own.milliseconds, cubMilliseconds, versusCub };
  });
  return { rows, cub };
}

// Apart from algorithms.ts, which the page shares, since CUB runs in a process of its own.
import { messageOf, type Session } from '../command.ts';
import { adapterOf } from '../report.ts';
import { type Cell, CUB_LEFT_OUT, type CubOutcome, measureCells, type Row, rowsOf, withCopies } from './algorithms.ts';
import { hasNvcc, timeCub } from './cub.ts';
import { repeatsOf } from './fixture.ts';
import { warmMillisecondsFor } from './measure.ts';

async function compareWithCub(session: Session, cells: readonly Cell[]): Promise<CubOutcome> {
  const { gpu, settings, progress } = session;
  if (!settings.withCub) return CUB_LEFT_OUT;
  if (adapterOf(gpu).vendor !== 'nvidia') return { status: 'absent', note: 'the adapter is not an NVIDIA GPU' };
  if (!(await hasNvcc())) return { status: 'absent', note: 'nvcc is not on the PATH' };
  try {
    const run = await timeCub(cells, repeatsOf(session), warmMillisecondsFor(gpu), progress);
    return { status: 'measured', note: `${run.version} on ${run.device}`, run };
  } catch (error) {
    return { status: 'failed', note: messageOf(error) };
  }
}

export async function benchAlgorithms(
  session: Session,
  wanted: readonly Cell[],
): Promise<{ rows: Row[]; cub: CubOutcome }> {
  if (wanted.length === 0) return { rows: [], cub: CUB_LEFT_OUT };
  const cells = withCopies(wanted);
  const measured = await measureCells(session, cells);
  const cub = await compareWithCub(session, cells);
  return { rows: rowsOf(measured, cub), cub };
}

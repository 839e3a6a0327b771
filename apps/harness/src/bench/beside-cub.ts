// Times the algorithms beside CUB. This starts a process, so it stands apart from algorithms.ts, which the page also
// uses.
import { messageOf, type Session } from '../command.ts';
import { adapterOf } from '../report.ts';
import { type Cell, CUB_LEFT_OUT, type CubOutcome, measureCells, type Row, rowsOf, withCopies } from './algorithms.ts';
import { hasNvcc, hasTorch, timeCub, timeTorch } from './cub.ts';
import { repeatsOf } from './fixture.ts';
import { warmMillisecondsFor } from './measure.ts';

/** The workloads whose counterpart is `torch.topk`. */
const OF_TORCH = /^top-\d+-of-rows$/;

const CUB = { isThere: hasNvcc, absence: 'nvcc is not on the PATH', time: timeCub };
const TORCH = { isThere: hasTorch, absence: 'python3 has no PyTorch for CUDA', time: timeTorch };

async function compareWith(
  { isThere, absence, time }: typeof CUB,
  session: Session,
  cells: readonly Cell[],
): Promise<CubOutcome> {
  const { gpu, settings, progress } = session;
  if (!settings.withCub || cells.length === 0) return CUB_LEFT_OUT;
  if (adapterOf(gpu).vendor !== 'nvidia') return { status: 'absent', note: 'the adapter is not an NVIDIA GPU' };
  if (!(await isThere())) return { status: 'absent', note: absence };
  try {
    const run = await time(cells, repeatsOf(session), warmMillisecondsFor(gpu), progress);
    return { status: 'measured', note: `${run.version} on ${run.device}`, run };
  } catch (error) {
    return { status: 'failed', note: messageOf(error) };
  }
}

export async function benchAlgorithms(
  session: Session,
  wanted: readonly Cell[],
): Promise<{ rows: Row[]; cub: CubOutcome; torch: CubOutcome }> {
  const cells = withCopies(wanted);
  const measured = await measureCells(session, cells);
  const cub = await compareWith(CUB, session, cells);
  const torch = await compareWith(
    TORCH,
    session,
    cells.filter(({ workload }) => OF_TORCH.test(workload)),
  );
  return { rows: rowsOf(measured, cub, torch), cub, torch };
}

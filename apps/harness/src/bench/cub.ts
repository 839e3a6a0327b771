// Runs the counterparts that are in CUDA: CUB's and Thrust's, and PyTorch's top-k.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { Progress } from './measure.ts';

export interface CubTime {
  readonly workload: string;
  readonly log2Length: number;
  readonly milliseconds: number;
}

export interface CubRun {
  readonly version: string;
  readonly device: string;
  readonly times: readonly CubTime[];
}

const run = promisify(execFile);
const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

type Cells = readonly Omit<CubTime, 'milliseconds'>[];

function succeeds(command: string, ...args: string[]): Promise<boolean> {
  return run(command, args).then(
    () => true,
    () => false,
  );
}

export const hasNvcc = (): Promise<boolean> => succeeds('nvcc', '--version');
export const hasTorch = (): Promise<boolean> =>
  succeeds('python3', '-c', 'import torch; assert torch.cuda.is_available()');

/** Both programs take the same arguments, and print a heading and then a line for each time. */
async function timeProgram(
  [command, ...script]: [string, ...string[]],
  cells: Cells,
  repeats: number,
  warmMilliseconds: number,
): Promise<CubRun> {
  const wanted = cells.map(({ workload, log2Length }) => `${workload}@${log2Length}`).join();
  const sizes = new Set(cells.map(({ log2Length }) => log2Length));
  const { stdout } = await run(command, [...script, repeats, warmMilliseconds, wanted, ...sizes].map(String));
  const [heading, ...times] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return { ...heading, times };
}

export function timeTorch(
  cells: Cells,
  repeats: number,
  warmMilliseconds: number,
  progress: Progress,
): Promise<CubRun> {
  progress('Timing PyTorch');
  return timeProgram(['python3', beside('torch_topk.py')], cells, repeats, warmMilliseconds);
}

/** Compiles and runs CUB's counterparts of the workloads, on the first CUDA device. */
export async function timeCub(
  cells: Cells,
  repeats: number,
  warmMilliseconds: number,
  progress: Progress,
): Promise<CubRun> {
  const folder = await mkdtemp(join(tmpdir(), 'gridlaunch-'));
  try {
    const program = join(folder, 'cub');
    progress('Compiling CUB');
    await run('nvcc', ['-O3', '-std=c++17', '-arch=native', beside('cub.cu'), '-o', program]);
    progress('Timing CUB');
    return await timeProgram([program], cells, repeats, warmMilliseconds);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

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
const SOURCE = fileURLToPath(new URL('cub.cu', import.meta.url));

export function hasNvcc(): Promise<boolean> {
  return run('nvcc', ['--version']).then(
    () => true,
    () => false,
  );
}

/** Compiles and runs CUB's counterparts of the workloads, on the first CUDA device. */
export async function timeCub(
  cells: readonly Omit<CubTime, 'milliseconds'>[],
  repeats: number,
  warmMilliseconds: number,
  progress: Progress,
): Promise<CubRun> {
  const folder = await mkdtemp(join(tmpdir(), 'gridlaunch-'));
  try {
    const program = join(folder, 'cub');
    progress('Compiling CUB');
    await run('nvcc', ['-O3', '-std=c++17', '-arch=native', SOURCE, '-o', program]);
    progress('Timing CUB');
    const wanted = cells.map(({ workload, log2Length }) => `${workload}@${log2Length}`).join();
    const sizes = new Set(cells.map(({ log2Length }) => log2Length));
    const { stdout } = await run(program, [repeats, warmMilliseconds, wanted, ...sizes].map(String));
    const [heading, ...times] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    return { ...heading, times };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

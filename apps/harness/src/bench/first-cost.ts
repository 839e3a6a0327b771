// What the first call of each kind of algorithm costs, with its data resident and the driver's shader cache off.
import type { Session } from '../command.ts';
import { adapterOf } from '../report.ts';
import { table } from '../table.ts';
import { ask, NO_SHADER_CACHE } from './apart.ts';

export interface FirstCost {
  readonly workload: string;
  readonly log2Length: number;
  readonly milliseconds: number;
  /** How many modules it compiled, and their length in all. Slow compilers take time in proportion to that. */
  readonly modules: number;
  readonly wgslBytes: number;
  readonly problem: string | null;
}

export const FIRST_LOG2_LENGTH = 20;

export const FIRST_WORKLOADS = [
  'reduce',
  'gather',
  'exclusive-sum',
  'select-half',
  'histogram-256',
  'run-length-encode',
  'reduce-by-key',
  'sort-keys',
  'sort-pairs',
  'sort-keys-64',
  'merge-sort',
  'top-100',
  'lower-bound',
  'set-union',
  'segmented-reduce',
  'segmented-sort',
  'group-by-thousand',
  'join-unique',
  'quantiles-f32',
];

export async function measureFirstCost({ gpu, settings }: Session): Promise<FirstCost[]> {
  // A software adapter takes seconds to compile each workload, so it times only one.
  const [workloads, log2Length] = adapterOf(gpu).software ? [['reduce'], 16] : [FIRST_WORKLOADS, FIRST_LOG2_LENGTH];
  const rows: FirstCost[] = [];
  for (const workload of workloads) {
    const question = { profile: settings.profiles?.[0], workload, log2Length };
    rows.push({ ...(await ask<FirstCost>('first-call', question, NO_SHADER_CACHE)), workload, log2Length });
  }
  return rows;
}

export function describeFirstCost(rows: readonly FirstCost[]): string {
  const cells = rows.map(({ workload, milliseconds, modules, wgslBytes, problem }) => [
    workload,
    milliseconds.toFixed(0),
    `${modules}`,
    (wgslBytes / 1000).toFixed(1),
    problem ? `WRONG: ${problem}` : 'right',
  ]);
  return table([['first call of', 'wall-clock ms', 'modules', 'kB of WGSL', 'result'], ...cells]);
}

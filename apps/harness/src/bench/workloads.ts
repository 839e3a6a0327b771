// Each workload has a twin of the same name in assets/cub.cu or assets/torch_topk.py, unless neither library has such
// an algorithm.
import { UsageError } from '../command.ts';
import type { Workload } from './fixture.ts';
import { EXACT_SUMS } from './workloads/exact-sums.ts';
import { FRAMES } from './workloads/frames.ts';
import { KERNEL_CODE } from './workloads/kernel-code.ts';
import { SEGMENTED } from './workloads/segmented.ts';
import { SELECTING } from './workloads/selecting.ts';
import { SORTING } from './workloads/sorting.ts';
import { STREAMING } from './workloads/streaming.ts';
import { TABLES } from './workloads/tables.ts';
import { WIDE } from './workloads/wide.ts';

const IN_PIECES = [
  'copy',
  'reduce',
  'transform',
  'exclusive-sum',
  'sort-keys',
  'sort-pairs',
  'argsort-f32',
  ...Object.keys(WIDE),
  'select-half',
  'histogram-256',
];

const ITEM_BYTES: Readonly<Record<string, number>> = { 'sort-columns': 16, 'cull-and-sort': 8 };

export const WORKLOADS: readonly Workload[] = Object.entries({
  ...STREAMING,
  ...SELECTING,
  ...SORTING,
  ...WIDE,
  ...KERNEL_CODE,
  ...SEGMENTED,
  ...EXACT_SUMS,
  ...FRAMES,
  ...TABLES,
}).map(([name, setUp]) => ({
  name,
  setUp,
  itemBytes: ITEM_BYTES[name] ?? (/-64$|^group-by/.test(name) ? 8 : 4),
  inPieces: IN_PIECES.includes(name),
}));

export function workloadsNamed(names: readonly string[]): Workload[] {
  return WORKLOADS.filter(({ name }) => names.includes(name));
}

export function workloadNamed(name: string): Workload {
  return workloadsNamed([name])[0] as Workload;
}

/**
 * Gives the names that a filter picks. Each term between its commas picks the name that it equals, or else all that
 * contain it.
 */
export function choose(filter: string, names: readonly string[]): string[] {
  return filter.split(',').flatMap((term) => {
    const matches = names.includes(term) ? [term] : names.filter((name) => name.includes(term));
    if (matches.length === 0)
      throw new UsageError(`No workload matches "${term}". The workloads are ${names.join(', ')}.`);
    return matches;
  });
}

// The policies that are tried for each workload.
import type { Tuning } from '@gridlaunch/primitives/tuning';

type Family = Exclude<keyof Tuning, 'version'>;
type Choices = Readonly<Record<string, readonly number[]>>;

/** The policies of one family. Each stage tries every combination of its choices, on top of the best so far. */
export interface Search {
  readonly family: Family;
  readonly stages: readonly Choices[];
}

const striding = (family: Family): Search => ({
  family,
  stages: [
    { threads: [128, 256, 512, 1024], quads: [1, 2, 4, 8] },
    { maxWorkgroups: [256, 512, 1024, 2048, 4096, 16_384] },
  ],
});
const scanning = (family: Family, quads: readonly number[]): Search => ({
  family,
  stages: [{ threads: [128, 256, 512], quads }, { window: [16, 32, 64, 128] }],
});
const RUNS: Search = {
  family: 'runs',
  stages: [
    { threads: [256, 512], quads: [4, 5, 6, 7, 8] },
    { slots: [4, 6], window: [16, 64] },
  ],
};
const SORT: Search = {
  family: 'sort',
  stages: [{ threads: [256, 512], keys: [12, 16, 20, 22] }, { window: [4, 12, 16] }],
};
const MERGE: Search = { family: 'merge', stages: [{ threads: [128, 256, 512], items: [7, 9, 11, 15] }] };

export const SEARCHES: Readonly<Record<string, Search>> = {
  reduce: striding('reduce'),
  'exclusive-sum': scanning('scan', [4, 8, 12, 16]),
  'histogram-256': striding('histogram'),
  'select-half': scanning('select', [4, 6, 7, 8]),
  'partition-half': scanning('select', [4, 6, 7, 8]),
  'run-length-encode': RUNS,
  'reduce-by-key': RUNS,
  'sort-keys': SORT,
  'sort-pairs': SORT,
  'sort-keys-64': SORT,
  'merge-sort': MERGE,
  'segmented-reduce': { family: 'segmented', stages: [{ threads: [128, 256, 512], quads: [1, 2, 4, 8] }] },
  'segmented-sort': MERGE,
};

/** Every combination of `choices`, each laid over `base`. */
export function candidatesOf(family: Family, choices: Choices, base: Tuning): Tuning[] {
  const policies = Object.entries(choices).reduce<object[]>(
    (all, [field, values]) => all.flatMap((policy) => values.map((value) => ({ ...policy, [field]: value }))),
    [{ ...base[family] }],
  );
  return policies.map((policy) => ({ ...base, [family]: policy }));
}

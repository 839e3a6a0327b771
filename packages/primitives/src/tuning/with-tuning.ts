import type { Context } from '@gridlaunch/launch-core';
import { describe } from '@gridlaunch/launch-core/abi';
import { checkContext, checkFields, checkFlag, invalid, unsupported } from '../common/checks.ts';
import { overrides, type Tuning, tuningOf } from './overrides.ts';

const SITE = { name: 'withTuning' };

type Range = readonly [least: number, most: number, powerOfTwo?: true];
type Ranges = Readonly<Record<string, Range | 'flag'>>;

const THREADS: Range = [4, 1024, true];
const TILES = { every: [1, 2 ** 31], offset: [0, 2 ** 31] } as const;
const STRIDING = { threads: THREADS, quads: [1, 64], maxWorkgroups: [1, 65535] } as const;
const SCANNING = { threads: THREADS, quads: [1, 64], window: [1, 1024], spins: [1, 2 ** 20] } as const;
const RANGES: Record<string, Ranges> = {
  reduce: STRIDING,
  scan: SCANNING,
  select: SCANNING,
  runs: { ...SCANNING, slots: [1, 32] },
  merge: { threads: THREADS, items: [1, 64] },
  histogram: STRIDING,
  segmented: { threads: THREADS, quads: [1, 64] },
  short: { maxLength: [0, 2 ** 14] },
  grid: { maxIdle: [0, 2 ** 32], inOrder: 'flag' },
  sort: {
    threads: THREADS,
    keys: [1, 64],
    rowLanes: [1, 1024, true],
    window: [1, 32],
    spins: [1, 2 ** 20],
    maxWorkgroups: [1, 65535],
    minHybridLength: [0, 2 ** 32],
    maxBucket: [1, 1024],
  },
};

function checkValues(name: string, values: object | undefined): void {
  if (values === undefined) return;
  const ranges: Ranges = RANGES[name] ?? TILES;
  checkFields(SITE, name, values, Object.keys(ranges));
  for (const [key, value] of Object.entries(ranges === TILES ? { every: undefined, ...values } : values)) {
    const range = ranges[key] as Range | 'flag';
    if (range === 'flag') {
      checkFlag(SITE, `${name}.${key}`, value);
      continue;
    }
    const [least, most, powerOfTwo] = range;
    if (Number.isInteger(powerOfTwo ? Math.log2(value) : value) && value >= least && value <= most) continue;
    invalid(
      SITE,
      `${name}.${key} is ${describe(value)}.`,
      `Use a ${powerOfTwo ? 'power of two' : 'whole number'} from ${least} to ${most}.`,
    );
  }
}

/** Calls `work`. The algorithms that it calls on `gpu`, before any `await`, use `tuning`. */
export function withTuning<R>(gpu: Context, tuning: Tuning, work: () => R): R {
  checkContext(SITE, gpu);
  if (typeof work !== 'function') invalid(SITE, `the work is ${describe(work)}.`, 'Pass a function.');
  const version: unknown = tuning?.version ?? 1;
  if (version !== 1)
    unsupported(SITE, `the tuning is of version ${describe(version)}.`, 'Update gridlaunch, which reads version 1.');
  checkFields(SITE, 'the tuning', tuning, [...Object.keys(RANGES), 'faults', 'version']);
  const { faults = {}, version: _, ...policies } = tuning;
  checkFields(SITE, 'faults', faults, [
    'stall',
    'missRanks',
    'scrambleLanes',
    'blindSample',
    'underestimateKeys',
    'zeroSeed',
  ]);
  const { scrambleLanes, blindSample, underestimateKeys, zeroSeed, ...choices } = faults;
  checkFlag(SITE, 'scrambleLanes', scrambleLanes);
  checkFlag(SITE, 'blindSample', blindSample);
  checkFlag(SITE, 'underestimateKeys', underestimateKeys);
  checkFlag(SITE, 'zeroSeed', zeroSeed);
  for (const [name, values] of Object.entries({ ...policies, ...choices })) checkValues(name, values);

  const outer = tuningOf(gpu);
  overrides.set(gpu, { ...outer, ...tuning });
  try {
    return work();
  } finally {
    overrides.set(gpu, outer);
  }
}

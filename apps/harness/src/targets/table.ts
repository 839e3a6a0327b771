// The speed that gridlaunch aims for on an H100.
import type { Cell } from '../bench/algorithms.ts';
import { PEER_WORKLOADS } from '../bench/peer-cost.ts';

export interface RateTarget extends Cell {
  /** The least multiple of another's rate. */
  readonly least: number;
}

const SIZES = [20, 24, 28];

const BY_SIZE: readonly (readonly [workloads: string, ...least: (number | null)[]])[] = [
  ['reduce reduce-f32', 0.8, 0.95, 0.99],
  ['exclusive-sum exclusive-sum-f32', 0.8, 0.95, 1.1],
  ['sort-keys sort-keys-f32', 0.95, 1, 1.05],
  ['sort-pairs', 0.9, 0.95, 1],
  ['sort-keys-anded sort-keys-sorted sort-keys-equal', null, 0.8, 0.8],
  ['sort-keys-64', null, 0.85, 0.9],
  ['select-half partition-half', 0.8, 0.9, 1],
  ['run-length-encode reduce-by-key', 0.7, 0.9, 1],
  ['histogram-256', 0.8, 1, 1.2],
  ['segmented-reduce', 1, 2, 2],
  ['segmented-sort', 3, 5, 5],
  ['segmented-reduce-skewed segmented-sort-skewed', null, 1, 1],
  ['merge-sort', null, 0.8, 0.8],
];

export const VERSUS_CUB: readonly RateTarget[] = BY_SIZE.flatMap(([workloads, ...bySize]) =>
  workloads
    .split(' ')
    .flatMap((workload) =>
      bySize.flatMap((least, at) => (least ? [{ workload, log2Length: SIZES[at] as number, least }] : [])),
    ),
);

/** Of the faster library. */
export const VERSUS_PEERS: readonly RateTarget[] = PEER_WORKLOADS.flatMap((workload) =>
  [16, ...SIZES].map((log2Length) => ({
    workload,
    log2Length,
    least: workload === 'sort-pairs' && log2Length === 24 ? 1.7 : 1,
  })),
);

/** The targets below are all at this size. */
export const USUAL_SIZE = 24;

/** Of our own sort. */
export const TOP_K: RateTarget = { workload: 'top-100', log2Length: USUAL_SIZE, least: 4 };
/** With default limits and no subgroups: of CUB, and of luma.gl. */
export const PORTABLE_SCAN: RateTarget = { workload: 'exclusive-sum', log2Length: USUAL_SIZE, least: 0.75 };
export const PORTABLE_SORT: RateTarget = { workload: 'sort-pairs', log2Length: USUAL_SIZE, least: 2 };

export const MOST_CALL_MICROSECONDS = 150;
export const MOST_COLD_MILLISECONDS = 500;
/** Of `Uint32Array.prototype.sort`. */
export const LEAST_END_TO_END = 20;

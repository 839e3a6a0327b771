// The speed that gridlaunch aims for on an H100.
import type { Cell } from '../bench/algorithms.ts';
import { PEER_WORKLOADS } from '../bench/peer-cost.ts';

export interface RateTarget extends Cell {
  /** The least multiple of another's rate. */
  readonly least: number;
}

const SIZES = [20, 24, 28];

type BySize = readonly (readonly [workloads: string, ...least: (number | null)[]])[];

function targetsOf(table: BySize): RateTarget[] {
  return table.flatMap(([workloads, ...bySize]) =>
    workloads
      .split(' ')
      .flatMap((workload) =>
        bySize.flatMap((least, at) => (least ? [{ workload, log2Length: SIZES[at] as number, least }] : [])),
      ),
  );
}

/** Targets as multiples of CUB's rate, or for `lower-bound` of Thrust's. */
export const VERSUS_CUB = targetsOf([
  ['sort-keys-64', null, 1.3, 1.3],
  ['sort-doubles-64 sort-pairs-64', null, 1.2, 1.2],
  ['sort-timestamps-64', null, 1.5, 1.5],
  ['sort-pairs', 0.9, 1.12, 1.12],
  ['argsort-f32', null, 1.12, 1.12],
  ['lower-bound', null, 2, null],
  ['merge-halves merge-sort sum-by-key sort-keys-anded', null, 1, 1],
  ['sort-keys-f32', 0.95, 1.1, 1.1],
  ['select-half', 0.8, 0.95, 1],
  ['run-length-encode reduce-by-key', 0.7, 0.95, 1],
  ['segmented-reduce-rows', 1, null, null],
  ['sort-columns', null, 1, null],
  ['reduce-doubles-64', null, 0.5, null],
  // CUB sorts the rows, and then reduces them by key or searches them.
  ['group-by-thousand', null, 4, null],
  ['group-by-million', null, 1, null],
  ['group-by-distinct', null, 0.4, null],
  ['join-unique', null, 1.5, null],
  // The remaining targets guard against slowing down. From 2^24 on, each is 97% of a multiple that was measured.
  ['sort-zipf-64', null, 0.84, 0.79],
  ['sort-few-64', null, 0.84, 0.78],
  ['sort-prefixed-64', null, 1, 0.91],
  ['reduce', 0.8, 0.89, 0.96],
  ['reduce-f32', 0.8, 0.91, 0.96],
  ['exclusive-sum', 0.8, 1, 1.08],
  ['exclusive-sum-f32', 0.8, 0.92, 1.07],
  ['sort-keys', 0.95, 1.13, 1.17],
  ['sort-keys-sorted', null, 1.13, 1.19],
  ['sort-keys-equal', null, 1.34, 1.41],
  ['partition-half', 0.8, 0.92, 1.07],
  ['histogram-256', 0.8, 1.48, 1.67],
  ['segmented-reduce', null, 2.13, 3.51],
  ['segmented-sort', 3, 9.61, 13.7],
  ['segmented-reduce-skewed', null, 19.4, 27.3],
  ['segmented-sort-skewed', null, 7.51, 12.1],
]);

/**
 * Direct3D and Metal offer at most this much workgroup memory, so some targets against CUB are also measured under this
 * cap.
 */
export const CAPPED_BYTES = 32 << 10;
export const CAPPED = targetsOf([
  ['sort-keys', null, 1.05, 1.05],
  ['sort-pairs', null, 0.95, 0.95],
]);

export const VERSUS_TORCH = targetsOf([['top-50-of-rows top-8-of-rows', null, 2, null]]);

/** Targets as multiples of the rate of the faster of the other WebGPU libraries. */
export const VERSUS_PEERS: readonly RateTarget[] = [
  ...PEER_WORKLOADS.flatMap((workload) =>
    [16, ...SIZES].map((log2Length) => ({
      workload,
      log2Length,
      least: workload === 'sort-pairs' && log2Length === 24 ? 1.7 : 1,
    })),
  ),
  // Only luma.gl has the first three. For the last, PlayCanvas only sorts.
  ...targetsOf([
    ['group-by-thousand group-by-million join-unique', null, 2, null],
    ['cull-and-sort', null, 1, null],
  ]),
];

/** The targets below are all at this size. */
export const USUAL_SIZE = 24;

/** Targets as multiples of the rate of another of our own workloads. */
export const VERSUS_OWN: readonly (RateTarget & { readonly other: string })[] = [
  { workload: 'top-100', other: 'reduce', least: 0.6 },
  { workload: 'quantiles-f32', other: 'sort-keys-f32', least: 2 },
  { workload: 'group-by-skewed', other: 'group-by-million', least: 0.25 },
  { workload: 'group-by-colliding', other: 'group-by-million', least: 0.25 },
  // The checks that are on by default must be nearly free.
  { workload: 'reduce', other: 'reduce-wrapping', least: 0.95 },
  { workload: 'exclusive-sum', other: 'exclusive-sum-wrapping', least: 0.95 },
  { workload: 'gather', other: 'gather-unchecked', least: 0.95 },
  { workload: 'multiply-add-64', other: 'copy-64', least: 0.35 },
  { workload: 'divide-64', other: 'copy-64', least: 0.35 },
  { workload: 'reduce-f32-exact', other: 'reduce-f32', least: 0.5 },
  { workload: 'exclusive-sum-f32-exact', other: 'exclusive-sum-f32', least: 0.25 },
  { workload: 'random', other: 'fill', least: 0.5 },
  { workload: 'expand-skewed', other: 'expand-even', least: 0.667 },
  { workload: 'push-half', other: 'select-half', least: 0.3 },
].map((target) => ({ ...target, log2Length: USUAL_SIZE }));

/** The workload that culls, keys and sorts six million splats. */
export const SPLATS: Cell = { workload: 'cull-and-sort', log2Length: USUAL_SIZE };
export const MOST_SPLATS_MILLISECONDS = 0.4;

/** The host's time for a steady frame of each example. Such a frame must also make no buffer, pipeline or bind group. */
export const MOST_FRAME_MILLISECONDS = 0.2;

/** Targets for a device with default limits and no subgroups, against CUB and against luma.gl. */
export const PORTABLE_SCAN: RateTarget = { workload: 'exclusive-sum', log2Length: USUAL_SIZE, least: 0.75 };
export const PORTABLE_SORT: RateTarget = { workload: 'sort-pairs', log2Length: USUAL_SIZE, least: 2 };

export const MOST_CALL_MICROSECONDS = 45;
/** A repeated sort may cost the host this many times as much as encoding the same dispatches by hand. */
export const MOST_CALL_MULTIPLE = 2;
export const MOST_COLD_MILLISECONDS = 170;
export const MOST_FIRST_CALL_MILLISECONDS = 250;
export const MOST_END_TO_END_MILLISECONDS = 30;
/** A sort from array to array must be this many times as fast as `Uint32Array.prototype.sort`. */
export const LEAST_END_TO_END = 20;

/** The most that a wait may take, as a multiple of the other way's time. */
export const WAITS = [
  { what: 'first-demo', log2Length: 22, most: 2 },
  { what: 'write', log2Length: USUAL_SIZE, most: 1 / 0.9 },
  { what: 'read', log2Length: USUAL_SIZE, most: 1 / 0.9 },
  { what: 'round-trip', log2Length: 10, most: 1.3 },
  { what: 'counted-chain-gpu', log2Length: 20, most: 1.15 },
  { what: 'counted-chain-wall', log2Length: 20, most: 1.15 },
] as const;

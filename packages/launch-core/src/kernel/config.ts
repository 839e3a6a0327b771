import type { Limits } from '../device/device.ts';
import { fold, type Size3 } from '../device/dispatch.ts';
import type { Stored } from '../device/stored.ts';
import type { Cooperation } from './cooperation.ts';
import { NO_MEMORY, type WorkgroupMemory } from './workgroup-memory.ts';

/** One to three dimensions. */
export type Size = number | readonly [x: number, y?: number, z?: number];

/** How a kernel runs, as plain data. `Count` is what a number on the device is given as. */
export type GridConfig<Count = unknown> = {
  /** Chosen for the device if neither this nor the kernel's defaults give one. */
  readonly workgroupSize?: Size | undefined;
  /** The lengths of the workgroup arrays that the kernel declares without one. Each different set compiles anew. */
  readonly workgroupMemory?: WorkgroupMemory | undefined;
  /** Allows `gridSync()`. Needs `@gridlaunch/launch-core/cooperative` to be imported. */
  readonly cooperative?: boolean | undefined;
  /** How often a cooperative launch may pass a `gridSync()`. The default is 100,000. */
  readonly maxSteps?: number | undefined;
} & (
  | {
      /** The threads wanted: one for each live item, if it is a counted array. There may be more than the device's grid can have in one dimension. */
      readonly items: Size | Count;
      readonly workgroups?: undefined;
    }
  | { readonly workgroups: Size; readonly items?: undefined }
);

/** What a pipeline must know of a configuration. */
export interface Shape {
  readonly workgroupSize: Size3;
  /** Whether the launch has one dimension, in which case threads find their place without dividing. */
  readonly flat: boolean;
  /** The threads wanted, if only the device knows. `extent` and `workgroups` then have a 1 in its place. */
  readonly count: Stored | undefined;
  memory: WorkgroupMemory;
  /** Equal keys mean the same WGSL. */
  key: string;
}

/** A checked configuration. The kernel fills in what depends on its code. */
export interface Grid extends Shape {
  /** The size of the launch, in threads. */
  readonly extent: Size3;
  readonly workgroups: Size3;
  /** `workgroups`, folded to fit the device's limit for each dimension. */
  readonly dispatch: Size3;
  /** Whether the kernel must work out its place in a folded grid. */
  readonly folds: boolean;
  workgroupBytes: number;
  cooperation: Cooperation | undefined;
}

export function volume(size: Size3): number {
  return size[0] * size[1] * size[2];
}

/** The grid of `items` threads, or else of so many whole `workgroups`. It checks nothing. */
export function gridOf(
  limits: Limits,
  size: Size3,
  items: Size3 | undefined,
  given: Size3 | undefined,
  count: Stored | undefined,
  folds = true,
): Grid {
  const across = (axis: 0 | 1 | 2): number => Math.ceil((items as Size3)[axis] / size[axis]);
  const workgroups = given ?? [across(0), across(1), across(2)];
  const padded = threadsIn(workgroups, size);
  const extent = items ?? padded;
  const dispatch = fold(workgroups, limits.maxComputeWorkgroupsPerDimension);
  const flat = padded[1] === 1 && padded[2] === 1;
  // The key is made from one number, since engines cache the text of recent numbers and so usually allocate nothing.
  const key = String(
    (((size[2] - 1) * 2 ** 16 + size[1] - 1) * 2 ** 16 + size[0]) * 4 + (flat ? 1 : 0) + (count ? 2 : 0),
  );
  return {
    extent,
    workgroups,
    dispatch,
    workgroupSize: size,
    flat,
    count,
    folds,
    key,
    memory: NO_MEMORY,
    workgroupBytes: 0,
    cooperation: undefined,
  };
}

export function threadsIn(workgroups: Size3, size: Size3): Size3 {
  return [workgroups[0] * size[0], workgroups[1] * size[1], workgroups[2] * size[2]];
}

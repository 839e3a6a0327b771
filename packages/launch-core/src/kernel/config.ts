import type { Device, Limits } from '../device/device.ts';
import { fold, type Size3 } from '../device/dispatch.ts';
import { checkAlive, type Stored } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, type Site } from '../errors/error.ts';
import { brandOf } from '../util/brand.ts';
import { isU32, MAX_U32 } from '../util/math.ts';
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
  /** One-dimensional, so that threads find their place without dividing. */
  readonly flat: boolean;
  /** The threads wanted, if only the device knows. `extent` and `workgroups` then have a 1 in its place. */
  readonly count: Stored | undefined;
  memory: WorkgroupMemory;
  /** Equal keys mean the same WGSL. */
  key: string;
}

/** A checked configuration. The kernel fills in what depends on its code. */
export interface Grid extends Shape {
  /** In threads. */
  readonly extent: Size3;
  readonly workgroups: Size3;
  /** `workgroups`, folded to fit the device's limit for each dimension. */
  readonly dispatch: Size3;
  /** The kernel finds its place in a folded grid. */
  readonly folds: boolean;
  workgroupBytes: number;
  cooperation: Cooperation | undefined;
}

const FIELDS = ['items', 'workgroups', 'workgroupSize', 'workgroupMemory', 'cooperative', 'maxSteps'];
const SIZE_LIMITS = ['maxComputeWorkgroupSizeX', 'maxComputeWorkgroupSizeY', 'maxComputeWorkgroupSizeZ'] as const;

function refuse(site: Site, problem: string, fix: string): never {
  return fail(site, 'invalid-config', problem, fix);
}

export function volume(size: Size3): number {
  return size[0] * size[1] * size[2];
}

export function show(size: Size3): string {
  return size.join(' × ').replace(/( × 1)+$/, '');
}

export function toSize3(site: Site, what: string, size: unknown, least: number): Size3 {
  if (isU32(size) && size >= least) return [size, 1, 1];
  const [x, y = 1, z = 1] = Array.isArray(size) && size.length <= 3 ? size : [];
  if ([x, y, z].every((each) => isU32(each) && each >= least)) return [x, y, z];
  const shown = Array.isArray(size) ? `[${size.slice(0, 8).map(describe).join(', ')}]` : describe(size);
  return refuse(
    site,
    `${what} is ${shown}.`,
    `Use a whole number from ${least} to ${MAX_U32}, or a list of one to three.`,
  );
}

function checkWorkgroupSize(site: Site, limits: Limits, size: Size3): void {
  const limit = limits.maxComputeInvocationsPerWorkgroup;
  if (volume(size) > limit) {
    const problem = `workgroupSize ${show(size)} exceeds this device's limit of ${limit} threads.`;
    refuse(site, problem, `Use ${limit} or fewer, or leave workgroupSize out.`);
  }
  SIZE_LIMITS.forEach((name, axis) => {
    if ((size[axis] as number) <= limits[name]) return;
    refuse(
      site,
      `workgroupSize ${show(size)} exceeds this device's ${name} of ${limits[name]}.`,
      'Use a flatter shape.',
    );
  });
}

export function defaultWorkgroupSize(limits: Limits, items: Size3 | undefined): Size3 {
  const threads = Math.min(256, limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX);
  if (!items || items[1] * items[2] === 1) return [threads, 1, 1];
  return items[2] === 1 ? [16, threads >> 4, 1] : [8, threads >> 5, 4];
}

function checkCooperative(site: Site, { cooperative = false, maxSteps }: GridConfig, isCounted: boolean): void {
  if (typeof cooperative !== 'boolean') refuse(site, `cooperative is ${describe(cooperative)}.`, 'Pass true or false.');
  if (maxSteps !== undefined && !(cooperative && isU32(maxSteps))) {
    refuse(site, `maxSteps is ${describe(maxSteps)}.`, 'Give a whole number, and only with cooperative: true.');
  }
  if (cooperative && isCounted) {
    const fix = 'Launch with fillDevice, pass the count as an argument, and loop up to it.';
    refuse(site, "a cooperative launch saves each thread's variables, so the host must know its size.", fix);
  }
}

function countIn(site: Site, device: Device, items: unknown): Stored | undefined {
  if (!brandOf(items)) return undefined;
  const count = items as Stored;
  if (brandOf(items) !== 'counted' && (brandOf(items) !== 'scalar' || count.type.name !== 'u32')) {
    const fix = 'Pass a number, a list of numbers, a DeviceScalar of u32 or a CountedArray.';
    refuse(site, `items is ${describe(items)}.`, fix);
  }
  checkAlive(site, device, 'items', count);
  return count;
}

export function resolveConfig(
  site: Site,
  device: Device,
  config: GridConfig,
  ownSize: Size | undefined,
  folds = true,
): Grid {
  const { limits } = device;
  checkKeys(site, config, 'configuration field', FIELDS, 'invalid-config');
  if ((config.items === undefined) === (config.workgroups === undefined)) {
    const problem = `the configuration has ${config.items === undefined ? 'neither items nor' : 'both items and'} workgroups.`;
    refuse(site, problem, 'Give one of them, as in { items: 1000 }.');
  }
  const count = typeof config.items === 'object' ? countIn(site, device, config.items) : undefined;
  checkCooperative(site, config, count !== undefined);
  const items = config.items === undefined ? undefined : toSize3(site, 'items', count ? 1 : config.items, 0);
  const wanted = config.workgroupSize === undefined ? ownSize : config.workgroupSize;
  const size = wanted === undefined ? defaultWorkgroupSize(limits, items) : toSize3(site, 'workgroupSize', wanted, 1);
  checkWorkgroupSize(site, limits, size);

  const limit = limits.maxComputeWorkgroupsPerDimension;
  const workgroups: Size3 = items
    ? [Math.ceil(items[0] / size[0]), Math.ceil(items[1] / size[1]), Math.ceil(items[2] / size[2])]
    : toSize3(site, 'workgroups', config.workgroups, 0);
  if (!(items && folds) && Math.max(...workgroups) > limit) {
    const problem = `workgroups ${show(workgroups)} exceeds this device's limit of ${limit} in each dimension.`;
    refuse(
      site,
      problem,
      folds ? 'Use more dimensions, or give items, which is folded for you.' : 'Use more dimensions.',
    );
  }
  const padded: Size3 = [workgroups[0] * size[0], workgroups[1] * size[1], workgroups[2] * size[2]];
  const extent = items ?? padded;
  const dispatch = fold(workgroups, limit);
  if (volume(extent) > MAX_U32 || Math.max(...padded, volume(dispatch)) > MAX_U32 + 1) {
    refuse(
      site,
      `${show(padded)} threads cannot be numbered in 32 bits.`,
      'Split the launch, or give each thread more work.',
    );
  }
  const flat = padded[1] === 1 && padded[2] === 1;
  // Engines keep the text of recent numbers, so this key is usually one that exists already.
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

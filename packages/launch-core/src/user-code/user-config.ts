// Checks a launch configuration that a user gave.

import type { Device, Limits } from '../device/device.ts';
import type { Size3 } from '../device/dispatch.ts';
import { checkAlive, type Stored } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, type Site } from '../errors/error.ts';
import { type Grid, type GridConfig, gridOf, type Size, threadsIn, volume } from '../kernel/config.ts';
import { brandOf } from '../util/brand.ts';
import { isU32, MAX_U32 } from '../util/math.ts';

const FIELDS = ['items', 'workgroups', 'workgroupSize', 'workgroupMemory', 'cooperative', 'maxSteps'];
const SIZE_LIMITS = ['maxComputeWorkgroupSizeX', 'maxComputeWorkgroupSizeY', 'maxComputeWorkgroupSizeZ'] as const;

function refuse(site: Site, problem: string, fix: string): never {
  return fail(site, 'invalid-config', problem, fix);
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
  const given = items ? undefined : toSize3(site, 'workgroups', config.workgroups, 0);
  const grid = gridOf(limits, size, items, given, count, folds);
  const { workgroups, extent, dispatch } = grid;
  if (!(items && folds) && Math.max(...workgroups) > limit) {
    const problem = `workgroups ${show(workgroups)} exceeds this device's limit of ${limit} in each dimension.`;
    refuse(
      site,
      problem,
      folds ? 'Use more dimensions, or give items, which is folded for you.' : 'Use more dimensions.',
    );
  }
  const padded = threadsIn(workgroups, size);
  if (volume(extent) > MAX_U32 || Math.max(...padded, volume(dispatch)) > MAX_U32 + 1) {
    refuse(
      site,
      `${show(padded)} threads cannot be numbered in 32 bits.`,
      'Split the launch, or give each thread more work.',
    );
  }
  return grid;
}

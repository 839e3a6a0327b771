// Questions about a launch configuration, answered without launching.
import type { Context, LaunchConfig } from '../api/objects.ts';
import type { Size3 } from '../device/dispatch.ts';
import { checkFunction, checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, GridlaunchError, invalid, type Site } from '../errors/error.ts';
import { type Size, volume } from '../kernel/config.ts';
import type { Kernel } from '../kernel/kernel.ts';
import type { WorkgroupMemory } from '../kernel/workgroup-memory.ts';
import { defaultWorkgroupSize, toSize3 } from '../user-code/user-config.ts';
import { brandOf } from '../util/brand.ts';
import { isU32 } from '../util/math.ts';
import { runtimeOf } from './runtime.ts';
import { checkKernel } from './start.ts';

/** What a configuration comes to on one device. */
export interface ResolvedConfig {
  readonly workgroupSize: Size3;
  /** Absent if `items` is on the device. */
  readonly workgroups: Size3 | undefined;
  /** The workgroup memory that the kernel takes. */
  readonly workgroupBytes: number;
}

/** The options of `suggestWorkgroupSize`. */
export interface SuggestOptions {
  /** The threads that will be wanted. Their shape decides the workgroup's, and few of them make it smaller. */
  readonly items?: Size | undefined;
  /** The lengths that go with a number of threads. Larger workgroups whose memory would not fit are passed over. */
  readonly workgroupMemory?: ((threads: number) => WorkgroupMemory) | undefined;
  readonly cooperative?: boolean | undefined;
}

/** The options of `fillDevice`. */
export type FillOptions = Omit<LaunchConfig, 'items' | 'workgroups'> & {
  /** The items that the loop will cover. No workgroup is launched that would have none. */
  readonly items?: number | undefined;
};

/** Even for few items, no smaller workgroup is suggested. It is one subgroup on the widest GPUs. */
const FEW_THREADS = 64;
/** WebGPU does not tell a device's size. This many threads fill the largest GPUs, and cost smaller ones little. */
const GPU_THREADS = 2 ** 18;
const SOFTWARE_THREADS = 2 ** 12;

function siteOf(name: string, gpu: Context, kernel: Kernel): Site {
  if (brandOf(gpu) !== 'context')
    invalid({ name }, `the context is ${describe(gpu)}.`, 'Pass what createContext gives.');
  checkKernel({ name }, kernel);
  runtimeOf(gpu).enter({ name });
  return { name: kernel.name };
}

/** Throws what a launch would throw for this configuration, and otherwise says what it comes to. */
export function checkConfig(gpu: Context, kernel: Kernel, config: LaunchConfig): ResolvedConfig {
  const { workgroupSize, workgroups, count, workgroupBytes } = kernel.resolve(
    siteOf('checkConfig', gpu, kernel),
    runtimeOf(gpu),
    config,
  );
  return { workgroupSize, workgroups: count ? undefined : workgroups, workgroupBytes };
}

function halved([x, y, z]: Size3): Size3 {
  const half = (side: number): number => Math.ceil(side / 2);
  return z > 1 && z >= y ? [x, y, half(z)] : y > 1 && y >= x ? [x, half(y), z] : [half(x), y, z];
}

/** A workgroup size that the kernel can be launched with on this device: its default, or a smaller one if need be. */
export function suggestWorkgroupSize(gpu: Context, kernel: Kernel, options: SuggestOptions = {}): Size3 {
  const site = siteOf('suggestWorkgroupSize', gpu, kernel);
  checkKeys(site, options, 'option', ['items', 'workgroupMemory', 'cooperative']);
  const { items, workgroupMemory, cooperative } = options;
  if (workgroupMemory !== undefined) checkFunction(site, 'workgroupMemory', workgroupMemory);
  const wanted = items === undefined ? undefined : toSize3(site, 'items', items, 0);
  const own = kernel.defaults.workgroupSize;
  let size = own === undefined ? defaultWorkgroupSize(gpu.limits, wanted) : toSize3(site, 'workgroupSize', own, 1);
  while (own === undefined && wanted && volume(size) > FEW_THREADS && volume(size) >= 2 * volume(wanted))
    size = halved(size);
  for (let first: unknown; ; size = halved(size)) {
    const config = {
      workgroups: 1,
      workgroupSize: size,
      cooperative,
      workgroupMemory: workgroupMemory?.(volume(size)),
    };
    try {
      return kernel.resolve(site, runtimeOf(gpu), config).workgroupSize;
    } catch (error) {
      first ??= error;
      if (volume(size) === 1 || !(error instanceof GridlaunchError) || error.code !== 'invalid-config') throw first;
    }
  }
}

/** A configuration with enough threads to keep the device busy, for a kernel that loops in steps of `t.threadCount`. */
export function fillDevice(gpu: Context, kernel: Kernel, options: FillOptions = {}): LaunchConfig {
  const site = siteOf('fillDevice', gpu, kernel);
  checkKeys(site, options, 'option', ['items', 'workgroupSize', 'workgroupMemory', 'cooperative', 'maxSteps']);
  const { items, ...rest } = options;
  if (items !== undefined && !isU32(items))
    fail(site, 'invalid-config', `items is ${describe(items)}.`, 'Use a whole number.');
  const { workgroupSize } = kernel.resolve(site, runtimeOf(gpu), { ...rest, workgroups: 1 });
  const threads = Math.min(
    items ?? Infinity,
    gpu.device.adapterInfo?.isFallbackAdapter ? SOFTWARE_THREADS : GPU_THREADS,
  );
  const workgroups = Math.min(Math.ceil(threads / volume(workgroupSize)), gpu.limits.maxComputeWorkgroupsPerDimension);
  return { ...rest, workgroupSize, workgroups };
}

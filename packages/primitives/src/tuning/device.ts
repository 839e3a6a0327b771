import type { Context } from '@gridlaunch/launch-core';

/** What policies are chosen from. */
export interface DeviceTraits {
  readonly subgroups: boolean;
  /** How many threads are likely to run in step. Kernels check whatever they build on it. */
  readonly lanes: number;
  /** The largest power of two that a workgroup may have. */
  readonly maxThreads: number;
  readonly workgroupBytes: number;
  /** Whether the GPU has the cores and the registers for the largest tiles. */
  readonly isLarge: boolean;
  /** Whether it runs on the CPU, where compiling a kernel takes far longer than running it. */
  readonly isSoftware: boolean;
  /** How many idle workgroups cost as much as having the device size a grid. */
  readonly cheapWorkgroups: number;
  /**
   * Whether one thread zeroes a workgroup's memory. If so, a workgroup that holds a tile is costly to start, even if it
   * is idle.
   */
  readonly zeroesSerially: boolean;
  /** The workgroup memory that all the workgroups on one core share, where that is known to be little. */
  readonly coreBytes: number | undefined;
  /** Whether workgroups are likely to start in the order of their numbers. Nothing but speed may depend on it. */
  readonly startsInOrder: boolean;
  /** The most quads that a thread may take in unrolled code. SwiftShader takes minutes to compile more. */
  readonly unrolledQuads: number;
  /**
   * Statuses within this many words slow each other's polling, so they are padded. Small tiles in software cannot
   * afford that.
   */
  readonly sectorWords: number;
}

const traits = new WeakMap<Context, DeviceTraits>();

export function powerOfTwoBelow(value: number): number {
  return 2 ** Math.floor(Math.log2(value));
}

/** The GPUs of phones, and Intel's integrated ones, by their vendor and architecture. */
const SMALL = /^(arm|broadcom|img|qualcomm|samsung|intel (?!.*hp))/;

function describeDevice({ limits, features, device }: Context): DeviceTraits {
  const info: Partial<GPUAdapterInfo> = device.adapterInfo ?? {};
  const { subgroupMinSize = 4, subgroupMaxSize = 128, isFallbackAdapter = false, vendor = '', architecture } = info;
  const subgroups = features.has('subgroups');
  // An implementation that does not know reports 4 to 128. The GPUs that it can name mostly run 32 threads in step.
  const guessesLanes = vendor !== '' && !subgroups && subgroupMinSize <= 4 && subgroupMaxSize >= 128;
  const isSwiftShader = architecture === 'swiftshader';
  const isNvidia = vendor === 'nvidia';
  const maxThreads = powerOfTwoBelow(
    Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX),
  );
  // Workgroup memory tells nothing here, since Direct3D and Metal cap it at 32 KiB on every card.
  const hasLargeLimits = maxThreads >= 1024 && limits.maxStorageBufferBindingSize >= 2 ** 30;
  return {
    subgroups,
    lanes: guessesLanes ? 32 : Math.min(32, subgroupMinSize),
    maxThreads,
    workgroupBytes: limits.maxComputeWorkgroupStorageSize,
    isLarge: hasLargeLimits && !isFallbackAdapter && !SMALL.test(`${vendor} ${architecture}`),
    isSoftware: isFallbackAdapter,
    cheapWorkgroups: isFallbackAdapter ? 32 : isNvidia ? 2 ** 17 : 2048,
    // Firefox names no vendor, Deno gives its number, and Safari repeats it as the architecture.
    zeroesSerially: /^\d*$/.test(vendor) || vendor === architecture,
    coreBytes: isNvidia ? 48 << 10 : undefined,
    startsInOrder: isNvidia,
    unrolledQuads: isSwiftShader ? 1 : Infinity,
    sectorWords: isFallbackAdapter ? 1 : 8,
  };
}

export function traitsOf(gpu: Context): DeviceTraits {
  if (!traits.has(gpu)) traits.set(gpu, describeDevice(gpu));
  return traits.get(gpu) as DeviceTraits;
}

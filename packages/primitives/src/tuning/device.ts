import type { Context } from '@gridlaunch/launch-core';

/** What policies are chosen from. */
export interface DeviceTraits {
  readonly subgroups: boolean;
  /** How many threads are likely to run in step. Kernels check whatever they build on it. */
  readonly lanes: number;
  /** The largest power of two that a workgroup may have. */
  readonly maxThreads: number;
  readonly workgroupBytes: number;
  /** So many workgroups start and return in the time that a grid sized by the device costs it and the host. */
  readonly cheapWorkgroups: number;
  /** The workgroup memory that all the workgroups on one core share, where that is known to be little. */
  readonly coreBytes: number | undefined;
  /** Workgroups are likely to start in the order of their numbers. Nothing but speed may depend on it. */
  readonly startsInOrder: boolean;
  /** The most quads that a thread may take in unrolled code. SwiftShader takes minutes to compile more. */
  readonly unrolledQuads: number;
  /** Statuses that share so many words slow each other's polling. SwiftShader's small tiles cannot afford padding. */
  readonly sectorWords: number;
}

const traits = new WeakMap<Context, DeviceTraits>();

export function powerOfTwoBelow(value: number): number {
  return 2 ** Math.floor(Math.log2(value));
}

export function traitsOf(gpu: Context): DeviceTraits {
  let known = traits.get(gpu);
  if (!known) {
    const { limits } = gpu;
    const {
      subgroupMinSize = 4,
      subgroupMaxSize = 128,
      isFallbackAdapter = false,
      vendor,
      architecture,
    } = gpu.device.adapterInfo ?? {};
    // 4 to 128 is what an implementation reports when it does not know. Most GPUs run 32 threads in step.
    const isKnown = subgroupMinSize > 4 || subgroupMaxSize < 128;
    const subgroups = gpu.features.has('subgroups');
    const isSwiftShader = architecture === 'swiftshader';
    const isNvidia = vendor === 'nvidia';
    known = {
      subgroups,
      lanes: isKnown || subgroups ? Math.min(32, subgroupMinSize) : 32,
      maxThreads: powerOfTwoBelow(Math.min(limits.maxComputeInvocationsPerWorkgroup, limits.maxComputeWorkgroupSizeX)),
      workgroupBytes: limits.maxComputeWorkgroupStorageSize,
      cheapWorkgroups: isFallbackAdapter ? 32 : isNvidia ? 2 ** 17 : 2048,
      coreBytes: isNvidia ? 48 << 10 : undefined,
      startsInOrder: isNvidia,
      unrolledQuads: isSwiftShader ? 1 : Infinity,
      sectorWords: isSwiftShader ? 1 : 8,
    };
    traits.set(gpu, known);
  }
  return known;
}

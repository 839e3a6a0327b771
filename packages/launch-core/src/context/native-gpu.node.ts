import type { Device } from '../device/device.ts';
import { mappedWriter } from '../device/mapped-writes.ts';
import type { Host } from '../device/pipeline.ts';
import { guardExit } from './exit-guard.node.ts';

/** Adds what only Node needs to a new context's device. */
export function adapt(home: Device, host: Host): void {
  home.writeMapped = mappedWriter(home);
  host.guardExit = guardExit;
}

// Dawn aborts the process if its instance is collected while a device lives, so the instance is kept for good.
const INSTANCE = Symbol.for('gridlaunch.dawn');

/** WebGPU from the `webgpu` package, which is an optional peer. */
export async function nativeGpu(): Promise<GPU> {
  const { create } = await import('webgpu').catch((cause: unknown) => {
    throw new Error(
      `Node has no WebGPU of its own, and the package webgpu did not load (${String(cause).split('\n')[0]}).`,
      { cause },
    );
  });
  const holder = globalThis as { [INSTANCE]?: GPU };
  // Timestamps would otherwise come in steps of 65 µs, and NVIDIA's cards would offer no shader-f16 under Vulkan.
  holder[INSTANCE] ??= create([
    'disable-dawn-features=timestamp_quantization',
    'enable-dawn-features=vulkan_enable_f16_on_nvidia',
  ]);
  return holder[INSTANCE];
}

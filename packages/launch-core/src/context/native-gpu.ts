import type { Device } from '../device/device.ts';
import type { Host } from '../device/pipeline.ts';

/** Adds what only Node needs to a new context's device. */
export function adapt(_home: Device, _host: Host): void {}

/** Outside Node, WebGPU is `navigator.gpu` or nothing. */
export async function nativeGpu(): Promise<GPU> {
  throw new Error(
    'navigator.gpu is missing. It needs a browser with WebGPU, and a page served over HTTPS or from localhost.',
  );
}

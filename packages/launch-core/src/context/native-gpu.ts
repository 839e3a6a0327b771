import type { Device, MappedWriter } from '../device/device.ts';

/** Only under Node is there a faster way to write than `writeBuffer`. */
export const mappedWriter: ((device: Device) => MappedWriter) | undefined = undefined;

/** Outside Node, WebGPU is `navigator.gpu` or nothing. */
export async function nativeGpu(): Promise<GPU> {
  throw new Error(
    'navigator.gpu is missing. It needs a browser with WebGPU, and a page served over HTTPS or from localhost.',
  );
}

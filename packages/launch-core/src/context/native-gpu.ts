/** Outside Node, WebGPU is `navigator.gpu` or nothing. */
export async function nativeGpu(): Promise<GPU> {
  throw new Error(
    'navigator.gpu is missing. It needs a browser with WebGPU, and a page served over HTTPS or from localhost.',
  );
}

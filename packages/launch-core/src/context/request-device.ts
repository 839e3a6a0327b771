import { nativeGpu } from '#native-gpu';
import { limitsOf } from '../device/device.ts';
import { fail, type Site, summary } from '../errors/error.ts';

const USEFUL_FEATURES = ['subgroups', 'shader-f16', 'timestamp-query', 'float32-filterable'] as GPUFeatureName[];
const FIX =
  'Use a browser with WebGPU, or under Node install the package webgpu and a Vulkan, Metal or Direct3D 12 driver.';

/** Which device to ask for, when the context makes its own. */
export interface DeviceRequest {
  /** Passed to `requestAdapter`. The default prefers high performance. */
  readonly adapter?: GPURequestAdapterOptions | undefined;
  /**
   * The optional features to enable. The default is those of subgroups, shader-f16, timestamp-query and
   * float32-filterable that exist.
   */
  readonly features?: readonly GPUFeatureName[] | undefined;
  /** The limits to ask for; `{}` gives WebGPU's defaults. The default is all that the adapter offers. */
  readonly limits?: Readonly<Record<string, number>> | undefined;
}

async function findAdapter(options: GPURequestAdapterOptions | undefined): Promise<GPUAdapter | null> {
  const gpu = globalThis.navigator?.gpu ?? (await nativeGpu());
  const preferred = { powerPreference: 'high-performance', ...options } as const;
  return (await gpu.requestAdapter(preferred)) ?? gpu.requestAdapter({ featureLevel: 'compatibility', ...preferred });
}

export async function requestDevice(site: Site, request: DeviceRequest): Promise<GPUDevice> {
  const adapter = await findAdapter(request.adapter).catch((cause: unknown) =>
    fail(site, 'unsupported', summary(cause), FIX, { cause }),
  );
  if (!adapter) fail(site, 'unsupported', 'WebGPU found no adapter.', FIX);
  try {
    return await adapter.requestDevice({
      requiredFeatures: [...(request.features ?? USEFUL_FEATURES.filter((feature) => adapter.features.has(feature)))],
      requiredLimits: request.limits ?? limitsOf(adapter),
    });
  } catch (cause) {
    return fail(
      site,
      'unsupported',
      `the adapter gave no device: ${summary(cause)}`,
      'Ask for fewer features or lower limits.',
      { cause },
    );
  }
}

// Devices that describe themselves as other than they are, so that one adapter reaches the code for others.

/** With these, some thousands of items lie in several bindings and buffers. WebGPU gives no device such low limits. */
const CRAMPED_LIMITS = { maxStorageBufferBindingSize: 16 << 10, maxBufferSize: 32 << 10 };

/** The same device, with `replacements` in place of its members. */
export function withMembers(device: GPUDevice, replacements: Partial<GPUDevice>): GPUDevice {
  return new Proxy(device, {
    get(_, name) {
      const member = Reflect.get(name in replacements ? replacements : device, name);
      return typeof member === 'function' ? member.bind(device) : member;
    },
  });
}

/** WebGPU's objects keep their fields on their prototypes, where a spread does not look. */
function copyOf<T extends object>(original: T, changes: Partial<T>): T {
  const copy = {} as T;
  for (const name in original) copy[name] = original[name];
  return { ...copy, ...changes };
}

/** The same device, which does not admit to being software. */
export function posingAsGpu(device: GPUDevice): GPUDevice {
  return withMembers(device, { adapterInfo: copyOf(device.adapterInfo, { isFallbackAdapter: false }) });
}

/** The same device, which reports `CRAMPED_LIMITS`, and refuses a larger window of a buffer. */
export function cramped(device: GPUDevice): GPUDevice {
  return withMembers(device, {
    limits: copyOf(device.limits, CRAMPED_LIMITS),
    createBindGroup(descriptor) {
      for (const { resource } of descriptor.entries) {
        const { size = 0 } = resource as GPUBufferBinding;
        if (size > CRAMPED_LIMITS.maxStorageBufferBindingSize) throw new Error(`A binding has ${size} bytes.`);
      }
      return device.createBindGroup(descriptor);
    },
  });
}

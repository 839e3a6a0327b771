// WebGPU gives no device less than its default limits, so lower ones have to be imposed from outside.

/** With these, some thousands of items lie in several bindings and several buffers. */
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

/** The same device, which reports `CRAMPED_LIMITS`, and refuses a larger window of a buffer. */
export function cramped(device: GPUDevice): GPUDevice {
  const limits: Record<string, unknown> = {};
  for (const name in device.limits) limits[name] = Reflect.get(device.limits, name);
  return withMembers(device, {
    limits: { ...limits, ...CRAMPED_LIMITS } as unknown as GPUSupportedLimits,
    createBindGroup(descriptor) {
      for (const { resource } of descriptor.entries) {
        const { size = 0 } = resource as GPUBufferBinding;
        if (size > CRAMPED_LIMITS.maxStorageBufferBindingSize) throw new Error(`A binding has ${size} bytes.`);
      }
      return device.createBindGroup(descriptor);
    },
  });
}

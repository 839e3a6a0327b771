// Under Node, a driver may crash the process if `process.exit()` unloads it while another thread compiles. Destroying a
// device waits for its compilations, so that is done first.

const pending = /* @__PURE__ */ new Set<{ readonly device: GPUDevice }>();

function destroyDevices(): void {
  for (const { device } of pending) device.destroy();
}

interface Process {
  on?(event: 'exit', listener: () => void): void;
  off?(event: 'exit', listener: () => void): void;
}

/** Compiles a pipeline in the background. */
export function compileAsync(device: GPUDevice, descriptor: GPUComputePipelineDescriptor): Promise<GPUComputePipeline> {
  const { process } = globalThis as { process?: Process };
  const own = { device };
  if (pending.add(own).size === 1) process?.on?.('exit', destroyDevices);
  return device.createComputePipelineAsync(descriptor).finally(() => {
    pending.delete(own);
    if (pending.size === 0) process?.off?.('exit', destroyDevices);
  });
}

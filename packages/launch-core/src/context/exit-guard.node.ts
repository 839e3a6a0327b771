// Under Node, a driver may crash the process if `process.exit()` unloads it while another thread compiles. Destroying a
// device waits for its compilations, so that is done first.

const pending = /* @__PURE__ */ new Set<{ readonly device: GPUDevice }>();

function destroyDevices(): void {
  for (const { device } of pending) device.destroy();
}

/** Looks after a compilation in the background, until it has ended. */
export function guardExit(device: GPUDevice, compiled: Promise<unknown>): void {
  // Its members are named by strings, which the build does not shorten.
  const { process } = globalThis as unknown as Record<
    string,
    Record<string, (event: string, listener: unknown) => void>
  >;
  const listen = (how: 'on' | 'off'): void => process?.[how]?.('exit', destroyDevices);
  const own = { device };
  if (pending.add(own).size === 1) listen('on');
  const end = (): void => {
    pending.delete(own);
    if (pending.size === 0) listen('off');
  };
  compiled.then(end, end);
}

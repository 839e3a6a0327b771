import { summary } from '../errors/error.ts';

/** What the device, or the call into it, objected to. */
export interface Rejection {
  readonly outOfMemory: boolean;
  readonly message: string;
  readonly cause: unknown;
}

const FILTERS = ['validation', 'internal', 'out-of-memory'] as const;

/**
 * Runs `work` and resolves with what went wrong in it, if anything. It never rejects. The device has one stack of
 * error scopes, so `work` must not wait: the scopes would catch other code's errors.
 */
export async function guarded(device: GPUDevice, work: () => void): Promise<Rejection | undefined> {
  for (const filter of FILTERS) device.pushErrorScope(filter);
  let thrown: unknown;
  try {
    work();
  } catch (error) {
    thrown = error;
  }
  // Some implementations reject a pop after device loss, which has its own report.
  const errors = await Promise.all(FILTERS.map(() => device.popErrorScope().catch(() => null)));
  const cause = errors[0] ?? thrown ?? errors[1] ?? errors[2];
  if (!cause) return undefined;
  return { outOfMemory: Boolean(errors[0]), message: summary(cause), cause };
}

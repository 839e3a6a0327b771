import { summary } from '../errors/error.ts';

/** What the device, or the call into it, objected to. */
export interface Rejection {
  readonly outOfMemory: boolean;
  readonly message: string;
  readonly cause: unknown;
}

/** Innermost first. Only the making of a pipeline has `internal` errors. */
const FILTERS: readonly GPUErrorFilter[] = ['validation', 'out-of-memory', 'internal'];

/**
 * Runs `work` and resolves with what went wrong in it, if anything. It never rejects. The device has one stack of
 * error scopes, so `work` must not wait: the scopes would catch other code's errors. Each scope costs time, so only the
 * first `scopes` of `FILTERS` are used.
 */
export function guarded(device: GPUDevice, work: () => void, scopes = 2): Promise<Rejection | undefined> {
  for (let at = scopes; at-- > 0; ) device.pushErrorScope(FILTERS[at] as GPUErrorFilter);
  let thrown: unknown;
  try {
    work();
  } catch (error) {
    thrown = error;
  }
  const pops: Promise<GPUError | null>[] = [];
  while (pops.length < scopes) pops.push(device.popErrorScope());
  const judge = (errors: readonly unknown[]): Rejection | undefined => {
    const cause = errors[1] ?? thrown ?? errors[2] ?? errors[0];
    return cause ? { outOfMemory: Boolean(errors[1]), message: summary(cause), cause } : undefined;
  };
  // Some implementations reject a pop after device loss, which has its own report.
  return Promise.all(pops).then(judge, () => judge([]));
}

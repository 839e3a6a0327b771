import type { KernelCode } from './kernel-code.ts';

/** A kernel that has been split at each `gridSync()`. Only the floors above know what a `Request` is. */
export interface Cooperation<Request = never> {
  /** What each step runs. */
  readonly code: KernelCode;
  start(request: Request): void;
}

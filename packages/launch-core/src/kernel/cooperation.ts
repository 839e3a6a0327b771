import type { KernelCode } from './kernel-code.ts';

/**
 * A kernel that has been split at each `gridSync()`. `Request` is a type parameter, because its real type is on a
 * higher floor.
 */
export interface Cooperation<Request = never> {
  /** What each step runs. */
  readonly code: KernelCode;
  start(request: Request): void;
}

import type { Receiver, Values } from '../protocol.ts';

export interface Success {
  readonly kind: 'value';
  readonly values: Values;
  /** The host's values of those device scalars in `values` that were read back with the work that made them. */
  readonly known?: ReadonlyMap<unknown, unknown>;
}

export interface Failure {
  readonly kind: 'error';
  readonly error: unknown;
  /**
   * The number in the gate's flag when the host threw this. The branch or loop with that number skipped the step, so it
   * can drop the error.
   */
  readonly skippedBy?: number;
}

/** A call of one of a receiver's three functions, as data. */
export type Completion = Success | Failure | { readonly kind: 'stopped' };

export const STOPPED: Completion = { kind: 'stopped' };

export function success(...values: Values): Success {
  return { kind: 'value', values };
}

export function failure(error: unknown): Completion {
  return { kind: 'error', error };
}

/** A function's result as values: `undefined` is none. */
export function successOf(result: unknown): Success {
  return result === undefined ? success() : success(result);
}

export function deliver(completion: Completion, receiver: Receiver): void {
  if (completion.kind === 'value') receiver.setValue(...completion.values);
  else if (completion.kind === 'error') receiver.setError(completion.error);
  else receiver.setStopped();
}

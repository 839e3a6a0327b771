import type { Receiver, Values } from '../protocol.ts';

export interface Success {
  readonly kind: 'value';
  readonly values: Values;
  /** What the device scalars among them read as, where that came back with the work that made them. */
  readonly known?: ReadonlyMap<unknown, unknown>;
}

export interface Failure {
  readonly kind: 'error';
  readonly error: unknown;
  /** The mark that the gate had where the host threw this. The branch or loop that owns the mark skipped the step. */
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

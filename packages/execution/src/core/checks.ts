import { GridlaunchError } from '@gridlaunch/launch-core';
import { describe } from '@gridlaunch/launch-core/abi';
import type { Connectable, Scheduler } from '../protocol.ts';

export function invalid(name: string, problem: string, fix: string): never {
  throw new GridlaunchError({ name }, 'invalid-argument', problem, fix);
}

export function checkFunction(name: string, what: string, value: unknown, fix = 'Pass a function.'): void {
  if (typeof value !== 'function') invalid(name, `${what} is ${describe(value)}.`, fix);
}

export function checkSender(name: string, value: unknown, what = 'the sender'): Connectable {
  if (typeof (value as Connectable | undefined)?.connect === 'function') return value as Connectable;
  return invalid(name, `${what} is ${describe(value)}.`, 'Use a sender, such as just(value) or fromPromise(promise).');
}

/**
 * Whether a host function returned a sender, where it might have returned anything. Sockets and audio nodes have a
 * `connect` too, so an object counts only if it has no methods beyond those of a sender.
 */
export function isSender(value: unknown): value is Connectable {
  if (typeof (value as Connectable | undefined)?.connect !== 'function') return false;
  const prototypes: object[] = [];
  for (let each = Object.getPrototypeOf(value); each && each !== Object.prototype; each = Object.getPrototypeOf(each)) {
    prototypes.push(each);
  }
  return (prototypes.length > 0 ? prototypes : [value]).every((holder) =>
    Object.entries(Object.getOwnPropertyDescriptors(holder)).every(
      ([key, member]) => typeof member.value !== 'function' || /^(connect|pipe|constructor)$/.test(key),
    ),
  );
}

export function checkSenders(name: string, values: readonly unknown[]): void {
  for (const [index, value] of values.entries()) checkSender(name, value, `argument ${index + 1}`);
}

export function checkScheduler(name: string, value: unknown): void {
  if (typeof (value as Scheduler | undefined)?.schedule === 'function') return;
  invalid(name, `the scheduler is ${describe(value)}.`, 'Pass one such as gpuScheduler(gpu).');
}

export function checkSignal(name: string, signal: unknown): void {
  if (signal === undefined || typeof (signal as AbortSignal | null)?.aborted === 'boolean') return;
  invalid(name, `signal is ${describe(signal)}.`, 'Pass an AbortSignal.');
}

export function checkOptions(name: string, options: unknown, known?: readonly string[]): void {
  if (typeof options !== 'object' || options === null || 'aborted' in options) {
    invalid(
      name,
      `expected an object of options, but got ${describe(options)}.`,
      `Pass { ${known?.join(', ') ?? '…'} }.`,
    );
  }
  const surplus = known && Object.keys(options).find((key) => !known.includes(key));
  if (surplus) invalid(name, `there is no option named ${describe(surplus)}.`, `The options are ${known.join(', ')}.`);
}

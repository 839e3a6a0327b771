// A device step's completion signature. Its types here, its WGSL and the host's decoder all come from the one
// `params`, `returns` and `errors` of its function or kernel, so none of them can disagree on whether it can fail.
import {
  type ArgumentOf,
  type Bool,
  type DataType,
  type DeviceFn,
  type DeviceScalar,
  type ErrorTypes,
  GridlaunchError,
  type U32,
  u32,
  type ValueOf,
} from '@gridlaunch/launch-core';
import { kindOf } from '@gridlaunch/launch-core/abi';
import { invalid } from '../core/checks.ts';
import type { Values } from '../protocol.ts';

/** The error for `raise(name, payload)`. */
export interface Raised<Name extends string = string, Payload = unknown> extends GridlaunchError {
  readonly code: 'device-raised';
  readonly raised: Name;
  readonly payload: Payload;
}

/** What a step that declares `errors` can fail with. Any device work can also fail to compile, or lose its device. */
export type DeviceErrors<Errors extends ErrorTypes> =
  | {
      [Name in keyof Errors & string]: Raised<Name, Errors[Name] extends DataType ? ValueOf<Errors[Name]> : undefined>;
    }[keyof Errors & string]
  | GridlaunchError;

/** The values of a step whose function returns `R`. A `bool` is stored as a `u32`. */
export type DeviceResult<R> = R extends DataType ? [DeviceScalar<R>] : R extends Bool ? [DeviceScalar<U32>] : [];

/** Values that may suit these parameters. An object's type has no order, so only the first value is checked. */
export type DeviceArguments<Params> = [keyof Params] extends [never]
  ? Values
  : readonly [ArgumentOf<Params[keyof Params]>, ...Values];

/** Whether `error` comes from `raise(name, …)`. It narrows the error to that payload's type. */
export function isRaised<E, Name extends string>(
  error: E,
  name: Name,
): error is [Extract<E, Raised<Name>>] extends [never] ? E & Raised<Name> : Extract<E, Raised<Name>> {
  return error instanceof GridlaunchError && error.code === 'device-raised' && error.raised === name;
}

export function isDeviceFn(value: unknown): value is DeviceFn {
  return kindOf(value) === 'function';
}

/** The type of the scalar that holds the function's result. */
export function storedType({ returns }: DeviceFn): DataType | undefined {
  return returns?.name === 'bool' ? u32 : (returns as DataType | undefined);
}

/** The first values, by the names of the parameters. */
export function argumentsOf(
  name: string,
  callee: { name: string },
  params: object,
  values: Values,
): Record<string, unknown> {
  const names = Object.keys(params);
  if (values.length < names.length) {
    const problem = `${callee.name} takes ${names.join(', ')}, but the sender gives ${values.length} values.`;
    invalid(name, problem, 'Send a value for each parameter, in their order.');
  }
  return Object.fromEntries(names.map((param, at) => [param, values[at]]));
}

// The types of what host functions take and give.
import type { DeviceScalar, ValueOf } from '@gridlaunch/launch-core';
import type { Values } from '../protocol.ts';

/** A value as the host gets it: a device scalar's is read back. */
export type HostValue<X> = X extends DeviceScalar<infer T> ? ValueOf<T> : X;

/** The values as the host gets them: with device scalars read back. */
export type OnHost<V extends Values> = V extends readonly [] ? [] : { -readonly [I in keyof V]: HostValue<V[I]> };

/** Values that suit a host function with these parameters. */
export type HostArguments<Args extends Values> = readonly [
  ...{ [I in keyof Args]: Args[I] | (Pick<DeviceScalar, 'field'> & { read(): Promise<Args[I]> }) },
  ...Values,
];

/** A host function's result as values. A promise is awaited, and `undefined` is no value. */
export type ReturnedValues<R> = [Awaited<R>] extends [never]
  ? never
  : // biome-ignore lint/suspicious/noConfusingVoidType: it is the type of a function that returns nothing
    [Awaited<R>] extends [void]
    ? []
    : [Awaited<R>];

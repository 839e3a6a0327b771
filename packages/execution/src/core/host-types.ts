// The types of what host functions take and give.
import type { DeviceScalar, ValueOf } from '@gridlaunch/launch-core';
import type { Values } from '../protocol.ts';

type ReadBack<X> = X extends DeviceScalar<infer T> ? ValueOf<T> : X;

/** The values as the host gets them: with device scalars read back. */
export type OnHost<V extends Values> = { -readonly [I in keyof V]: ReadBack<V[I]> };

/** Values that suit a host function with these parameters. */
export type Suiting<Args extends Values> = readonly [
  ...{ [I in keyof Args]: Args[I] | (Pick<DeviceScalar, 'field'> & { read(): Promise<Args[I]> }) },
  ...Values,
];

/** A host function's result as values. A promise is awaited, and `undefined` is no value. */
export type Returned<R> = [Awaited<R>] extends [never]
  ? never
  : // biome-ignore lint/suspicious/noConfusingVoidType: it is the type of a function that returns nothing
    [Awaited<R>] extends [void]
    ? []
    : [Awaited<R>];

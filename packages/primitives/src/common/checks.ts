import {
  type CallOptions,
  type DataType,
  type DeviceScalar,
  type Fragment,
  GridlaunchError,
  type TypedValue,
  u32,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf, type Site } from '@gridlaunch/launch-core/abi';
import { wgsl } from './bare.ts';
import { isPacked } from './types.ts';

export function invalid(site: Site, problem: string, fix: string): never {
  throw new GridlaunchError(site, 'invalid-argument', problem, fix);
}

export function unsupported(site: Site, problem: string, fix: string): never {
  throw new GridlaunchError(site, 'unsupported', problem, fix);
}

export function checkContext(site: Site, gpu: unknown): void {
  if (kindOf(gpu) !== 'context') invalid(site, `the context is ${describe(gpu)}.`, 'Pass what createContext gives.');
}

/** Requires a type that WGSL can compute in. */
export function checkType(site: Site, what: string, type: DataType): void {
  if (kindOf(type) !== 'type')
    invalid(site, `${what} is ${describe(type)}.`, 'Use a type such as u32, f32 or struct({ … }).');
  if (isPacked(type)) unsupported(site, `${what} cannot be ${type.name}, which only arrays hold.`, 'Use u32 or i32.');
}

export function checkSameType(site: Site, inputs: Readonly<Record<string, { readonly type: DataType }>>): void {
  const entries = Object.entries(inputs);
  if (new Set(entries.map(([, { type }]) => type.name)).size === 1) return;
  invalid(
    site,
    `${entries.map(([what, { type }]) => `${what} is of ${type.name}`).join(', but ')}.`,
    'Pass arrays of one type.',
  );
}

export function checkFlag(site: Site, what: string, flag: unknown = false): boolean {
  if (typeof flag !== 'boolean') invalid(site, `${what} is ${describe(flag)}.`, 'Pass true or false.');
  return flag;
}

export function checkWhole(site: Site, what: string, value: unknown, least = 0, most = 2 ** 32 - 1): number {
  if (Number.isInteger(value) && (value as number) >= least && (value as number) <= most) return value as number;
  return invalid(site, `${what} is ${describe(value)}.`, `Pass a whole number from ${least} to ${most}.`);
}

/** Requires an object that has only `known` keys. */
export function checkFields(site: Site, what: string, value: unknown, known: readonly string[]): void {
  const fix = `Pass { ${known.join(', ')} }.`;
  if (!isPlain(value)) invalid(site, `${what} is ${describe(value)}.`, fix);
  const surplus = Object.keys(value).find((key) => !known.includes(key));
  if (surplus !== undefined) invalid(site, `${what} has no field named ${describe(surplus)}.`, fix);
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || kindOf(value)) return false;
  return (Object.getPrototypeOf(value)?.constructor?.name ?? 'Object') === 'Object';
}

/** A record with the same names, and other values. */
export function mapValues<V, R>(
  record: Readonly<Record<string, V>>,
  convert: (value: V, name: string) => R,
): Record<string, R> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value, name)]));
}

/** Lets the options stand in the place of an optional argument that is left out. */
export function withOptional<O extends CallOptions>(
  argument: unknown,
  options: O | undefined,
): [unknown, O | undefined] {
  return options === undefined && isPlain(argument) ? [undefined, argument as O] : [argument, options];
}

/** One value that a template can pass. */
export type Value = TypedValue | DeviceScalar;

/** Requires a plain value, a typed value or a `DeviceScalar` of `type`. */
export function checkValue(call: Call, what: string, value: unknown, type: DataType): Value {
  const kind = kindOf(value);
  if (value !== undefined && !kind) return (type as typeof u32)(value as number);
  if ((kind !== 'value' && kind !== 'scalar') || (value as Value).type.name !== type.name) {
    invalid(call, `${what} is ${describe(value)}.`, `Pass a value or a DeviceScalar of ${type.name}.`);
  }
  if (kind === 'scalar') call.checkAlive(what, value as DeviceScalar);
  return value as Value;
}

/** An expression for what `checkValue` accepts. */
export function valueCode(call: Call, what: string, value: unknown, type: DataType = u32): Fragment {
  return wgsl`${checkValue(call, what, value, type)}`;
}

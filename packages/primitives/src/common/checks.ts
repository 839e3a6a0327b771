import {
  type CountedArray,
  type DataType,
  type DeviceArray,
  type F32,
  GridlaunchError,
  type I32,
  type U32,
} from '@gridlaunch/launch-core';
import { type Call, describe, kindOf, type Site } from '@gridlaunch/launch-core/abi';

/** What an algorithm reads. */
export type Input<T extends DataType = DataType> = DeviceArray<T> | CountedArray<T>;

export type Number32 = U32 | I32 | F32;

export const NUMBERS = ['u32', 'i32', 'f32'];

export function invalid(site: Site, problem: string, fix: string): never {
  throw new GridlaunchError(site, 'invalid-argument', problem, fix);
}

export function unsupported(site: Site, problem: string, fix: string): never {
  throw new GridlaunchError(site, 'unsupported', problem, fix);
}

export function isCounted<T extends DataType>(input: Input<T>): input is CountedArray<T> {
  return kindOf(input) === 'counted';
}

/** The most items that the input can have. */
export function capacityOf(input: Input): number {
  return isCounted(input) ? input.capacity : input.length;
}

/** Requires a live array, whose type is one of `typeNames` if those are given. */
export function checkInput(call: Call, what: string, input: Input, typeNames?: readonly string[]): void {
  if (kindOf(input) !== 'array' && !isCounted(input)) {
    invalid(call, `${what} is ${describe(input)}.`, 'Pass a DeviceArray, which gpu.upload makes, or a CountedArray.');
  }
  call.checkAlive(what, input);
  if (typeNames && !typeNames.includes(input.type.name)) {
    unsupported(call, `${what} has items of ${input.type.name}.`, `Use items of ${typeNames.join(', ')}.`);
  }
}

/** Requires a type that kernels can write. */
export function checkStorable(site: Site, what: string, { name }: DataType): void {
  if (/^[iu](8|16)$/.test(name))
    unsupported(site, `${what} cannot be of ${name}, which kernels only read.`, 'Use u32 or i32.');
}

export function checkSameLength(site: Site, inputs: Readonly<Record<string, Input>>): void {
  const lengths = Object.values(inputs).map(capacityOf);
  if (lengths.every((length) => length === lengths[0])) return;
  const problem = `${Object.keys(inputs).join(' and ')} have ${lengths.join(' and ')} items.`;
  invalid(site, problem, 'Pass arrays of one length, or subarrays of them.');
}

export function checkFlag(site: Site, what: string, flag: unknown = false): boolean {
  if (typeof flag !== 'boolean') invalid(site, `${what} is ${describe(flag)}.`, 'Pass true or false.');
  return flag;
}

/** Requires an object that has only `known` keys. */
export function checkFields(site: Site, what: string, value: unknown, known: readonly string[]): void {
  const fix = `Pass { ${known.join(', ')} }.`;
  if (typeof value !== 'object' || value === null || kindOf(value))
    invalid(site, `${what} is ${describe(value)}.`, fix);
  const surplus = Object.keys(value).find((key) => !known.includes(key));
  if (surplus !== undefined) invalid(site, `${what} has no field named ${describe(surplus)}.`, fix);
}

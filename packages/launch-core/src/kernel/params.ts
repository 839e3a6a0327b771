import { invalid } from '../errors/error.ts';
import { checkType, type DataType, isPacked } from '../types/data-type.ts';
import type { I32, U32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import type { ResourceParam } from './resources.ts';

export type Access = 'input' | 'output' | 'inout' | 'atomic';

/** An array parameter. A value parameter is just its type. */
export interface Param<A extends Access = Access, T extends DataType = DataType> {
  readonly [BRAND]: 'param';
  readonly access: A;
  readonly type: T;
}

/** The parameter that `deviceLaunch` names. */
export interface LaunchSlotParam {
  readonly [BRAND]: 'param';
  readonly access: 'launch';
}

export type Params = Readonly<Record<string, DataType | Param | LaunchSlotParam | ResourceParam>>;

/** Refuses a packed type, which a kernel cannot store. */
export type NotPacked<T> = T extends { readonly name: 'u8' | 'i8' | 'u16' | 'i16' }
  ? 'packed types are input-only'
  : unknown;

function param<A extends Access, T extends DataType>(access: A, type: T): Param<A, T> {
  const site = { name: access };
  checkType(site, 'the item type', type);
  if (access === 'atomic' && type.name !== 'u32' && type.name !== 'i32') {
    invalid(site, `WGSL has no atomics of ${type.name}.`, 'Use u32 or i32.');
  }
  if (access !== 'input' && isPacked(type)) invalid(site, `kernels cannot store ${type.name}.`, 'Store u32 or i32.');
  return { [BRAND]: 'param', access, type };
}

/** An array that the kernel only reads. */
export function input<T extends DataType>(type: T): Param<'input', T> {
  return param('input', type);
}

/** An array that the kernel writes. The launch does not depend on what it held. */
export function output<T extends DataType>(type: T & NotPacked<T>): Param<'output', T> {
  return param('output', type);
}

/** `output`, for an algorithm whose items may be packed. Those are stored at two atomics each. */
export function packedOutput<T extends DataType>(type: T): Param<'output', T> {
  return { ...input(type), access: 'output' };
}

/** An array that the kernel reads and writes. */
export function inout<T extends DataType>(type: T & NotPacked<T>): Param<'inout', T> {
  return param('inout', type);
}

/** An array for WGSL's atomic functions, as in `atomicAdd(&counts[i], 1)`. */
export function atomic<T extends U32 | I32>(type: T): Param<'atomic', T> {
  return param('atomic', type);
}

/**
 * Lets the kernel call `deviceLaunch(slot, items)`, to size a launch that the host enqueues next with `{ items: slot }`.
 * The slot starts each launch at 0, and the largest request stands.
 */
export function launchSlot(): LaunchSlotParam {
  return { [BRAND]: 'param', access: 'launch' };
}

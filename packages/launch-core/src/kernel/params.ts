import type { Device } from '../device/device.ts';
import type { Stored } from '../device/stored.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { OperationMaker } from '../queue/operation.ts';
import { checkType, type DataType, isPacked } from '../types/data-type.ts';
import type { I32, U32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import type { List } from '../wgsl/slots.ts';
import type { ResourceParam } from './resources.ts';

/** What a kernel may do with an array parameter. */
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

/** @internal What a module calls the things that a list's WGSL needs. */
export interface ListNames {
  /** The number of the list's slot. */
  readonly slot: number;
  readonly type: string;
  /** References to the list's count, and to the word that reports how many items did not fit. */
  readonly count: string;
  readonly excess: string;
  /** Expressions for the number of live items at the launch's start, and for the capacity. */
  readonly live: string;
  readonly capacity: string;
  /** The function that raises `capacityExceeded`, given the capacity. */
  readonly raise: string;
  store(index: string, item: string): string;
}

/** @internal What `append` brings to a launch. */
export interface ListSupport extends List {
  /** Checks the argument, and gives the scalar that has its count. */
  countOf(site: Site, what: string, list: Stored): Stored;
  code(names: ListNames): string;
  /** What precedes a launch with lists of these names. Its regions are the count and the items of each in turn. */
  recovery(device: Device, names: readonly string[]): OperationMaker;
}

/** The parameter that `push` names. */
export interface AppendParam<T extends DataType = DataType> {
  readonly [BRAND]: 'param';
  readonly access: 'append';
  readonly type: T;
  /** @internal */
  readonly list: ListSupport;
}

/** A kernel's parameters, by the names that its code and its arguments use. */
export type Params = Readonly<Record<string, DataType | Param | AppendParam | LaunchSlotParam | ResourceParam>>;

/** Refuses a packed type, which a kernel cannot store. */
export type NotPacked<T> = T extends { readonly name: 'u8' | 'i8' | 'u16' | 'i16' }
  ? 'packed types are input-only'
  : unknown;

export function arrayParam<A extends Access | 'append', T extends DataType>(
  access: A,
  type: T,
): Omit<Param<Access, T>, 'access'> & { readonly access: A } {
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
  return arrayParam('input', type);
}

/** An array that the kernel writes. The launch does not depend on what it held. */
export function output<T extends DataType>(type: T & NotPacked<T>): Param<'output', T> {
  return arrayParam('output', type);
}

/** `output`, for an algorithm whose items may be 8- or 16-bit integers. Storing one of those takes two atomics. */
export function packedOutput<T extends DataType>(type: T): Param<'output', T> {
  return { ...input(type), access: 'output' };
}

/** An array that the kernel reads and writes. */
export function inout<T extends DataType>(type: T & NotPacked<T>): Param<'inout', T> {
  return arrayParam('inout', type);
}

/** An array for WGSL's atomic functions, as in `atomicAdd(&counts[i], 1)`. */
export function atomic<T extends U32 | I32>(type: T): Param<'atomic', T> {
  return arrayParam('atomic', type);
}

/**
 * Lets the kernel call `deviceLaunch(slot, items)`, to size a launch that the host enqueues next with `{ items: slot }`.
 * The slot starts each launch at 0, and the largest request stands.
 */
export function launchSlot(): LaunchSlotParam {
  return { [BRAND]: 'param', access: 'launch' };
}

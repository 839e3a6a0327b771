// Decides how a launch's arrays are bound. WebGPU binds only aligned windows, tracks usage by whole buffer, and
// refuses writable windows that overlap, so arrays in one buffer may have to share a binding.

import type { Device } from '../device/device.ts';
import { fail, type Site } from '../errors/error.ts';
import { Allocation } from '../memory/allocation.ts';
import type { Block } from '../memory/block.ts';
import { Region } from '../memory/region.ts';
import { type DataType, isPacked, usesF16 } from '../types/data-type.ts';
import { roundDown, roundUp } from '../util/math.ts';
import type { Slot } from '../wgsl/slots.ts';
import { HOLE } from '../wgsl/tokenize.ts';
import type { SlotUsage, Usage } from '../wgsl/usage.ts';

export interface Binding {
  /** That of one of the arrays in it. */
  readonly region: Region;
  readonly offset: number;
  readonly size: number;
  /** The items' own type, or raw words as `u32`, `vec4u` or an atomic, or raw halves as `f16`. */
  readonly element: DataType | string;
  readonly writable: boolean;
}

/** How one array is found in its binding. */
export interface ArrayView {
  readonly binding: number;
  /** Whether the binding's elements are the items. If so, `offset` and `stride` count elements, and otherwise bytes. */
  readonly direct: boolean;
  /** Whether the items lie at their type's own stride. */
  readonly dense: boolean;
  /** Whether each element of the binding holds four items. */
  readonly quads: boolean;
  readonly offset: number;
  readonly stride: number;
}

export interface BindingPlan {
  readonly bindings: readonly Binding[];
  /** How each slot's array is found. There is none for a value, or for an array whose items the code never touches. */
  readonly views: readonly (ArrayView | undefined)[];
  /** Equal keys mean the same WGSL. */
  readonly key: string;
}

interface Member extends Slot, SlotUsage {
  readonly index: number;
  readonly region: Region;
}

const isDense = ({ region, type }: Member): boolean => region.stride === type.stride;
const writes = ({ access }: Member): boolean => access !== 'input';
const fitsQuads = (member: Member): boolean => !!member.quads && isDense(member) && member.region.start % 16 === 0;

/** The window that shows all of `members` as whole items of their one type, if there is one. */
function typedWindow(
  members: readonly Member[],
  start: number,
  end: number,
  { bindingAlignment: alignment, maxBindingSize }: Device,
): [number, number] | undefined {
  const { type, region } = members[0] as Member;
  const { stride } = type;
  const agree = members.every(
    (each) => each.type.name === type.name && isDense(each) && (each.region.start - start) % stride === 0,
  );
  const paddedEnd = roundUp(start + roundUp(end - start, stride), 4);
  if (!agree || isPacked(type) || paddedEnd > region.block.size) return undefined;
  let offset = roundDown(start, alignment);
  for (
    let tries = 0;
    tries < stride && offset >= Math.max(0, paddedEnd - maxBindingSize);
    tries++, offset -= alignment
  ) {
    if ((start - offset) % stride === 0) return [offset, paddedEnd];
  }
  return undefined;
}

/** The best single binding for arrays of one buffer. */
function bind(members: readonly Member[], writable: boolean, device: Device): Binding {
  const { region } = members[0] as Member;
  const start = Math.min(...members.map(({ region }) => region.start));
  const end = Math.max(...members.map(({ region }) => region.end));
  const window = (element: Binding['element'], offset: number, to: number): Binding => ({
    region,
    offset,
    size: to - offset,
    element,
    writable,
  });
  const aligned = roundDown(start, device.bindingAlignment);

  const atomic = members.find(({ access }) => access === 'atomic');
  if (atomic) return window(`atomic<${atomic.type.name}>`, aligned, roundUp(end, 4));
  // Storing one component may rewrite its whole vector, so each vector must have one thread that stores it.
  const allowsQuads = members.every((each) => !each.address && !each.storesApart && (!writes(each) || fitsQuads(each)));
  const reach = Math.min(region.block.size, aligned + device.maxBindingSize);
  if (allowsQuads && members.some(fitsQuads) && roundUp(end, 16) <= reach)
    return window('vec4u', aligned, roundUp(end, 16));
  const typed = typedWindow(members, start, end, device);
  if (typed) return window((members[0] as Member).type, ...typed);
  // If every number is an `f16`, the binding is one of halves, since moving them as such keeps every bit.
  if (members.every(({ type }) => type.leaves.every(({ name }) => name === 'f16')))
    return window('f16', aligned, roundUp(end, 4));
  // Two threads may store different parts of one word, which then takes atomics.
  const storesParts = members.some((each) => writes(each) && (usesF16(each.type) || isPacked(each.type)));
  return window(storesParts ? 'atomic<u32>' : 'u32', aligned, roundUp(end, 4));
}

function viewOf(member: Member, { element, offset }: Binding, binding: number): ArrayView {
  const { region, type, access } = member;
  const direct = typeof element !== 'string' || (access === 'atomic' && element === `atomic<${type.name}>`);
  const unit = direct ? type.stride : 1;
  const quads = element === 'vec4u' && fitsQuads(member);
  return {
    binding,
    direct,
    dense: isDense(member),
    quads,
    offset: (region.start - offset) / unit,
    stride: region.stride / unit,
  };
}

/**
 * Binds the arrays of one buffer. They share a binding if that costs nothing, and otherwise get one each if WebGPU
 * allows it.
 */
function bindBuffer(members: readonly Member[], device: Device): [Binding, readonly Member[]][] {
  const writable = members.some(writes);
  const shared = bind(members, writable, device);
  if (members.length === 1) return [[shared, members]];
  const own = members.map((member) => bind([member], writable, device));
  const isFree =
    shared.size <= device.maxBindingSize && own.every(({ element }) => nameOf(element) === nameOf(shared.element));
  const collide = own.some((a) =>
    own.some((b) => a !== b && a.offset < b.offset + b.size && b.offset < a.offset + a.size),
  );
  if (isFree || (writable && collide)) return [[shared, members]];
  return own.map((binding, index) => [binding, [members[index] as Member]]);
}

function nameOf(element: Binding['element']): string {
  return typeof element === 'string' ? `words ${element}` : element.name;
}

function checkBinding(site: Site, device: Device, binding: Binding, members: readonly Member[]): void {
  if (binding.size <= device.maxBindingSize) return;
  const names = members.map(({ name }) => (name === HOLE ? 'an array' : name)).join(' and ');
  const problem = `binding ${names} takes ${binding.size} bytes, and this device's maxStorageBufferBindingSize is ${device.maxBindingSize}.`;
  fail(site, 'unsupported', problem, 'Work on subarrays, or use a device with a higher limit.');
}

/** For an empty array. No binding may be empty, and a stray store must not land in a neighbour. */
function standIn({ pool }: Device, slot: number, { stride }: DataType): Region {
  // Plans and graphs keep the region, though `trim()` may free its block.
  const get = (): Block => pool.shared(`empty${slot}:`, roundUp(stride, 16));
  return new Region(Object.defineProperty(new Allocation(get()), 'block', { get }), 0, 1, stride);
}

/** `regions` has, by slot, where each array argument is. */
export function planBindings(
  site: Site,
  device: Device,
  slots: readonly Slot[],
  usage: Usage,
  regions: readonly (Region | undefined)[],
): BindingPlan {
  const byBlock = new Map<Block, Member[]>();
  slots.forEach((slot, index) => {
    let region = regions[index];
    const slotUsage = usage.slots[index];
    if (!region || !slotUsage?.bound) return;
    if (region.length === 0) region = standIn(device, index, slot.type);
    const member = { ...slot, ...slotUsage, index, region };
    if (!byBlock.get(region.block)?.push(member)) byBlock.set(region.block, [member]);
  });

  const bindings: Binding[] = [];
  const views: (ArrayView | undefined)[] = [];
  let key = '';
  for (const [binding, members] of [...byBlock.values()].flatMap((each) => bindBuffer(each, device))) {
    checkBinding(site, device, binding, members);
    key += `|${nameOf(binding.element)} ${binding.writable}`;
    for (const member of members) {
      const view = viewOf(member, binding, bindings.length);
      views[member.index] = view;
      key += ` ${member.index}:${+view.dense}${+view.quads}`;
    }
    bindings.push(binding);
  }
  return { bindings, views, key };
}

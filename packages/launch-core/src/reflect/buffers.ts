// Checks arguments against a shader's buffer bindings. The shader is not rewritten, so each must be bound as it is.
import { checkAlive, checkUsage, type Stored } from '../device/stored.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import type { Launcher } from '../kernel/kernel.ts';
import { Region } from '../memory/region.ts';
import { checkValue, type DataType, type TypedValue } from '../types/data-type.ts';
import { checkAttached } from '../types/host-array.ts';
import type { Layout } from '../user-code/layout.ts';
import { brandOf } from '../util/brand.ts';
import { roundUp } from '../util/math.ts';
import { COPY_SRC, STORAGE, UNIFORM } from '../util/usage-flags.ts';
import { dataTypeOf, isNameable } from './data-types.ts';
import type { BufferAccess } from './interface.ts';

export interface BufferParam {
  readonly name: string;
  readonly access: BufferAccess;
  /** The fewest bytes that the binding may have. */
  readonly bytes: number;
  /** The type of its contents as one value, if they can be passed as one. */
  readonly value: DataType | undefined;
  /** The item type of an array for it, if a caller can name that type. Otherwise any array serves as bytes. */
  readonly item: DataType | undefined;
}

export interface BufferArgument {
  readonly param: BufferParam;
  readonly region: Region;
  readonly size: number;
}

export function bufferParam(name: string, access: BufferAccess, layout: Layout): BufferParam {
  // Many shaders wrap an array in a struct, as early WGSL made them.
  let inner = layout;
  while (inner.kind === 'struct' && inner.members.length === 1 && inner.members[0]?.layout.kind === 'array')
    inner = inner.members[0].layout;
  while (inner.kind === 'array') inner = inner.element;
  const item = dataTypeOf(inner);
  return {
    name,
    access,
    bytes: layout.size,
    value: access === 'uniform' ? dataTypeOf(layout) : undefined,
    item: item && isNameable(item) ? item : undefined,
  };
}

/** An array of plain scalars also serves for items that are made of those alone, with no padding. */
function holds({ type, regions }: Stored, item: DataType): boolean {
  const isFlat =
    item.leaves.every(({ name }) => name === type.name) && item.stride === item.leaves.length * type.stride;
  return type.name === item.name || (isFlat && (regions[0] as Region).length % item.leaves.length === 0);
}

function checkData(call: Launcher, { name, item, value, bytes }: BufferParam, data: Stored): [Region, number] {
  if (!/^(array|scalar)$/.test(brandOf(data) ?? '') || (item && data.type.name !== value?.name && !holds(data, item))) {
    invalid(call, `${name} is ${describe(data)}.`, `Pass a DeviceArray${item ? ` of ${item.name}` : ''}.`);
  }
  checkAlive(call, call.target.device, name, data);
  const region = data.regions[0] as Region;
  const size = region.length * region.stride;
  const { maxBindingSize } = call.target.device;
  if (data.regions.length > 1 || size > maxBindingSize) {
    fail(
      call,
      'unsupported',
      `${name} is larger than this device's maxStorageBufferBindingSize of ${maxBindingSize}.`,
      'Work on subarrays.',
    );
  }
  if (size < bytes)
    invalid(call, `${name} has ${size} bytes, but the shader needs at least ${bytes}.`, 'Pass a longer array.');
  if (region.stride !== data.type.stride || size % 4 || region.start + size > region.block.size) {
    invalid(
      call,
      `the items of ${name} are spaced out, or end in mid-word.`,
      'Copy them to an array of their own, or use defineKernel.',
    );
  }
  return [region, size];
}

export function storageArgument(call: Launcher, param: BufferParam, argument: unknown): BufferArgument {
  const [region, size] = checkData(call, param, argument as Stored);
  const alignment = call.target.device.limits.minStorageBufferOffsetAlignment;
  checkUsage(call, param.name, region, STORAGE, 'STORAGE');
  if (region.start % alignment) {
    const problem = `${param.name} is a subarray that starts at byte ${region.start}, and this device binds only multiples of ${alignment}.`;
    invalid(call, problem, 'Start it at such a multiple, or use defineKernel, which takes any subarray.');
  }
  return { param, region, size };
}

/** Enqueues the filling of a uniform buffer, from a value, from bytes, or from data on the device. */
export function uniformArgument(call: Launcher, param: BufferParam, argument: unknown): BufferArgument {
  const { name, value: type, bytes } = param;
  const size = roundUp(bytes, 16);
  const region = call.temporary(size / 4, UNIFORM);
  const brand = brandOf(argument);
  if (brand && brand !== 'value') {
    const [{ allocation, start }] = checkData(call, param, argument as Stored);
    const source = new Region(allocation, start, 1, bytes, bytes);
    if (start % 4) invalid(call, `${name} starts in mid-word.`, 'Give it an array of its own.');
    checkUsage(call, name, source, COPY_SRC, 'COPY_SRC');
    call.copy(source, region);
    return { param, region, size };
  }

  const contents = new Uint8Array(size);
  if (argument instanceof ArrayBuffer || (ArrayBuffer.isView(argument) && argument.byteLength === bytes)) {
    checkAttached(call, name, argument);
    const given = ArrayBuffer.isView(argument)
      ? new Uint8Array(argument.buffer, argument.byteOffset, bytes)
      : new Uint8Array(argument);
    if (given.length !== bytes) invalid(call, `${name} has ${given.length} bytes.`, `Pass ${bytes}.`);
    contents.set(given);
  } else {
    if (!type || (brand && (argument as TypedValue).type.name !== type.name)) {
      invalid(
        call,
        `${name} is ${describe(argument)}.`,
        `Pass ${type ? `a value of ${type.name}` : `${bytes} bytes`}.`,
      );
    }
    const value = brand ? (argument as TypedValue).value : argument;
    checkValue(call, name, type, value);
    type.codec.write(new DataView(contents.buffer), 0, value as never);
  }
  call.write(region, new Uint32Array(contents.buffer));
  return { param, region, size };
}

/**
 * Refuses arguments in one buffer that WebGPU cannot bind together. It tracks usage by whole buffer, and allows no
 * writable bindings that overlap.
 */
export function checkAliasing(call: Site, buffers: readonly BufferArgument[]): void {
  for (const writer of buffers.filter(({ param }) => param.access === 'read_write')) {
    for (const { param, region, size } of buffers) {
      if (param === writer.param || region.block.buffer !== writer.region.block.buffer) continue;
      const overlaps =
        region.block === writer.region.block &&
        region.start < writer.region.start + writer.size &&
        writer.region.start < region.start + size;
      if (!overlaps && param.access === 'read_write') continue;
      const problem = `${writer.param.name} is writable, and ${param.name} ${overlaps ? 'overlaps it' : 'is read-only in the same buffer'}.`;
      invalid(call, problem, 'Give them separate arrays, or use defineKernel.');
    }
  }
}

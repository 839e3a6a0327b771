// What the authors of algorithms put in `wgsl` templates, and what they can learn of their callers' templates.

import type { DeviceData } from '../api/objects.ts';
import { classOf, type ResourceParam } from '../kernel/resources.ts';
import type { DataType, TypedValue } from '../types/data-type.ts';
import { u32 } from '../types/scalars.ts';
import { BRAND, brandOf } from '../util/brand.ts';
import type { Closure, Fragment } from '../wgsl/fragment.ts';
import type { BoundParam } from '../wgsl/slots.ts';
import { type Described, type Description, indexIn } from './description.ts';

/**
 * Lets a template write an array. It can store packed items too, at two atomics each. As `atomic`, items of `f32`
 * are their bits.
 */
export function bindArray(data: DeviceData, access: 'output' | 'inout' | 'atomic'): BoundParam {
  const type = access === 'atomic' && data.type.name === 'f32' ? u32 : data.type;
  return { [BRAND]: 'bound', slot: { access, type }, argument: data };
}

const TEXTURE_FIELDS = [
  'format',
  'usage',
  'dimension',
  'width',
  'height',
  'depthOrArrayLayers',
  'mipLevelCount',
  'sampleCount',
] as const;

/** Lets a template use a texture, as a kernel would use the parameter `param`. It may be an argument of `planned`. */
export function bindTexture(texture: GPUTexture | GPUTextureView, param: ResourceParam<'texture'>): BoundParam {
  const describe = (description: Description): void => {
    // A view does not tell what it shows, so it cannot be known to be like another.
    if (classOf(texture) !== 'GPUTexture') description.isWhole = false;
    description.add([indexIn(description.textures, texture), param.wgsl]);
    description.add(TEXTURE_FIELDS.map((field) => (texture as GPUTexture)[field]));
    if (description.isWhole) description.addRegion(description.device.pool.regionOf(texture));
  };
  const slot = { access: 'value', type: u32, resource: param } as const;
  const bound: BoundParam & Described = { [BRAND]: 'bound', slot, argument: texture, describe };
  return bound;
}

/**
 * The device data and typed values that a fragment or a device function passes at run time, however deeply they are
 * nested, in order of first appearance. Arrays from `bindArray` are among them; textures are not.
 */
export function capturesOf(code: Closure): (DeviceData | TypedValue)[] {
  return code.captures.flatMap((capture) => {
    if (capture[BRAND] !== 'bound') return capture;
    return capture.slot.resource ? [] : capture.argument;
  }) as (DeviceData | TypedValue)[];
}

/** The text of a fragment, with the fragments in it spliced in. Every other interpolation shows as `$`. */
export function textOf(fragment: Fragment): string {
  const { strings, values } = fragment;
  return values.reduce<string>(
    (text, value, index) =>
      text + (brandOf(value) === 'fragment' ? textOf(value as Fragment) : '$') + strings[index + 1],
    strings[0] as string,
  );
}

/** The same bits as a value of another type of the same size, as `reinterpret` gives for device data. */
export function reinterpretValue<T extends DataType>({ type, value }: TypedValue, as: T): TypedValue<T> {
  const bytes = new DataView(new ArrayBuffer(type.stride));
  type.codec.write(bytes, 0, value as never);
  return { [BRAND]: 'value', type: as, value: as.codec.read(bytes, 0) as never };
}

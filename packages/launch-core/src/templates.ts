// What the authors of algorithms put in `wgsl` templates, and what they can learn of their callers' templates.
import type { ResourceParam } from './kernel/resources.ts';
import type { DeviceData } from './memory/device-data.ts';
import type { TypedValue } from './types/data-type.ts';
import { u32 } from './types/scalars.ts';
import { BRAND } from './util/brand.ts';
import type { Closure } from './wgsl/fragment.ts';
import type { BoundParam } from './wgsl/slots.ts';

/**
 * Lets a template write an array. It can store packed items too, at two atomics each. As `atomic`, items of `f32`
 * are their bits.
 */
export function bindArray(data: DeviceData, access: 'output' | 'inout' | 'atomic'): BoundParam {
  const type = access === 'atomic' && data.type.name === 'f32' ? u32 : data.type;
  return { [BRAND]: 'bound', slot: { access, type }, argument: data };
}

/** Lets a template use a texture, as a kernel would use the parameter `param`. */
export function bindTexture(texture: GPUTexture | GPUTextureView, param: ResourceParam<'texture'>): BoundParam {
  return { [BRAND]: 'bound', slot: { access: 'value', type: u32, resource: param }, argument: texture };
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

// A parameter together with its argument, for a template. With it a piece of code brings its own bindings, and the
// kernel that it is spliced into need declare none.
import type { ResourceParam } from '../kernel/resources.ts';
import type { DeviceData } from '../memory/device-data.ts';
import { u32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';
import type { Slot } from './program.ts';

/** What `bindArray` and `bindTexture` give, to be put in a `wgsl` template. Each object is one parameter. */
export interface BoundParam {
  readonly [BRAND]: 'bound';
  /** @internal */
  readonly slot: Omit<Slot, 'name'>;
  /** @internal */
  readonly argument: unknown;
}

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

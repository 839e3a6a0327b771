import type { Context, DeviceArray } from '../api/objects.ts';
import type { CallOptions } from '../api/streams.ts';
import { type ContextOptions, createContext } from '../context/create-context.ts';
import { checkContext } from '../errors/check-context.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { fail, invalid, type Site } from '../errors/error.ts';
import { kindOf, runCall } from '../launch/algorithm.ts';
import { array, mat, vec } from '../types/composite.ts';
import type { DataType } from '../types/data-type.ts';
import { type F32, typeOfTypedArray } from '../types/scalars.ts';
import { STORAGE } from '../util/usage-flags.ts';
import {
  type AttributeLayout,
  attributeIn,
  checkRevision,
  deviceOf,
  layoutOf,
  type ThreeAttribute,
  type ThreeRenderer,
  type ThreeStorageNode,
} from './internals.ts';

/** The options of `contextFromThree`. */
export interface ThreeContextOptions extends Pick<ContextOptions, 'plugins' | 'onError'> {
  /** Accepts a release of three that gridlaunch has not been tested with. Its internals are still checked where they can be. */
  readonly anyRevision?: boolean | undefined;
}

/** The options of `arrayFromThree`. */
export interface ThreeArrayOptions<T extends DataType> extends CallOptions {
  /** The type of the items. A struct or a normalized attribute needs it, and otherwise it follows from the attribute. */
  readonly type?: T | undefined;
}

const renderers = /* @__PURE__ */ new WeakMap<Context, ThreeRenderer>();

/**
 * A context on the device of a `WebGPURenderer`, which is initialised if it was not. The renderer still owns the device.
 *
 * @example
 * const gpu = await contextFromThree(new WebGPURenderer());
 */
export async function contextFromThree(renderer: ThreeRenderer, options: ThreeContextOptions = {}): Promise<Context> {
  const site = { name: 'contextFromThree' };
  checkKeys(site, options, 'option', ['plugins', 'onError', 'anyRevision']);
  if (typeof renderer?.init !== 'function' || !renderer.backend) {
    invalid(site, `the renderer is ${describe(renderer)}.`, 'Pass a WebGPURenderer, from three/webgpu.');
  }
  const { anyRevision, ...others } = options;
  if (!anyRevision) checkRevision(site);
  await renderer.init();
  const gpu = await createContext({ ...others, device: deviceOf(site, renderer) });
  renderers.set(gpu, renderer);
  return gpu;
}

function itemTypeOf(site: Site, { numbers, components, isIndirect }: AttributeLayout): DataType {
  const scalar = numbers && (typeOfTypedArray(numbers) as F32 | undefined);
  if (scalar?.size !== 4) {
    const fix = 'Say what they are with { type }, such as a struct, or u32 for four normalized bytes.';
    fail(site, 'unsupported', "the attribute's items are not plain 32-bit numbers.", fix);
  }
  if (components === 1 || isIndirect) return scalar;
  if (components <= 4) return vec(scalar, components as 2);
  return components === 16 && scalar.name === 'f32' ? mat(scalar, 4, 4) : array(scalar, components);
}

/**
 * An array over the buffer of an attribute or a storage node, with no copy. Call it before three first uses that
 * attribute. three still owns the buffer. The attribute of an indirect draw gives its words.
 *
 * @example
 * const positions = arrayFromThree(gpu, geometry.getAttribute('position'), { type: vec(f32, 3) });
 */
export function arrayFromThree<T extends DataType = DataType>(
  gpu: Context,
  source: ThreeAttribute | ThreeStorageNode,
  options?: ThreeArrayOptions<T>,
): DeviceArray<T> {
  checkContext('arrayFromThree', gpu);
  return runCall(gpu, 'arrayFromThree', options, ['type'], (call) => {
    const renderer =
      renderers.get(gpu) ?? invalid(call, 'the context has no renderer.', 'Make it with contextFromThree.');
    if (!attributeIn(source)) {
      const fix = "Pass an attribute, such as geometry.getAttribute('position'), or a storage node.";
      invalid(call, `the attribute is ${describe(source)}.`, fix);
    }
    const { type: given } = call.options;
    if (given !== undefined && kindOf(given) !== 'type')
      invalid(call, `type is ${describe(given)}.`, 'Use one such as vec(f32, 3).');
    const layout = layoutOf(call, renderer, source);
    const { buffer, byteOffset, stride, count, itemBytes } = layout;
    if (!(buffer.usage & STORAGE)) {
      const fix = 'Call arrayFromThree before the first render that uses it.';
      invalid(call, 'three has already made its buffer, and kernels cannot bind that.', fix);
    }
    const type = (given ?? itemTypeOf(call, layout)) as T;
    if (layout.isIndirect) return gpu.wrap(buffer, type);
    if (type.size > itemBytes) {
      invalid(call, `${type.name} takes ${type.size} bytes, but an item has ${itemBytes}.`, 'Give a type that fits.');
    }
    return gpu.wrap(buffer, type, { byteOffset, stride, length: count });
  });
}

import {
  type Context,
  deviceFn,
  type F32,
  f32,
  i32,
  texture as textureParam,
  u32,
  type VecType,
  vec,
  wgsl,
} from '@gridlaunch/launch-core';
import { bindTexture, describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, unsupported } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import type { Number32 } from '../common/types.ts';
import type { View } from '../readers/input.ts';
import { indexedReader } from '../readers/reader.ts';
import { generatedView } from './view.ts';

export interface TexelsOptions<T extends Number32> {
  /**
   * The components' type. The default is what the format loads as. `u32` gives the integers that an 8- or 16-bit
   * `unorm` format stores, such as 0 to 255.
   */
  readonly as?: T | undefined;
  /** The default is 0. */
  readonly mipLevel?: number | undefined;
}

const TEXTURE_BINDING = 0x4;

/** A texture's texels as `textureLoad` gives them: row by row, and then layer by layer. */
export function texels<T extends Number32 = F32>(
  gpu: Context,
  texture: GPUTexture,
  options: TexelsOptions<T> = {},
): View<VecType<T, 4>> {
  return generatedView(gpu, 'texels', (call) => {
    if (typeof texture?.createView !== 'function')
      invalid(call, `the texture is ${describe(texture)}.`, 'Pass a GPUTexture.');
    if (!(texture.usage & TEXTURE_BINDING))
      invalid(call, 'the texture lacks the usage TEXTURE_BINDING.', 'Create it with GPUTextureUsage.TEXTURE_BINDING.');
    if (texture.sampleCount > 1) unsupported(call, 'the texture is multisampled.', 'Resolve it first.');
    checkFields(call, 'the options', options, ['as', 'mipLevel']);
    const { format, dimension, depthOrArrayLayers } = texture;
    const loaded = /uint$|^stencil/.test(format) ? u32 : /sint$/.test(format) ? i32 : f32;
    const { as: component = loaded, mipLevel = 0 } = options;
    if (kindOf(component) !== 'type') invalid(call, `as is ${describe(component)}.`, `Pass ${loaded.name}.`);
    const storedBits = component.name === 'u32' && /(8|16)unorm$/.exec(format)?.[1];
    if (component.name !== loaded.name && !storedBits) {
      unsupported(
        call,
        `texels of ${format} cannot be read as ${component.name}.`,
        'Leave as out, and convert them with mapped.',
      );
    }

    const level = checkWhole(call, 'mipLevel', mipLevel, 0, texture.mipLevelCount - 1);
    const atLevel = (size: number): number => Math.max(1, size >> level);
    const [width, height] = [atLevel(texture.width), atLevel(texture.height)];
    const depth = dimension === '3d' ? atLevel(depthOrArrayLayers) : depthOrArrayLayers;
    const shape = dimension === '2d' && depth > 1 ? '2d-array' : dimension;
    const place = { '1d': wgsl`x`, '2d': wgsl`vec2(x, y)`, '2d-array': wgsl`vec2(x, y), z`, '3d': wgsl`vec3(x, y, z)` }[
      shape
    ];
    const type = vec(component as F32, 4);
    const load = deviceFn({
      name: 'texel',
      params: { index: u32 },
      returns: type,
      code: wgsl`
        let size = ${vec(u32, 2)([width, height])};
        let x = index % size.x;
        let y = index / size.x % size.y;
        let z = index / size.x / size.y;
        let texel = textureLoad(${bindTexture(texture, textureParam(loaded, { dimension: shape }))}, ${place}, ${u32(level)});
        return ${storedBits ? wgsl`vec4u(round(texel * ${f32(2 ** Number(storedBits) - 1)}))` : wgsl`texel`};`,
    });
    return indexedReader(
      type,
      fixedExtent(checkWhole(call, 'the number of texels', width * height * depth)),
      (index) => wgsl`${load}(${index})`,
    );
  });
}

import { type Context, type F32, f32, i32, u32, type VecType } from '@gridlaunch/launch-core';
import { describe, kindOf } from '@gridlaunch/launch-core/abi';
import { checkFields, checkWhole, invalid, unsupported } from '../common/checks.ts';
import type { Number32 } from '../common/types.ts';
import type { View } from '../readers/input.ts';
import { storedBitsOf, texelReader, texelsOf } from './texels.wgsl.ts';
import { generatedView, type ViewKind } from './view.ts';

/** The options of `texels`. */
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

const TEXELS: ViewKind<Parameters<typeof texelReader>> = { name: 'texels', reader: texelReader };

/**
 * A view of a texture's pixels, as `textureLoad` gives them: row by row, and then layer by layer.
 *
 * @example
 * const [red, green, blue] = histogramEven(texels(gpu, image), { bins: 64, lower: 0, upper: 1, channels: 3 });
 */
export function texels<T extends Number32 = F32>(
  gpu: Context,
  texture: GPUTexture,
  options: TexelsOptions<T> = {},
): View<VecType<T, 4>> {
  return generatedView(gpu, TEXELS, (call) => {
    if (typeof texture?.createView !== 'function')
      invalid(call, `the texture is ${describe(texture)}.`, 'Pass a GPUTexture.');
    if (!(texture.usage & TEXTURE_BINDING))
      invalid(call, 'the texture lacks the usage TEXTURE_BINDING.', 'Create it with GPUTextureUsage.TEXTURE_BINDING.');
    if (texture.sampleCount > 1) unsupported(call, 'the texture is multisampled.', 'Resolve it first.');
    checkFields(call, 'the options', options, ['as', 'mipLevel']);
    const { format } = texture;
    const loaded = /uint$|^stencil/.test(format) ? u32 : /sint$/.test(format) ? i32 : f32;
    const { as: component = loaded, mipLevel = 0 } = options;
    if (kindOf(component) !== 'type') invalid(call, `as is ${describe(component)}.`, `Pass ${loaded.name}.`);
    if (component.name !== loaded.name && !storedBitsOf(format, component)) {
      unsupported(
        call,
        `texels of ${format} cannot be read as ${component.name}.`,
        'Leave as out, and convert them with mapped.',
      );
    }
    return [texelsOf(texture, loaded, checkWhole(call, 'mipLevel', mipLevel, 0, texture.mipLevelCount - 1)), component];
  });
}

import { deviceFn, type F32, f32, texture as textureParam, u32, vec, wgsl } from '@gridlaunch/launch-core';
import { type BoundParam, bindTexture } from '@gridlaunch/launch-core/abi';
import { checkWhole } from '../common/checks.ts';
import { fixedExtent } from '../common/extent.ts';
import type { Number32 } from '../common/types.ts';
import { indexedReader, type Reader } from '../readers/reader.ts';

/** The width of the integers that a `unorm` format stores, if those are what is wanted. */
export function storedBitsOf(format: string, component: Number32): string | undefined {
  return component.name === 'u32' ? /(8|16)unorm$/.exec(format)?.[1] : undefined;
}

type Shape = '1d' | '2d' | '2d-array' | '3d';

/** A texture as a view keeps it. It is plain data, so that one plan serves all textures that are alike. */
export interface Texels {
  readonly bound: BoundParam;
  readonly format: string;
  readonly shape: Shape;
  readonly level: number;
  /** The size of that mip level. */
  readonly size: readonly [width: number, height: number, depth: number];
}

/** One mip level of a texture whose texels load as `loaded`. */
export function texelsOf(texture: GPUTexture, loaded: Number32, level: number): Texels {
  const { format, dimension, depthOrArrayLayers } = texture;
  const atLevel = (size: number): number => Math.max(1, size >> level);
  const depth = dimension === '3d' ? atLevel(depthOrArrayLayers) : depthOrArrayLayers;
  const shape = dimension === '2d' && depth > 1 ? '2d-array' : dimension;
  const bound = bindTexture(texture, textureParam(loaded, { dimension: shape }));
  return { bound, format, shape, level, size: [atLevel(texture.width), atLevel(texture.height), depth] };
}

/** Reads the texels with components of `component`. */
export function texelReader({ bound, format, shape, level, size }: Texels, component: Number32): Reader {
  const [width, height, depth] = size;
  const storedBits = storedBitsOf(format, component);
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
        let texel = textureLoad(${bound}, ${place}, ${u32(level)});
        return ${storedBits ? wgsl`vec4u(round(texel * ${f32(2 ** Number(storedBits) - 1)}))` : wgsl`texel`};`,
  });
  return indexedReader(
    type,
    fixedExtent(checkWhole({ name: 'texels' }, 'the number of texels', width * height * depth)),
    (index) => wgsl`${load}(${index})`,
  );
}

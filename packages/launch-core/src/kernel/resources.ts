// Parameters that are no buffers: textures and samplers.
import type { BoundResource } from '../device/binder.ts';
import type { Device } from '../device/device.ts';
import { checkKeys } from '../errors/checks.ts';
import { describe } from '../errors/describe.ts';
import { invalid, type Site } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import type { F32, I32, U32 } from '../types/scalars.ts';
import { BRAND } from '../util/brand.ts';

type LayoutEntry = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

/** A checked argument of such a parameter. */
export interface Resource extends BoundResource {
  /** With `sampled`, a sampler is used on a texture that can be filtered, or a texture is used with a sampler. */
  layout(sampled: boolean): LayoutEntry;
  /** False for a texture whose format cannot be filtered, and absent if the format is unknown. */
  readonly filterable?: boolean | undefined;
  readonly reads?: Region | undefined;
  readonly writes?: Region | undefined;
}

/** A kernel parameter that takes a texture or a sampler. */
export interface ResourceParam<Kind extends 'texture' | 'sampler' = 'texture' | 'sampler'> {
  readonly [BRAND]: 'param';
  readonly access: Kind;
  /** Its type in WGSL. */
  readonly wgsl: string;
  /** @internal */
  check(site: Site, device: Device, what: string, argument: unknown): Resource;
}

/** The options of `texture`. */
export interface TextureOptions {
  /** The default is `2d`. */
  readonly dimension?: GPUTextureViewDimension | undefined;
}

/** The options of `storageTexture`. */
export interface StorageTextureOptions extends TextureOptions {
  /** The default is `write`. */
  readonly access?: 'read' | 'write' | 'read_write' | undefined;
}

const TEXTURE_BINDING = 0x4;
const STORAGE_BINDING = 0x8;
const STORAGE_ACCESS = { read: 'read-only', write: 'write-only', read_write: 'read-write' } as const;

export function classOf(value: unknown): string {
  // Deno's WebGPU objects have no `Symbol.toStringTag`, so the name of their class serves.
  return (value as { [Symbol.toStringTag]?: string } | null)?.[Symbol.toStringTag] ?? value?.constructor?.name ?? '';
}

/** The argument if it is a texture, and nothing if it is a view, which does not tell what it shows. */
export function checkTexture(site: Site, what: string, argument: unknown): GPUTexture | undefined {
  if (classOf(argument) === 'GPUTexture') return argument as GPUTexture;
  if (classOf(argument) === 'GPUTextureView') return undefined;
  return invalid(site, `${what} is ${describe(argument)}.`, 'Pass a GPUTexture or a GPUTextureView.');
}

function checkChoice(site: Site, what: string, value: unknown, choices: readonly string[]): void {
  if (!choices.includes(value as string))
    invalid(site, `${what} is ${describe(value)}.`, `Use one of ${choices.join(', ')}.`);
}

const asItIs = (argument: object): GPUBindingResource => argument as GPUBindingResource;

function viewMaker(descriptor: GPUTextureViewDescriptor): Resource['binding'] {
  return (argument) => (argument as GPUTexture).createView(descriptor);
}

function viewOf(
  site: Site,
  what: string,
  argument: unknown,
  usage: number,
  view: GPUTextureViewDescriptor,
): [GPUTexture | undefined, Resource['binding']] {
  const given = checkTexture(site, what, argument);
  if (!given) return [given, asItIs];
  if (!(given.usage & usage)) {
    const flag = usage === TEXTURE_BINDING ? 'TEXTURE_BINDING' : 'STORAGE_BINDING';
    invalid(site, `${what} lacks the usage ${flag}.`, `Create it with GPUTextureUsage.${flag}.`);
  }
  const { dimension = '2d' } = view;
  if (given.dimension !== (/^[13]d/.test(dimension) ? dimension : '2d')) {
    invalid(site, `${what} is a ${given.dimension} texture.`, `Pass one that has a ${dimension} view.`);
  }
  const aspect = /^depth.*stencil/.test(given.format) ? 'depth-only' : 'all';
  return [given, viewMaker({ ...view, aspect })];
}

/** `texel` is `f32`, `u32`, `i32` or `depth`. */
export function sampledTexture(
  wgsl: string,
  texel: string,
  viewDimension: GPUTextureViewDimension,
  multisampled = false,
): ResourceParam<'texture'> {
  const check: ResourceParam['check'] = (site, { pool, features }, what, argument) => {
    const [given, binding] = viewOf(site, what, argument, TEXTURE_BINDING, { dimension: viewDimension });
    const format = given?.format ?? '';
    const gives = /uint$|^stencil/.test(format) ? 'u32' : /sint$/.test(format) ? 'i32' : 'f32';
    if (
      given &&
      (!(texel === 'depth' ? /^depth/.test(format) : gives === texel) || given.sampleCount > 1 !== multisampled)
    ) {
      const problem = `${what} has the format ${format}${given.sampleCount > 1 ? ', multisampled' : ''}.`;
      invalid(site, problem, `Pass a texture that suits ${wgsl}.`);
    }
    const isExact = /^depth|16.norm$/.test(format) || (/32float$/.test(format) && !features.has('float32-filterable'));
    const filterable = given && gives === 'f32' && !isExact;
    const layout = (sampled: boolean): LayoutEntry => {
      const float = (filterable ?? sampled) && !multisampled ? 'float' : 'unfilterable-float';
      const sampleType = ({ f32: float, u32: 'uint', i32: 'sint' }[texel] ?? 'depth') as GPUTextureSampleType;
      return { texture: { sampleType, viewDimension, multisampled } };
    };
    return { argument: argument as object, layout, binding, filterable, reads: pool.regionOf(argument as object) };
  };
  return { [BRAND]: 'param', access: 'texture', wgsl, check };
}

/** A texture to load from or to sample, whose texels read as `vec4<T>`. */
export function texture(type: F32 | U32 | I32, options: TextureOptions = {}): ResourceParam<'texture'> {
  const site = { name: 'texture' };
  checkKeys(site, options, 'option', ['dimension']);
  const { dimension = '2d' } = options;
  checkChoice(site, 'the type', type?.name ?? null, ['f32', 'u32', 'i32']);
  checkChoice(site, 'dimension', dimension, ['1d', '2d', '2d-array', '3d', 'cube', 'cube-array']);
  return sampledTexture(`texture_${dimension.replace('-', '_')}<${type.name}>`, type.name, dimension);
}

/** A texture for `textureStore`. Of a texture with several mip levels, it is the first. */
export function storageTexture(
  format: GPUTextureFormat,
  options: StorageTextureOptions = {},
): ResourceParam<'texture'> {
  const own = { name: 'storageTexture' };
  checkKeys(own, options, 'option', ['dimension', 'access']);
  const { dimension = '2d', access = 'write' } = options;
  if (!/^(r|bgra)[a-z\d]*(norm|int|float)$/.test(format))
    invalid(own, `the format is ${describe(format)}.`, 'Use a storage format, such as rgba8unorm.');
  checkChoice(own, 'dimension', dimension, ['1d', '2d', '2d-array', '3d']);
  checkChoice(own, 'access', access, Object.keys(STORAGE_ACCESS));
  const check: ResourceParam['check'] = (site, { pool }, what, argument) => {
    const [given, binding] = viewOf(site, what, argument, STORAGE_BINDING, { dimension, mipLevelCount: 1 });
    if (given && given.format !== format)
      invalid(site, `${what} has the format ${given.format}.`, `Pass a texture of ${format}.`);
    const region = pool.regionOf(argument as object);
    return {
      argument: argument as object,
      layout: () => ({ storageTexture: { format, access: STORAGE_ACCESS[access], viewDimension: dimension } }),
      binding,
      reads: access === 'write' ? undefined : region,
      writes: access === 'read' ? undefined : region,
    };
  };
  return {
    [BRAND]: 'param',
    access: 'texture',
    wgsl: `texture_storage_${dimension.replace('-', '_')}<${format}, ${access}>`,
    check,
  };
}

export function samplerOf(wgsl: 'sampler' | 'sampler_comparison'): ResourceParam<'sampler'> {
  const check: ResourceParam['check'] = (site, _, what, argument) => {
    if (classOf(argument) !== 'GPUSampler') invalid(site, `${what} is ${describe(argument)}.`, 'Pass a GPUSampler.');
    const layout = (filters: boolean): LayoutEntry => ({
      sampler: { type: wgsl !== 'sampler' ? 'comparison' : filters ? 'filtering' : 'non-filtering' },
    });
    return { argument: argument as object, layout, binding: asItIs };
  };
  return { [BRAND]: 'param', access: 'sampler', wgsl, check };
}

/** A sampler, for `textureSampleLevel` and its like. */
export const sampler: ResourceParam<'sampler'> = /* @__PURE__ */ samplerOf('sampler');

/**
 * The layout of each resource, by name. A GPUSampler does not tell whether it filters, so it is allowed to unless
 * the code passes it on right after a texture that cannot be filtered.
 */
export function layoutsOf(resources: ReadonlyMap<string, Resource>, neighbours: ReadonlySet<string>): LayoutEntry[] {
  const all = [...resources];
  const hasSampler = all.some(([, { reads, writes }]) => !reads && !writes);
  return all.map(([name, { layout }]) =>
    layout(
      hasSampler && !all.some(([other, { filterable }]) => filterable === false && neighbours.has(`${other},${name}`)),
    ),
  );
}

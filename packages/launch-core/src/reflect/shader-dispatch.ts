import { Binder } from '../device/binder.ts';
import { type LayoutEntry, Pipeline } from '../device/pipeline.ts';
import { type Stored, storedIn } from '../device/stored.ts';
import { checkKeys } from '../errors/checks.ts';
import { invalid } from '../errors/error.ts';
import { explainerOf } from '../kernel/compile-errors.ts';
import type { Grid } from '../kernel/config.ts';
import type { Arguments, KernelDispatch, Launcher } from '../kernel/kernel.ts';
import { output } from '../kernel/params.ts';
import { layoutsOf, type Resource, type ResourceParam } from '../kernel/resources.ts';
import type { Region } from '../memory/region.ts';
import { u32 } from '../types/scalars.ts';
import { defineKernel } from '../user-code/define-kernel.ts';
import { INDIRECT } from '../util/usage-flags.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { type BufferArgument, type BufferParam, checkAliasing, storageArgument, uniformArgument } from './buffers.ts';
import type { ShaderInterface } from './interface.ts';

/** A shader, ready to be bound. */
export interface Shader extends ShaderInterface {
  readonly key: string;
  readonly text: MappedText;
  /** The parameter for each of `bindings`. */
  readonly params: readonly (BufferParam | ResourceParam)[];
}

const BUFFER_TYPES = { uniform: 'uniform', read: 'read-only-storage', read_write: 'storage' } as const;

/**
 * Gives the place where the device has the grid. A shader cannot find its place in a folded one, and WebGPU would
 * silently skip one that is over the limit.
 */
function gridOnDevice(launcher: Launcher, { count, workgroupSize }: Grid): Region {
  const kernel = defineKernel({
    name: 'sizeGrid',
    params: { items: u32, size: u32, limit: u32, grid: output(u32) },
    errors: { tooManyWorkgroups: u32 },
    code: /* wgsl */ `fn main() {
      let workgroups = items / size + u32(items % size > 0);
      if (workgroups > limit) { raise(tooManyWorkgroups, workgroups); } else { grid[0] = workgroups; }
    }`,
  });
  const { device } = launcher.target;
  const region = launcher.temporary(3, INDIRECT);
  // If a gate skips the kernel, the grid stays empty.
  launcher.write(region, [0, 1, 1]);
  const [size, limit] = [workgroupSize[0], device.limits.maxComputeWorkgroupsPerDimension];
  const grid = storedIn(device, 'array', region);
  launcher.launchAhead(kernel, { items: 1, workgroupSize: 1 }, { items: count, size, limit, grid });
  return region;
}

function checkArgument(launcher: Launcher, shader: Shader, index: number, args: Arguments): BufferArgument | Resource {
  const { name } = shader.bindings[index] as Shader['bindings'][number];
  const [param, argument] = [shader.params[index] as Shader['params'][number], args[name]];
  if (argument === undefined) {
    const fix = `Pass { ${shader.bindings.map((each) => each.name).join(', ')} }.`;
    invalid(launcher, `the argument ${name} is missing.`, fix);
  }
  if ('check' in param) return param.check(launcher, launcher.target.device, name, argument);
  return (param.access === 'uniform' ? uniformArgument : storageArgument)(launcher, param, argument);
}

/** The dispatch of a shader that has bindings of its own. */
export function shaderDispatch(
  shader: Shader,
  name: string,
  launcher: Launcher,
  grid: Grid,
  args: Arguments,
  gate: Stored | undefined,
): KernelDispatch {
  const { native, binders, pipelines } = launcher.target.device;
  checkKeys(launcher, args, 'binding', shader.names);
  if (gate) invalid(launcher, 'a shader from kernelFromWgsl cannot be gated.', 'Use defineKernel.');
  const sized = grid.count ? [gridOnDevice(launcher, grid)] : [];
  const all = shader.bindings
    .map((binding, index) => ({ ...binding, given: checkArgument(launcher, shader, index, args) }))
    .sort((a, b) => a.group - b.group);
  const buffers = all.flatMap(({ given }) => ('region' in given ? [given] : []));
  const resources = new Map(all.flatMap(({ name: own, given }) => ('region' in given ? [] : [[own, given] as const])));
  checkAliasing(launcher, buffers);

  const layouts = layoutsOf(resources, shader.neighbours);
  const key = shader.key + JSON.stringify(layouts);
  const compile = (): Pipeline => {
    const groups = Array.from({ length: (all.at(-1)?.group ?? -1) + 1 }, (): LayoutEntry[] => []);
    for (const { group, binding, given } of all) {
      const layout = 'region' in given ? { buffer: { type: BUFFER_TYPES[given.param.access] } } : layouts.shift();
      groups[group]?.push({ ...layout, binding });
    }
    const stage = { entryPoint: shader.entryPoint, constants: shader.constants };
    return new Pipeline(
      native,
      { name },
      { code: shader.text.toString(), explain: explainerOf(shader.text), stage, groups },
    );
  };
  const windows = buffers.map(({ region, size }) => ({ offset: region.start, size }));
  const bound = buffers.map(({ region }) => region);
  const textures = [...resources.values()];
  return {
    binder: binders.obtain(
      key + JSON.stringify(windows),
      () => new Binder(native, pipelines.obtain(key, compile), windows),
    ),
    words: [],
    copies: [],
    bound,
    resources: textures,
    grid: sized[0] ?? grid.dispatch,
    canBeGated: false,
    uses: [...sized, ...bound, ...textures.flatMap(({ reads, writes }) => reads ?? writes ?? [])],
    reads: [...sized, ...bound, ...textures.flatMap(({ reads }) => reads ?? [])],
    writes: [
      ...buffers.flatMap(({ param, region }) => (param.access === 'read_write' ? [region] : [])),
      ...textures.flatMap(({ writes }) => writes ?? []),
    ],
  };
}

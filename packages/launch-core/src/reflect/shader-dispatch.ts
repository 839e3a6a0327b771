import type { Runtime } from '../context/runtime.ts';
import { checkKeys } from '../errors/checks.ts';
import { invalid } from '../errors/error.ts';
import { layoutsOf, type Resource, type ResourceParam } from '../kernel/resources.ts';
import { BindGroups } from '../launch/bind-groups.ts';
import type { Dispatch } from '../launch/dispatch.ts';
import { Pipeline } from '../launch/pipeline.ts';
import type { Bound } from '../launch/pipelines.ts';
import type { LaunchRequest } from '../launch/start.ts';
import type { Region } from '../memory/region.ts';
import type { Commands } from '../stream/commands.ts';
import type { MappedText } from '../wgsl/mapped-text.ts';
import { type BufferArgument, type BufferParam, checkAliasing, storageArgument, uniformArgument } from './buffers.ts';
import type { ShaderInterface } from './interface.ts';

/** A shader, ready to be bound. */
export interface Shader extends ShaderInterface {
  readonly key: string;
  readonly text: MappedText;
  /** For each of `bindings`. */
  readonly params: readonly (BufferParam | ResourceParam)[];
}

const BUFFER_TYPES = { uniform: 'uniform', read: 'read-only-storage', read_write: 'storage' } as const;

/** A dispatch of a shader that has bindings of its own. */
export class ShaderDispatch implements Dispatch {
  readonly bound: Bound;
  readonly uses: Region[] = [];
  readonly reads: Region[] = [];
  readonly writes: Region[] = [];
  readonly uploadBytes = 0;
  readonly raises = [];
  readonly #runtime: Runtime;
  readonly #shader: Shader;
  readonly #arguments: readonly (BufferArgument | Resource)[];
  readonly #resources = new Map<string, Resource>();

  constructor(shader: Shader, { call, kernel, args, details }: LaunchRequest) {
    const { runtime } = call;
    checkKeys(call, args, 'binding', shader.names);
    if (details.gate) invalid(call, 'a shader from kernelFromWgsl cannot be gated.', 'Use defineKernel.');
    this.#runtime = runtime;
    this.#shader = shader;
    this.#arguments = shader.bindings.map(({ name }, index) => {
      const [param, argument] = [shader.params[index] as Shader['params'][number], args[name]];
      if (argument === undefined)
        invalid(
          call,
          `the argument ${name} is missing.`,
          `Pass { ${shader.bindings.map((each) => each.name).join(', ')} }.`,
        );
      if (!('check' in param))
        return (param.access === 'uniform' ? uniformArgument : storageArgument)(call, param, argument);
      const resource = param.check(call, runtime, name, argument);
      this.#resources.set(name, resource);
      return resource;
    });
    const buffers = this.#arguments.filter((argument) => 'region' in argument);
    checkAliasing(call, buffers);
    for (const { param, region } of buffers) this.#note(region, param.access === 'read_write' ? region : undefined);
    for (const { reads, writes } of this.#resources.values()) this.#note(reads, writes);

    const layouts = layoutsOf(this.#resources, shader.neighbours);
    const key = shader.key + JSON.stringify(layouts);
    const arraysKey = buffers.map(({ region }) => region.key).join('');
    const compile = (): Pipeline => {
      const entries = this.#byGroup((argument) =>
        'region' in argument ? { buffer: { type: BUFFER_TYPES[argument.param.access] } } : layouts.shift(),
      );
      const stage = { entryPoint: shader.entryPoint, constants: shader.constants };
      return new Pipeline(runtime.device, kernel, { text: shader.text, stage, groups: entries, reports: [] });
    };
    this.bound = runtime.pipelines.bound.obtain(key + arraysKey, () => ({
      pipeline: runtime.pipelines.compiled.obtain(key, compile),
      blocks: buffers.map(({ region }) => region.allocation.block),
      groups: new BindGroups(),
    }));
  }

  groupsFor(): readonly GPUBindGroup[] {
    const { pipeline, groups } = this.bound;
    const place = groups.at(
      pipeline,
      Array.from(this.#resources.values(), ({ argument }) => argument),
    );
    place.groups ??= this.#byGroup((argument) => ({
      resource:
        'region' in argument
          ? { buffer: argument.region.allocation.block.buffer, offset: argument.region.start, size: argument.size }
          : argument.binding(),
    })).map((entries, group) =>
      this.#runtime.device.createBindGroup({ layout: pipeline.layouts[group] as GPUBindGroupLayout, entries }),
    );
    return place.groups;
  }

  bind(batch: Commands): GPUComputePassEncoder {
    const pass = batch.passFor(this.bound.pipeline.get());
    for (const [index, group] of this.groupsFor().entries()) pass.setBindGroup(index, group);
    return pass;
  }

  #note(reads: Region | undefined, writes: Region | undefined): void {
    if (reads) this.reads.push(reads);
    if (writes) this.writes.push(writes);
    if (reads ?? writes) this.uses.push((reads ?? writes) as Region);
  }

  /** An entry for each binding, in a list for each group up to the last. */
  #byGroup<Entry>(entryOf: (argument: BufferArgument | Resource) => Entry): (Entry & { binding: number })[][] {
    const { bindings } = this.#shader;
    const groups = Array.from(
      { length: Math.max(-1, ...bindings.map(({ group }) => group)) + 1 },
      (): (Entry & { binding: number })[] => [],
    );
    bindings.forEach(({ group, binding }, index) => {
      groups[group]?.push({ ...entryOf(this.#arguments[index] as BufferArgument | Resource), binding });
    });
    return groups;
  }
}

import type { Runtime } from '../context/runtime.ts';
import { fail, GridlaunchError, type Site, summary } from '../errors/error.ts';
import { guarded } from '../errors/guarded.ts';
import { ENTRY_POINT } from '../kernel/entry-point.ts';
import type { KernelCode } from '../kernel/kernel-code.ts';
import { buildModule, type Module, type Report, SYNTAX_FIX } from '../kernel/module.ts';
import type { Block } from '../memory/block.ts';
import type { Region } from '../memory/region.ts';
import { Cache } from '../util/cache.ts';
import { locate } from '../wgsl/source.ts';
import type { Usage } from '../wgsl/usage.ts';
import { type BindingPlan, planBindings } from './bindings.ts';
import type { Shape } from './config.ts';

const COMPUTE_STAGE = 0x4;

/** One compiled variant of a kernel. */
export class Pipeline {
  reports: readonly Report[] = [];
  /** Present until `compiled` or `error` is. */
  compiling: Promise<void> | undefined;
  compiled: { readonly pipeline: GPUComputePipeline; readonly layout: GPUBindGroupLayout } | undefined;
  error: GridlaunchError | undefined;
}

/** A pipeline with particular arrays. A repeated launch finds it again, and creates nothing. */
export interface BoundPipeline {
  readonly pipeline: Pipeline;
  readonly plan: BindingPlan;
  readonly usage: Usage;
  bindGroup: GPUBindGroup | undefined;
}

async function compile(
  device: GPUDevice,
  code: KernelCode,
  plan: BindingPlan,
  { text, reports }: Module,
): Promise<Pipeline['compiled']> {
  const buffers: GPUBufferBindingLayout[] = [
    { type: 'uniform', hasDynamicOffset: true },
    ...plan.bindings.map(({ writable }) => ({ type: writable ? 'storage' : 'read-only-storage' }) as const),
    ...reports.map(() => ({ type: 'storage' }) as const),
  ];
  let module: GPUShaderModule | undefined;
  let compiled: Promise<Pipeline['compiled']> | undefined;
  let refusal: unknown;
  const rejection = await guarded(device, () => {
    module = device.createShaderModule({ label: code.name, code: text.toString() });
    const layout = device.createBindGroupLayout({
      entries: buffers.map((buffer, binding) => ({ binding, visibility: COMPUTE_STAGE, buffer })),
    });
    const descriptor = {
      label: code.name,
      layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
      compute: { module, entryPoint: ENTRY_POINT },
    };
    compiled = device.createComputePipelineAsync(descriptor).then(
      (pipeline) => ({ pipeline, layout }),
      (error: unknown) => {
        refusal = error;
        return undefined;
      },
    );
  });
  const result = await compiled;
  if (result && !rejection) return result;

  const cause = rejection?.cause ?? refusal;
  const message = (await module?.getCompilationInfo())?.messages.find(({ type }) => type === 'error');
  const origin = message?.lineNum ? text.originAtLine(message.lineNum, message.linePos) : undefined;
  // The author never wrote the prefixes that keep device functions apart.
  const problem = summary(message ?? cause).replace(/\bgl_(fn\d+|own)_/g, '');
  return fail(code, 'compile-failed', problem, SYNTAX_FIX, { cause, location: origin && locate(origin) });
}

/** A context's compiled kernels. */
export class Pipelines {
  readonly #pipelines = new Cache<string, Pipeline>(1024);
  readonly #bound = new Cache<string, BoundPipeline>(8192);

  constructor(readonly runtime: Runtime) {}

  /** `regions` has, by slot, where each array argument is, and `regionsKey` identifies them. */
  bind(
    site: Site,
    code: KernelCode,
    shape: Shape,
    regions: readonly (Region | undefined)[],
    regionsKey: string,
  ): BoundPipeline {
    const { workgroupSize: size, flat } = shape;
    const shapeKey = `${code.key} ${size[0]} ${size[1]} ${size[2]} ${flat} `;
    return this.#bound.obtain(shapeKey + regionsKey, () => {
      const usage = code.usage(this.runtime.plugins.some((plugin) => plugin.lowerProbe));
      for (const [feature, token] of usage.features) {
        if (this.runtime.features.has(feature)) continue;
        const fix = `Request the feature, or choose other code when gpu.features lacks it.`;
        fail(site, 'unsupported', `the code needs the feature ${feature}, which this device lacks.`, fix, {
          location: locate(token),
        });
      }
      const plan = planBindings(site, this.runtime, code.program.slots, usage, regions);
      const pipeline = this.#pipelines.obtain(shapeKey + plan.key, () => this.#create(site, code, usage, plan, shape));
      return { pipeline, plan, usage, bindGroup: undefined };
    });
  }

  /** Drops the bind groups of a block, which would keep its buffer from being collected. */
  forget(block: Block): void {
    this.#bound.deleteWhere(({ plan }) => plan.bindings.some((binding) => binding.block === block));
  }

  clear(): void {
    this.#pipelines.clear();
    this.#bound.clear();
  }

  #create(site: Site, code: KernelCode, usage: Usage, plan: BindingPlan, shape: Shape): Pipeline {
    const { device, limits, plugins } = this.runtime;
    const pipeline = new Pipeline();
    const failed = (cause: unknown): void => {
      pipeline.error =
        cause instanceof GridlaunchError
          ? cause
          : new GridlaunchError(code, 'compile-failed', summary(cause), SYNTAX_FIX, { cause });
    };
    let module: Module;
    try {
      module = buildModule(code, usage, plan, shape, plugins);
    } catch (cause) {
      failed(cause);
      return pipeline;
    }

    const count = plan.bindings.length + module.reports.length;
    const limit = limits.maxStorageBuffersPerShaderStage;
    if (count > limit) {
      const reports = module.reports.length > 0 ? ` (${module.reports.length} for raise and plugins)` : '';
      const problem = `the launch needs ${count} storage bindings${reports}, and this device's maxStorageBuffersPerShaderStage is ${limit}.`;
      fail(site, 'unsupported', problem, 'Pass arrays of one type as subarrays of one array, which share a binding.');
    }
    pipeline.reports = module.reports;
    pipeline.compiling = compile(device, code, plan, module)
      .then((compiled) => {
        pipeline.compiled = compiled;
      }, failed)
      .then(() => {
        pipeline.compiling = undefined;
      });
    return pipeline;
  }
}

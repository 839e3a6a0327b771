// Finds or makes the pipeline of a kernel's code, for one shape and one set of arguments.
import type { Runtime } from '../context/runtime.ts';
import { fail, GridlaunchError, type Site, summary } from '../errors/error.ts';
import { ENTRY_POINT } from '../kernel/entry-point.ts';
import type { KernelCode } from '../kernel/kernel-code.ts';
import { buildModule, type Module, SYNTAX_FIX } from '../kernel/module.ts';
import { layoutsOf } from '../kernel/resources.ts';
import { locate } from '../wgsl/source.ts';
import type { Token } from '../wgsl/tokenize.ts';
import type { Usage } from '../wgsl/usage.ts';
import type { Arguments } from './arguments.ts';
import { BindGroups } from './bind-groups.ts';
import type { BindingPlan } from './bindings.ts';
import type { Shape } from './config.ts';
import { Pipeline, type PipelineSource } from './pipeline.ts';
import type { Bound } from './pipelines.ts';
import { type ModulePlan, planModule } from './probes.ts';

export interface BoundCode extends Bound {
  readonly plan: BindingPlan;
  readonly raises: Usage['raises'];
}

type Entry = Omit<GPUBindGroupLayoutEntry, 'binding' | 'visibility'>;

/** `features` has the first use of each. */
export function checkFeatures(site: Site, runtime: Runtime, features: ReadonlyMap<string, Token>): void {
  for (const [feature, token] of features) {
    if (runtime.features.has(feature)) continue;
    const [problem, fix] =
      feature === 'deviceLaunch'
        ? ['deviceLaunch has no launch slot here.', "Give it a launchSlot() parameter, in the kernel's own code."]
        : [
            `the code needs the feature ${feature}, which this device lacks.`,
            'Request the feature, or choose other code when gpu.features lacks it.',
          ];
    fail(site, 'unsupported', problem, fix, { location: locate(token) });
  }
}

function sourceOf(
  site: Site,
  { limits }: Runtime,
  { plan, info }: ModulePlan,
  resources: readonly Entry[],
  { text, reports }: Module,
): PipelineSource {
  const count = plan.bindings.length + reports.length;
  const limit = limits.maxStorageBuffersPerShaderStage;
  if (count > limit) {
    const own = reports.length > 0 ? ` (${reports.length} for raise and plugins)` : '';
    const problem = `the launch needs ${count} storage bindings${own}, and this device's maxStorageBuffersPerShaderStage is ${limit}.`;
    fail(site, 'unsupported', problem, 'Pass arrays of one type as subarrays of one array, which share a binding.');
  }
  const entries: Entry[] = [
    { buffer: { type: 'uniform', hasDynamicOffset: true } },
    ...plan.bindings.map(({ writable }): Entry => ({ buffer: { type: writable ? 'storage' : 'read-only-storage' } })),
    ...resources,
    ...reports.map((): Entry => ({ buffer: { type: 'storage' } })),
  ];
  return {
    text,
    reports,
    module: info,
    stage: { entryPoint: ENTRY_POINT },
    groups: [entries.map((entry, binding) => ({ ...entry, binding }))],
  };
}

export function bindCode(
  code: KernelCode,
  shape: Shape,
  { site, runtime, arrays, arraysKey, resources }: Arguments,
): BoundCode {
  const { pipelines, device } = runtime;
  const layouts = resources ? layoutsOf(resources, code.program.neighbours) : [];
  const shapeKey = code.key + shape.key + (resources ? JSON.stringify(layouts) : '');
  return pipelines.bound.obtain(shapeKey + arraysKey, (): BoundCode => {
    const planned = planModule(site, runtime, code, arrays);
    const { usage, plan, info } = planned;
    checkFeatures(site, runtime, usage.features);
    const pipeline = pipelines.compiled.obtain(shapeKey + plan.key + (info.probesErased ?? ''), () => {
      let module: Module;
      try {
        module = code.metered(() => buildModule(code, planned, shape, runtime.plugins));
      } catch (cause) {
        const wrapped = new GridlaunchError(code, 'compile-failed', summary(cause), SYNTAX_FIX, { cause });
        return new Pipeline(device, code, cause instanceof GridlaunchError ? cause : wrapped);
      }
      return new Pipeline(device, code, sourceOf(site, runtime, planned, layouts, module));
    });
    return {
      pipeline,
      plan,
      raises: usage.raises,
      blocks: plan.bindings.map(({ block }) => block),
      groups: new BindGroups(),
    };
  }) as BoundCode;
}

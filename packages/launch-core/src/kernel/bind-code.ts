// Finds or makes the pipeline of a kernel's code, for one shape and one layout of its arguments.
import { Binder } from '../device/binder.ts';
import type { Device } from '../device/device.ts';
import { PARAMS_ENTRY } from '../device/dispatch.ts';
import { type LayoutEntry, Pipeline, SYNTAX_FIX } from '../device/pipeline.ts';
import { pipelineOf } from '../device/stand-in.ts';
import { fail, GridlaunchError, type Site, summary } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import { areSame } from '../wgsl/keys.ts';
import { locate } from '../wgsl/source.ts';
import type { Token } from '../wgsl/tokenize.ts';
import type { BindingPlan } from './bindings.ts';
import type { Shape } from './config.ts';
import { ENTRY_POINT } from './entry-point.ts';
import type { Reporting } from './kernel.ts';
import type { KernelCode } from './kernel-code.ts';
import type { Module } from './module.ts';
import { type ModulePlan, planModule } from './probes.ts';
import { raiseReport } from './raise.ts';
import type { Target } from './source-plugin.ts';

/** A kernel's pipeline. `reporting` is absent if the module could not be built. */
type CodePipeline = Pipeline & { readonly reporting?: Reporting };

export interface CodeBinder extends Binder {
  readonly reporting: Reporting | undefined;
  readonly views: BindingPlan['views'];
  /** What each storage binding shows: the slot of an array that lies in it, or a stand-in region for an empty array. */
  readonly sources: readonly (number | Region)[];
}

export type Entry = Omit<LayoutEntry, 'binding'>;
type Arrays = readonly (Region | undefined)[];

/** Throws if the device lacks a feature that the code uses. `features` has the first use of each, for the error. */
export function checkFeatures(site: Site, device: Device, features: ReadonlyMap<string, Token>): void {
  for (const [feature, token] of features) {
    if (device.features.has(feature)) continue;
    const problem = `the code needs the feature ${feature}, which this device lacks.`;
    const fix = 'Request the feature, or choose other code when gpu.features lacks it.';
    fail(site, 'unsupported', problem, fix, { location: locate(token) });
  }
}

function compile(
  site: Site,
  device: Device,
  code: KernelCode,
  planned: ModulePlan,
  resources: readonly Entry[],
  build: (planned: ModulePlan) => Module,
): CodePipeline {
  let module: Module;
  try {
    module = build(planned);
  } catch (cause) {
    const wrapped = new GridlaunchError(code, 'compile-failed', summary(cause), SYNTAX_FIX, { cause });
    return new Pipeline(device.native, code, cause instanceof GridlaunchError ? cause : wrapped);
  }
  const { plan, usage, info } = planned;
  const raise = usage.raises.length > 0 ? raiseReport(code.raising, usage.raises) : undefined;
  const reports: Entry[] = module.reports.map(() => ({ buffer: { type: 'storage' } }));
  if (raise) reports.unshift({ buffer: { type: 'storage', hasDynamicOffset: true } });
  const count = plan.bindings.length + reports.length;
  const limit = device.limits.maxStorageBuffersPerShaderStage;
  if (count > limit) {
    const own = reports.length > 0 ? ` (${reports.length} for raise and plugins)` : '';
    const problem = `the launch needs ${count} storage bindings${own}, and this device's maxStorageBuffersPerShaderStage is ${limit}.`;
    fail(site, 'unsupported', problem, 'Pass arrays of one type as subarrays of one array, which share a binding.');
  }
  const arrays = plan.bindings.map(
    ({ writable }): Entry => ({ buffer: { type: writable ? 'storage' : 'read-only-storage' } }),
  );
  const entries = [PARAMS_ENTRY, ...arrays, ...resources, ...reports].map((entry, binding) => ({ ...entry, binding }));
  const pipeline = pipelineOf(device, code, {
    code: module.text.toString(),
    explain: module.explain,
    stage: { entryPoint: ENTRY_POINT },
    groups: [entries],
  });
  return Object.assign(pipeline, { reporting: { module: info, raise, plugins: module.reports } });
}

/**
 * Lists each array's layout, and the first slot that shares its block. Two launches with equal lists can use the same
 * bindings.
 */
function placesOf(arrays: Arrays): (string | number)[] {
  const places: (string | number)[] = [];
  for (const region of arrays) {
    if (!region) continue;
    let first = 0;
    while (arrays[first]?.block !== region.block) first++;
    places.push(region.layout, first);
  }
  return places;
}

/**
 * Each kernel's latest key is kept, since most launches are like the one before, and comparing costs less than hashing.
 */
const latestKeys = /* @__PURE__ */ new WeakMap<
  KernelCode,
  { readonly parts: readonly (string | number)[]; readonly key: string }
>();

function keyOf(code: KernelCode, parts: readonly (string | number)[]): string {
  let latest = latestKeys.get(code);
  if (!latest || !areSame(latest.parts, parts)) {
    latest = { parts, key: `${code.key}|${parts.join('|')}` };
    latestKeys.set(code, latest);
  }
  return latest.key;
}

/** `arrays` has, by slot, where each array argument is. `layouts` are those of the textures and samplers. */
export function bindCode(
  site: Site,
  target: Target,
  code: KernelCode,
  shape: Shape,
  arrays: Arrays,
  layouts: readonly Entry[],
  build: (planned: ModulePlan) => Module,
): CodeBinder {
  const { device } = target;
  const variant = layouts.length > 0 ? shape.key + JSON.stringify(layouts) : shape.key;
  const parts = placesOf(arrays);
  parts.push(variant);
  return device.binders.obtain(keyOf(code, parts), (): CodeBinder => {
    const planned = planModule(site, target, code, arrays);
    const { plan, info } = planned;
    const pipeline: CodePipeline = device.pipelines.obtain(
      `${code.key} ${variant} ${plan.key}${info.probesErased ?? ''}`,
      () => compile(site, device, code, planned, layouts, build),
    );
    const { reporting } = pipeline;
    const reports = [...(reporting?.raise ? [reporting.raise] : []), ...(reporting?.plugins ?? [])];
    const windows = [
      { offset: 0, size: 4 * code.wordCount },
      ...plan.bindings.map(({ offset, size }) => ({ offset, size })),
      ...reports.map(({ byteLength }) => ({ offset: 0, size: byteLength })),
    ];
    const sources = plan.bindings.map(({ region }) => (arrays.includes(region) ? arrays.indexOf(region) : region));
    return Object.assign(new Binder(device.native, pipeline, windows), { reporting, views: plan.views, sources });
  }) as CodeBinder;
}

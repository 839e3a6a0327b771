// Probes may need more than the kernel does without them. Where that would stop a launch that otherwise works, they
// are erased after all, and the plugins are told why.
import type { Site } from '../errors/error.ts';
import type { Region } from '../memory/region.ts';
import type { Usage } from '../wgsl/usage.ts';
import { type BindingPlan, planBindings } from './bindings.ts';
import type { KernelCode } from './kernel-code.ts';
import type { ModuleInfo, Target } from './source-plugin.ts';

function lowersProbes({ plugins }: Target): boolean {
  return plugins.some((plugin) => plugin.lowerProbe);
}

export function usageIn<Code extends KernelCode>(target: Target, code: Code): ReturnType<Code['usage']> {
  return code.usage(lowersProbes(target) && !code.obstacleToProbes(target.device)) as ReturnType<Code['usage']>;
}

export interface ModulePlan {
  readonly usage: Usage;
  readonly plan: BindingPlan;
  readonly info: ModuleInfo;
}

/** `arrays` has, by slot, where each array argument is. */
export function planModule(
  site: Site,
  target: Target,
  code: KernelCode,
  arrays: readonly (Region | undefined)[],
): ModulePlan {
  const planFor = (usage: Usage, probesErased: string | undefined): ModulePlan => {
    const plan = planBindings(site, target.device, code.program.slots, usage, arrays);
    code.checkViews?.(site, usage, plan.views);
    const taken = plan.bindings.length + Math.min(1, usage.raises.length);
    const freeBindings = target.device.limits.maxStorageBuffersPerShaderStage - taken;
    return { usage, plan, info: { kernelName: code.name, freeBindings, probesErased } };
  };
  const wanted = planFor(
    usageIn(target, code),
    lowersProbes(target) ? code.obstacleToProbes(target.device) : undefined,
  );
  if (wanted.info.freeBindings > 0 || wanted.usage === code.usage(false)) return wanted;
  return planFor(code.usage(false), 'they would leave no storage binding to report through');
}

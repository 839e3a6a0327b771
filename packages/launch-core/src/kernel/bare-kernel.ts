import type { Size3 } from '../device/dispatch.ts';
import type { Stored } from '../device/stored.ts';
import type { DataType } from '../types/data-type.ts';
import { BRAND } from '../util/brand.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import { Program } from '../wgsl/program.ts';
import type { Usage } from '../wgsl/usage.ts';
import { type ClosedCode, Dispatcher } from './arguments.ts';
import { checkFeatures } from './bind-code.ts';
import { gridOf } from './config.ts';
import type { Kernel } from './kernel.ts';
import { KernelCode, kernelCode, signatureOf, slotOf } from './kernel-code.ts';
import type { Param, Params } from './params.ts';
import { usageIn } from './probes.ts';
import { bareWorkgroupBytes, checkWorkgroupBytes } from './workgroup-memory.ts';

/** What `bareKernel` takes. */
export interface BareDefinition<P extends Params> {
  readonly name: string;
  /** The parameters may be only value types and arrays. */
  readonly params: P;
  readonly code: Fragment;
}

const workgroupBytes = /* @__PURE__ */ new WeakMap<Usage, number>();

/** A bare kernel is launched in one dimension, so its size is a plain number. */
function sizeOf(size: unknown): Size3 | undefined {
  return size === undefined ? size : [size as number, 1, 1];
}

/** `defineKernel` for an algorithm's own kernel. It gets the passes for users' code only if a piece of it carries them. */
export function bareKernel<const P extends Params>(definition: BareDefinition<P>): Kernel<P, Record<never, never>> {
  const { name, params } = definition;
  const { passes, captures } = definition.code;
  if (passes) return passes(definition as never) as Kernel<P, Record<never, never>>;
  const errors = {};
  const named = Object.entries(params as Record<string, DataType | Param>).map(slotOf);
  const code = kernelCode(
    { ...definition, errors },
    named,
    signatureOf(named),
    (key, slots, unitsOf) => new KernelCode(key, name, new Program(unitsOf(), slots)),
  );
  const kernel: Kernel<P, Record<never, never>> & ClosedCode = {
    [BRAND]: 'kernel',
    name,
    params,
    errors,
    defaults: {},
    code,
    captures,
    resolve(site, target, { items, workgroups, workgroupSize }) {
      const { device } = target;
      const count = typeof items === 'object' ? (items as Stored) : undefined;
      const grid = gridOf(
        device.limits,
        sizeOf(workgroupSize) as Size3,
        sizeOf(count ? 1 : items),
        sizeOf(workgroups),
        count,
      );
      const usage = usageIn(target, code);
      checkFeatures(site, device, usage.features);
      grid.workgroupBytes = workgroupBytes.get(usage) ?? bareWorkgroupBytes(usage);
      workgroupBytes.set(usage, grid.workgroupBytes);
      checkWorkgroupBytes(site, device.limits, grid.workgroupBytes);
      return grid;
    },
    dispatch: (launcher, grid, args, gate) => new Dispatcher(launcher, code, grid).dispatch(captures, args, gate),
  };
  return kernel;
}

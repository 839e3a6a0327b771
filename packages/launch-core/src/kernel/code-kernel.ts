import type { Stored } from '../device/stored.ts';
import { fail, type Site } from '../errors/error.ts';
import { BRAND } from '../util/brand.ts';
import type { ErrorTypes } from '../wgsl/device-fn.ts';
import type { Fragment } from '../wgsl/fragment.ts';
import type { Capture } from '../wgsl/slots.ts';
import { locate } from '../wgsl/source.ts';
import { codeDispatch } from './arguments.ts';
import { checkFeatures } from './bind-code.ts';
import { type Grid, type GridConfig, resolveConfig } from './config.ts';
import { requireSplitter } from './cooperation.ts';
import type { Arguments, Kernel, KernelDefaults, KernelDefinition, KernelDispatch, Launcher } from './kernel.ts';
import { type KernelCode, kernelCode } from './kernel-code.ts';
import type { Params } from './params.ts';
import { usageIn } from './probes.ts';
import type { Target } from './source-plugin.ts';
import { checkWorkgroupBytes, NO_MEMORY, resolveLengths } from './workgroup-memory.ts';

/** What `defineKernel` makes. */
export class CodeKernel<P extends Params = Params, E extends ErrorTypes = ErrorTypes> implements Kernel<P, E> {
  readonly [BRAND] = 'kernel';
  readonly name: string;

  constructor(
    readonly params: P,
    readonly errors: E,
    readonly defaults: KernelDefaults,
    readonly code: KernelCode,
    /** The arguments of the slots that have no name. */
    readonly captures: readonly Capture[],
  ) {
    this.name = code.name;
  }

  resolve(site: Site, target: Target, config: GridConfig): Grid {
    const { code, defaults } = this;
    const grid = resolveConfig(site, target.device, config, defaults.workgroupSize);
    const usage = usageIn(target, code);
    if (usage.features.size > 0) checkFeatures(site, target.device, usage.features);
    // A kernel that does not parse is the device's to report, and none of its arrays are known.
    if (code.program.syntaxProblem) return grid;
    grid.memory = resolveLengths(
      site,
      code.program.unsized,
      usage.unsized,
      config.workgroupMemory,
      defaults.workgroupMemory,
    );
    const memoryKey = grid.memory === NO_MEMORY ? '' : JSON.stringify(grid.memory);
    grid.key += memoryKey;

    const [sync] = usage.syncs;
    if (config.cooperative) {
      const split = requireSplitter(site);
      // Without a main, the device has a syntax error to report.
      if (sync && code.program.main) grid.cooperation = split(site, target, code, grid.memory);
    } else if (sync) {
      const fix = 'Add cooperative: true to the configuration.';
      fail(site, 'invalid-config', 'gridSync() needs a cooperative launch.', fix, { location: locate(sync) });
    }
    const running = grid.cooperation?.code ?? code;
    grid.workgroupBytes = running.workgroupBytes(usageIn(target, running), grid.memory, memoryKey);
    checkWorkgroupBytes(site, target.device.limits, grid.workgroupBytes);
    return grid;
  }

  dispatch(launcher: Launcher, grid: Grid, args: Arguments, gate: Stored | undefined): KernelDispatch {
    return codeDispatch(launcher, this, grid, args, gate);
  }
}

/** `defineKernel` for an algorithm's own kernel. It gets the passes for users' code only if a piece of it carries them. */
export function bareKernel<const P extends Params>(
  definition: Pick<KernelDefinition<P>, 'name' | 'params'> & { readonly code: Fragment },
): Kernel<P, Record<never, never>> {
  const { name, params, code } = definition;
  if (code.passes) return code.passes(definition as never) as Kernel<P, Record<never, never>>;
  return new CodeKernel(params, {}, {}, kernelCode(name, params, code, {}), code.captures);
}
